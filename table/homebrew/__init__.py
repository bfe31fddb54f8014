"""A campaign's own rules: the forms that write them, and the pack that carries them to other tables."""
