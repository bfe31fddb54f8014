"""Calls for what the GM prepares: people, the city, missions, scenes, clues, cases, handouts and notes."""
