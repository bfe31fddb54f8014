import io
import zipfile

import openpyxl
import pytest

from exchange.importers.detect import read
from rules.common.refusal import Refusal
from tests.exchange.importers.files import saved, workbook

ROWS = [
    ["Name", "Look", "HP", "Revealed", "Secret"],
    ["Renée Müller", "Tall, grey; “never” blinks", 12, "yes", "Owes the Baron"],
    ["Old Tom", "", "", "", ""],
]
CLEAN = 'Name,Look,HP,Revealed,Secret\nRenée Müller,"Tall, grey; “never” blinks",12,yes,Owes the Baron\nOld Tom,,,,\n'
TABS = "".join("\t".join(map(str, row)) + "\n" for row in ROWS)
SAVED = {
    "clean": CLEAN.encode(),
    "tabs": TABS.encode(),
    "semicolons": 'sep=;\nNAME;look;hp;revealed;secret\nRenée Müller;"Tall, grey; “never” blinks";12,0;JA;Owes the Baron\nOld Tom'.encode(),  # noqa: E501
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": CLEAN.replace("\n", "\r").encode(),
    "unicode text": TABS.encode("utf-16"),
    "utf-16 unmarked": TABS.encode("utf-16-le"),
    "from a chat": f"```csv\n{CLEAN}```".replace("Old Tom", "\x1b[1mOld\xa0Tom\x1b[0m").encode(),
    "with sums": (CLEAN.replace("12", "1.20E+01") + "Total,,12,,\n").encode(),
    "marked": CLEAN.encode("utf-8-sig"),
    "title and gaps": ("NPCs,,,,\nAs of May; draft\n\n" + CLEAN.replace("\n", "\n,,,,\n")).encode(),
    "reversed": "".join("\t".join(map(str, row[::-1])) + "\n" for row in ROWS).encode(),
    "markdown": "| ".join(
        ["", *(" | ".join(map(str, r)) + " |\n" for r in [ROWS[0], ["---"] * 5, *ROWS[1:]])]
    ).encode(),
    "xlsx": workbook(Budget=[["Rent", 3]], Cast=[["Our cast"], [], *([None, *row] for row in ROWS)]),
}


def people(raw):
    return [one.person for one in read(raw if isinstance(raw, bytes) else raw.encode(), "npcs").people]


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_it_reads_the_same(how):
    renee, tom = people(SAVED[how])
    assert (renee.name, renee.look, renee.hp.value) == ("Renée Müller", "Tall, grey; “never” blinks", 12)
    assert (renee.revealed, renee.secrets) == (True, ["Owes the Baron"])
    assert (tom.name, tom.look, tom.hp, tom.revealed) == ("Old Tom", None, None, False)


def test_what_cannot_be_read_is_listed_and_the_rest_arrives():
    found = read(
        b"Name,HP,Damage,Public,Shoe\nAda,1.234,a lot,perhaps,9\n,3\nBo,1,d6,no,8,extra\nCy,3/9,2d8kl\n", "npcs"
    )
    assert [where for where, _ in found.skipped] == [
        "The column “Shoe”",
        "Row 2, HP",
        "Row 2, Public",
        "Row 2, damage",
        "Row 3",
        "Row 4",
    ]
    ada, cy = (one.person for one in found.people)
    assert (ada.hp, ada.revealed, ada.notes) == (
        None,
        False,
        "Shoe: 9\n\nHP: 1.234\n\nPublic: perhaps\n\nDamage: a lot",
    )
    assert (cy.hp.value, cy.hp.max, cy.damage) == (3, 9, "w[2d8]")


def test_someone_is_public_only_if_nothing_says_otherwise():
    rows = "Name,Secret,Revealed\nA,no,\nB,yes,yes\nC,,\nD,,x\n"
    assert [one.revealed for one in people(rows)] == [True, False, False, True]


def test_a_pasted_list():
    listed = people("The docks:\n- **Marta Voss**: pawnbroker, calm\n\n2. Jean-Luc – a diver\n• Tom, the elder\n")
    expected = [("Marta Voss", "pawnbroker, calm"), ("Jean-Luc", "a diver"), ("Tom, the elder", None)]
    assert [(one.name, one.look) for one in listed] == expected
    threads = read(b"Who paid, and why?\n- [x] The key: lost", "threads").threads
    assert [(one.text, one.secret, one.used_up) for one in threads] == [
        ("Who paid, and why?", True, False),
        ("The key: lost", True, True),
    ]


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "Ada"
    return saved(book)


REFUSED = {
    "no header": (lambda: b"Ada,tall,3\nBo,short,4\n", 422, "no column is headed “Name”"),
    "one stray column": (lambda: b"HP\n3\n4\n", 422, "no column is headed “Name”"),
    "two names": (lambda: b"Name,HP,name\nAda,3,Bo\n", 422, "Two columns are headed"),
    "open quote": (lambda: b'Name,Look\nAda,"tall\nBo,short\n', 422, "Row 2 opens a quotation mark"),
    "empty": (lambda: b"", 422, "no NPCs"),
    "header only": (lambda: b"Name,Look\n", 422, "no NPCs"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", 422, "neither text nor a spreadsheet"),
    "plain zip": (lambda: zipped("a.txt", "Ada"), 422, "doesn't open as a spreadsheet"),
    "bytes": (lambda: b"a" * (10 * 2**20 + 1), 413, "10 MB"),
    "rows": (lambda: b"Name,HP\n" + b"Ada,3\n" * 2001, 413, "2,000 rows"),
    "lines": (lambda: b"Ada\n" * 2001, 413, "2,000 rows"),
    "blank lines": (lambda: b"\n" * 2_000_000, 413, "2,000 rows"),
    "columns": (lambda: b"Name,HP" + b",x" * 200 + b"\nAda", 413, "200 columns"),
    "zip bomb": (lambda: zipped("xl/worksheets/sheet1.xml", bytes(51 * 2**20)), 413, "unpacks to more"),
    "far corner": (far_corner, 413, "unpacks to more"),
    "nesting": (lambda: b'{"a":' * 50 + b"1" + b"}" * 50, 413, "nests more than 40"),
    "bottomless": (lambda: b"[" * 100_000, 413, "nests more than 40"),
    "cut short": (lambda: b'{"name": "Ada", "type"', 422, "JSON is damaged"),
}


@pytest.mark.parametrize("what", REFUSED)
def test_a_refusal_names_its_cause(what):
    make, status, words = REFUSED[what]
    with pytest.raises(Refusal, match=words) as caught:
        read(make(), "npcs")
    assert caught.value.status == status
