"""Posting public rolls, levels and recaps to a Discord channel."""
