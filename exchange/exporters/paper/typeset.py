"""Reads a document as JSON and writes its PDF. A process of its own, which spares the server Typst's memory."""

import json
import sys
import unicodedata
from importlib.resources import files
from pathlib import Path

import typst

_PACKAGES = ("lora", "montserrat", "noto_sans", "noto_sans_arabic", "noto_sans_devanagari")
# Past Latin Extended-B, the marks that every document has. Checking none but these saves reading any font.
_KNOWN = set("–—‘’“”…−")
_SHOWN = 12


def _undrawable(text: str, fonts: typst.Fonts) -> list[int]:
    wanted = {
        ord(letter)
        for letter in set(text) - _KNOWN
        if letter > "\u024f"
        and unicodedata.category(letter) not in ("Cf", "Zs", "Zl", "Zp")
        and not unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    }
    faces = {(font.path, font.index) for font in fonts.fonts() if font.path}
    for path, index in sorted(faces, key=lambda face: ("fontpkg" not in face[0], "CJK" not in face[0], face)):
        if not wanted:
            break
        wanted -= _letters_in(path, index)
    return sorted(wanted)


def _letters_in(path: str, index: int) -> set[int]:
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            # Naming the glyphs of a CJK font takes seconds, and numbers do as well.
            font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
            return set(font.getBestCmap() or ())
    except (TTLibError, KeyError, OSError):
        return set()


def typeset(document: str, root: Path) -> bytes:
    folders = [str(files(f"fontpkg_{name}") / "files") for name in _PACKAGES]
    fonts = typst.Fonts(include_embedded_fonts=False, font_paths=[*folders])
    missing = [f"U+{code:04X}" for code in _undrawable(document, fonts)]
    shown = missing if len(missing) <= _SHOWN else [*missing[:_SHOWN], f"and {len(missing) - _SHOWN} more"]
    inputs = {"document": document, "missing": json.dumps(shown)}
    return typst.compile(str(root / "templates/paper/main.typ"), root=str(root), font_paths=fonts, sys_inputs=inputs)


if __name__ == "__main__":
    sys.stdout.buffer.write(typeset(sys.stdin.buffer.read().decode(), Path(sys.argv[1])))
