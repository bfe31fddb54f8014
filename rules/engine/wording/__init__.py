"""Rules in plain words: `formulas` for amounts and conditions, then `operations`, `effects` and a whole move."""
