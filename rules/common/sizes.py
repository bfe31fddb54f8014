"""Amounts of bytes, as people write them. Like the server's other limits, a megabyte is 1,024 kilobytes."""

import re

KB, MB, GB = 2**10, 2**20, 2**30
_UNITS = {"TB": 2**40, "GB": GB, "MB": MB, "KB": KB}


def size_text(count: int) -> str:
    unit = next((unit for unit, size in _UNITS.items() if count >= size), "KB")
    return f"{count / _UNITS[unit]:,.1f}".removesuffix(".0") + f" {unit}"


def parse_size(text: str) -> int:
    """The bytes in a size such as "5GB" or "1.5 gb". Any number but 0 needs its unit."""
    if text.strip() == "0":
        return 0
    if not (found := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([KMGT])I?B?\s*", text.upper())):
        raise ValueError(f"Not a size: {text}")
    return int(float(found[1]) * _UNITS[found[2] + "B"])
