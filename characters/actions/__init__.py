from characters.actions import notes, sheet, ties

__all__ = ["notes", "sheet", "ties"]
