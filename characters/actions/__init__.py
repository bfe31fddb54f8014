from characters.actions import notes, rolls, sheet, ties

__all__ = ["notes", "rolls", "sheet", "ties"]
