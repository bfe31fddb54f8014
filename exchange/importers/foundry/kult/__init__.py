"""Actors of k4lt, which is KULT for Foundry, in its versions 5 and 6."""
