"""The forms in which a GM writes a rule."""
