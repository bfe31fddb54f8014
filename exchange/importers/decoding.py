"""From bytes to text, whatever saved them."""

import codecs
import re
import unicodedata

from rules.common.refusal import Refusal, invalid

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What Excel's CSV, CSV (Macintosh) and CSV (MS-DOS) are in the West. In a file as short as a cast list, a general
# detector can't tell these from their neighbours, so they are tried first.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_USUAL = frozenset("àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœšžðþ‘’“”„–—…•·€£°«»¿¡×½©®™§\xa0")
_ODD = re.compile(r"\w[‘“”„•€£°«»¿¡©®™§][^\W\d]|[a-z][À-ÖØ-ÞŠŽŒŸ]|[À-ÖØ-öø-ÿ]{4}|(?<![^\W\d])[À-ÖØ-Þ][,;\t]")
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SAMPLE = 100_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(raw: bytes) -> tuple[str, str]:
    """The text, with plain new lines, and its encoding."""
    encoding = _encoding(raw)
    try:
        # Old editors end a file with Ctrl-Z.
        text = raw.decode(encoding).replace("\ufeff", "").rstrip("\x00\x1a")
    except UnicodeDecodeError:
        raise _unreadable() from None
    text = tidy(re.sub(r"\r{1,2}\n|\r", "\n", text))
    if control := _CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise invalid(f"Line {line} holds binary data, so that is neither text nor a spreadsheet that can be read.")
    return text, encoding


def tidy(text: str) -> str:
    """Without what copying from a web page or a terminal leaves behind."""
    return unicodedata.normalize("NFC", re.sub(r"\x1b\[[0-9;]{0,20}m|\u200b", "", text).replace("\xa0", " "))


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    even, odd = raw[:200:2].count(0), raw[1:200:2].count(0)
    if max(even, odd) > len(raw[:200]) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        raw.decode()
    except UnicodeDecodeError:
        return _legacy(raw[:_SAMPLE])
    return "utf-8"


def _legacy(sample: bytes) -> str:
    if b"\x00" in sample:
        return _WESTERN[0]
    if _UTF8_LETTER.search(sample) and sample.decode(errors="replace").count("\ufffd") < 4:
        # Mostly UTF-8, with a line pasted from elsewhere.
        raise _unreadable()
    oddities = {encoding: _oddities(sample.decode(encoding, "replace")) for encoding in _WESTERN}
    best = min(oddities, key=oddities.__getitem__)
    if oddities[best] * 20 <= sum(byte > 127 for byte in sample):
        return best
    from charset_normalizer import from_bytes

    if (guess := from_bytes(sample).best()) and guess.coherence >= 0.5:
        return guess.encoding
    raise _unreadable()


def _oddities(text: str) -> int:
    return len(_ODD.findall(text)) + sum(not (letter.isascii() or letter.lower() in _USUAL) for letter in text)


def _unreadable() -> Refusal:
    return invalid("The file's encoding is unclear, so names would come out wrong. Save it as CSV UTF-8 or as xlsx.")
