"""Reading what other tools save. Nothing is written until `actions.py` is handed what was found."""
