"""Cuts the pages' two typefaces into WOFF2 files by script, so that a browser fetches only what it shows.

Runs as a process of its own, which spares the server the memory that fontTools takes.
"""

import sys
from importlib.resources import files
from pathlib import Path

# name: family, style, weights, package, file
FACES = {
    "lora": ("Lora", "normal", "400 700", "fontpkg_lora", "Lora[wght].ttf"),
    "lora-italic": ("Lora", "italic", "400 700", "fontpkg_lora", "Lora-Italic[wght].ttf"),
    "montserrat": ("Montserrat", "normal", "100 900", "fontpkg_montserrat", "Montserrat[wght].ttf"),
}
# Where ranges overlap, browsers try the last rule first.
SCRIPTS = {
    "-cyrillic": "U+0400-052F, U+2116",
    "-extended": "U+0100-036F, U+1E00-1EFF, U+20A0-20C0",
    "": "U+0020-00FF, U+0131, U+0152-0153, U+2000-206F, U+20AC, U+2122, U+2190-2193, U+2212, U+2264-2265",
}


def source(face: str) -> Path:
    *_, package, name = FACES[face]
    return Path(str(files(package) / "files" / name))


def cut(folder: Path) -> None:
    from fontTools import subset

    rules = []
    for face, (family, style, weights, _, _) in FACES.items():
        for suffix, ranges in SCRIPTS.items():
            name = f"{face}{suffix}.woff2"
            options = [f"--unicodes={ranges}", "--layout-features+=tnum,lnum", "--name-IDs+=13,14", "--no-hinting"]
            subset.main([str(source(face)), *options, "--flavor=woff2", f"--output-file={folder / name}"])
            rules.append(
                f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: {weights}; '
                f'font-display: swap; src: url("{name}") format("woff2"); unicode-range: {ranges}; }}\n'
            )
    (folder / "fonts.css").write_text("".join(rules))


if __name__ == "__main__":
    cut(Path(sys.argv[1]))
