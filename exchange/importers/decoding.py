"""From a file's bytes to clean text."""

import codecs
import re
import unicodedata

from rules.common.refusal import invalid

# Unicode, and what Excel's CSV, CSV (Macintosh) and CSV (MS-DOS) are in the West.
_GUESSES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman", "cp850"]
# Python has codecs of these names, but no program saves text in them.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap", "undefined"}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")
# The preview offers these. The API takes any other as well.
ENCODING_LABELS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Windows, Western (cp1252)",
    "mac_roman": "Mac, Western (mac_roman)",
    "cp850": "DOS, Western (cp850)",
    "cp1250": "Windows, Central European (cp1250)",
    "cp1251": "Windows, Cyrillic (cp1251)",
    "cp1253": "Windows, Greek (cp1253)",
    "cp1254": "Windows, Turkish (cp1254)",
    "cp932": "Windows, Japanese (cp932)",
    "gb18030": "Chinese, Simplified (gb18030)",
}


def decode(raw: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, with plain new lines, and the encoding that was given or else guessed."""
    if encoding:
        return _clean(_decode_as(raw, encoding), encoding), encoding
    from charset_normalizer import from_bytes  # On first use: its tables take 2 MB.

    guesses = from_bytes(raw, cp_isolation=_GUESSES, preemptive_behaviour=False)
    # Bytes are hardly ever valid UTF-8 by chance, though the library may rank a few emoji as likelier in mac_roman.
    guess = next((one for one in guesses if one.encoding == "utf_8"), guesses.best())
    if guess is None:
        raise invalid("That is neither text nor a spreadsheet that can be read. Save it as CSV UTF-8 or as xlsx.")
    return _clean(str(guess), guess.encoding), guess.encoding


def tidy(text: str) -> str:
    """The text without what copying from a web page or a terminal leaves behind."""
    return unicodedata.normalize("NFC", re.sub(r"\x1b\[[0-9;]{0,20}m|\u200b", "", text).replace("\xa0", " "))


def _decode_as(raw: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise invalid(f"Line {line} can't be read as {encoding[:40]}. Choose another encoding.", "encoding") from None
    except (LookupError, ValueError):
        message = f"{encoding[:40]!r} isn't a text encoding. Name one such as utf-8, cp1252, mac_roman or cp850."
        raise invalid(message, "encoding") from None


def _clean(text: str, encoding: str) -> str:
    # Old editors end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    text = tidy(re.sub(r"\r{1,2}\n|\r", "\n", text))
    if binary := _BINARY.search(text):
        line = text.count("\n", 0, binary.start()) + 1
        raise invalid(
            f"Line {line} holds binary data when read as {encoding[:40]}. "
            "Either that is the wrong encoding, or the file is neither text nor a spreadsheet that can be read."
        )
    return text
