"""What the second tier needs besides Python. `python -m tests.support.programs` says which of it is missing.

It imports only the standard library, since CI asks it before anything is installed.
"""

import shutil
import sys
from pathlib import Path


def chromium():
    # The headless shell opens no window for each device, and is several times quicker for it.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def postgresql():
    """The folder that holds the server's programs. Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def cjk_fonts():
    return next(Path("/usr/share/fonts").rglob("NotoSansCJK*"), None)


# For each name, how to find it and Debian's packages of it.
PROGRAMS = {
    "Chromium": (chromium, "chromium chromium-headless-shell"),
    "Firefox": (firefox, "firefox-esr"),
    "WebKit": (lambda: shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "webkit2gtk-driver xvfb"),
    "PostgreSQL": (postgresql, "postgresql"),
    "Caddy": (lambda: shutil.which("caddy"), "caddy"),
    "Git": (lambda: shutil.which("git"), "git"),
    "curl": (lambda: shutil.which("curl"), "curl"),
    "jq": (lambda: shutil.which("jq"), "jq"),
    "CJK fonts": (cjk_fonts, "fonts-noto-cjk"),
}


def missing(names):
    return [name for name in names if not PROGRAMS[name][0]()]


def packages(names):
    return " ".join(PROGRAMS[name][1] for name in names)


def advice(*names):
    """What to install of these, or nothing when they are all here."""
    if absent := missing(names):
        return f"Some tests can't run without {', '.join(absent)}. On Debian: apt install {packages(absent)}"
    return ""


if __name__ == "__main__":
    if said := packages(missing(PROGRAMS)) if "--packages" in sys.argv else advice(*PROGRAMS):
        print(said)
