"""Reading what other tools save. Nothing is written until `importing` is handed what was found."""
