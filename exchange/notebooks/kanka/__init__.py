"""Reading a Kanka campaign export."""
