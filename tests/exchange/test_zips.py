import struct
import unicodedata
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from exchange.zips import Limits, is_zip, open_zip
from rules.common.refusal import Refusal

TEXT = b"The harbour master lies.\n" * 400


def zipped(files, method=ZIP_DEFLATED):
    out = BytesIO()
    with ZipFile(out, "w", method) as file:
        for name, data in files.items():
            file.writestr(name, data)
    return out.getvalue()


def with_field(data, offset, form, value):
    """The ZIP with one field of its first file's line in the listing changed."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def contents(data, limits=Limits(5, 100_000)):  # noqa: B008
    with open_zip(BytesIO(data), limits) as file:
        file.verify()
        inner = file.unwrapped()
        return {name: inner.read(name) for name in inner.names}


GOOD = zipped({"a.md": TEXT})


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (GOOD[:-30], "cut short"),
        (GOOD[:60], "cut short"),
        (GOOD[:40] + GOOD[70:], "cut short"),
        (with_field(GOOD, 24, "<I", 100), "lies about its size"),
        (with_field(GOOD, 24, "<I", 50_000), "lies about its size"),
        (with_field(GOOD, 20, "<I", 50_000), "lies about its size"),
        (with_field(GOOD, 8, "<H", 1), "locked"),
        (zipped({"../a.md": TEXT}), "escapes its folder"),
        (zipped({"x\\..\\..\\a.md": TEXT}), "escapes its folder"),
        (zipped({"/etc/a.md": TEXT}), "escapes its folder"),
        (zipped({"C:\\a.md": TEXT}), "escapes its folder"),
        (zipped({"a.md": TEXT}, ZIP_BZIP2), "packed in a way"),
        (zipped({"a.md": TEXT * 11}), "unpacks to 107.4 KB"),
        (zipped(dict.fromkeys("abcdef", b"")), "more than 5 files"),
        (zipped({f"{number}/": b"" for number in range(200)}), "more than 5 files"),
        (zipped({"a/b": b"1", "a\\b": b"2"}), "two files named"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_zip_is_refused_with_the_reason(data, reason):
    assert is_zip(data)
    with pytest.raises(Refusal, match=reason):
        contents(data)


def test_no_damaged_byte_gives_anything_but_a_refusal_or_the_same_text():
    for at in range(len(GOOD)):
        try:
            found = contents(GOOD[:at] + bytes([GOOD[at] ^ 0xFF]) + GOOD[at + 1 :])
        except Refusal:
            continue
        assert list(found.values()) in ([TEXT], [])


@pytest.mark.parametrize(
    "written",
    [unicodedata.normalize("NFD", "Vault/Café/a.md").encode(), "Vault\\Café\\a.md".encode("cp437")],
    ids=["macOS", "Windows"],
)
def test_names_read_the_same_from_any_system(written):
    stand_in = "x" * len(written)
    clutter = dict.fromkeys(["Vault/", "__MACOSX/Vault/._b.md", "Vault/.DS_Store", "Vault/Thumbs.db"], b"")
    data = zipped({stand_in: TEXT, "Vault/b.md": b"b", **clutter}).replace(stand_in.encode(), written)
    assert contents(data) == {"Café/a.md": TEXT, "b.md": b"b"}


def test_a_file_is_read_by_lines_or_up_to_a_limit(tmp_path):
    (tmp_path / "sent").write_bytes(GOOD)
    with open_zip(tmp_path / "sent") as file, file.open("a.md") as stream:
        assert list(stream) == TEXT.splitlines(keepends=True)
        assert file.read("a.md", most=9) == TEXT[:10]
