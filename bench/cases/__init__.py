"""The cases that `python -m bench` names. Each has a `measure` that gives rows of the report."""
