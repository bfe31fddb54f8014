"""What happens to a note's text: plug-ins' code goes, comments are hidden, and the writing stays."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchange.notebooks.vault.reader import VAULT
from tests.exchange.notebooks.reading import Read

QUERY = "<!-- QueryToSerialize:\nLIST FROM [[]]\n-->"
RESULTS = "\n<!-- SerializedQuery: LIST -->\n- [[Note]]\n\n<!-- SerializedQuery END -->"


def note(text):
    return Read(VAULT, {"Note.md": text})


@pytest.mark.parametrize(
    ("typed", "kept", "removed"),
    [
        ("A\n\n```dataview\nLIST\n```\n\nB", "A\n\nB", {"Dataview blocks": 1}),
        ("> A\n> ~~~leaflet\n> id: x\n> ~~~\n> B", "> A\n> \n> B", {"Leaflet maps": 1}),
        ("# `=this.file.name`", "# Note", {"inline Dataview queries": 1}),
        ("A `INPUT[text:x]``BUTTON[go]`B".replace("``", "` `"), "A  B", {"Meta Bind fields and buttons": 2}),
        (
            "> [!metadata|x]- Form\n> #### Bio\n> **Age** | `INPUT[text:age]`\n\nB",
            "B",
            {"Meta Bind fields and buttons": 1},
        ),
        ("> [!metadata]\n> `INPUT[text:a]`\n> Mine", "> [!metadata]\n> \n> Mine", {"Meta Bind fields and buttons": 1}),
        ("A<%* tp.x(\n'%%') %>B", "AB", {"Templater commands": 1}),
        (f"{QUERY}\nMine\n{QUERY}{RESULTS}\nAlso", "Mine\nAlso", {"generated lists of links": 2}),
        ("<!-- IQ: =this.dm -->Sam<!-- /IQ -->", "Sam", {"plug-ins’ markers": 2}),
    ],
)
def test_plug_ins_code_goes_and_is_counted(typed, kept, removed):
    read = note(typed)
    assert (read.text("Note.md"), read.notebook.removed) == (kept, removed)


@pytest.mark.parametrize(
    "typed",
    [
        "```statblock\nname: Eel %% 3\n\n[[Note]] <br>\n```",
        "````md\n```dataview\nLIST\n```\n````",
        "> [!recite]- Read aloud\n> The water is black.\n>> [!tip]\n>> Slowly.",
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n- [ ] Ask\n- [x] Tell",
        "Call him <name>, if a < b and b > c. `%%` and `=` and 50% == half.",
        "---\n\nAfter a rule\n\n---\n\nAnd another",
        "# Secret Garden\n\nRoses.",
        "# GM Profile\n\nThe secret: nobody knows.",
    ],
)
def test_writing_stays_as_it_is(typed):
    assert note(typed).text("Note.md") == typed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("> [!infobox|right wide]+ Tam", "> [!infobox]+ Tam"),
        ('A ==loud== <span style="color: red">red</span> <b>bell</b> ^a1b2c3', "A **loud** red **bell**"),
        ("> One<br>Two\n\n| a<br/>b |", "> One\n> Two\n\n| a b |"),
        ("```ad-note\nSee [[Note]]\n```", "> [!note]\n> See {Note.md}"),
        ("- [Motive]: [Greed]\n\n[Motive] again", "- \\[Motive]: [Greed]\n\n[Motive] again"),
        ("[it][1] [[Note]]\n\n[1]: Note.md", "{Note.md|it} {Note.md}\n\n\\[1]: Note.md"),
        ("[site](https://example.com/a b)", "[site](<https://example.com/a b>)"),
        ("[^1]: Drowned", "\\[^1]: Drowned"),
        ("```dataview\nLIST\n\nMine", "```dataview\nLIST\n\nMine\n```"),
        ("---\nage: 40\n---\nAged `VIEW[{age}]`", "Aged 40\n\n> [!info] Properties\n> - **age:** 40"),
    ],
)
def test_what_our_pages_would_not_draw_is_rewritten(typed, kept):
    assert note(typed).text("Note.md") == kept


@pytest.mark.parametrize(
    "typed",
    [
        "OPEN %%HUSH%% more",
        "OPEN <!-- HUSH --> more",
        "%%\nHUSH\n\n# HUSH\n```\nHUSH\n\nHUSH\n```\n- HUSH\n%%\nOPEN",
        "OPEN %% never closed\n\nHUSH",
        "OPEN <!-- HUSH %% HUSH %% HUSH -->",
        "| a | b |\n|---|---|\n| %%HUSH%% | 1 |\n| OPEN | 2 |",
        "> [!note]\n> %%HUSH\n> HUSH%%\n> OPEN",
        "> ```\n> code\n\nOPEN %%HUSH%%",
        "[[Note|OPEN %%HUSH%%]]",
        "> [!secret]\n> HUSH<br><br>- HUSH\n> ```dataview\n> x\n> ```\n> %%HUSH%%\n> HUSH\n\nOPEN",
        "> [!GM|wide]- HUSH\n> HUSH\n\nOPEN",
        "```ad-secret\nHUSH\n\nHUSH\n```\nOPEN",
        '<div style="display: none"><div>HUSH</div>\n\nHUSH</div>OPEN',
        "## 📝 GM Notes\nHUSH\n\n### More\n```\n# HUSH\n\nHUSH\n```\nHUSH\n## Later\nOPEN",
        "### Secrets & Lies\n- HUSH\n# OPEN",
        "Bond: her dog\nSecret: HUSH\nFlaw: OPEN",
        "- **Secret**: HUSH\n  - HUSH\n- OPEN",
        "> [!gmonly]\n> HUSH\n\n> [!DM_Notes]\n> HUSH\n\n> [!warning]- GM only\n> HUSH\n\nOPEN",
        "1. Secret: HUSH\n2. OPEN\n\n- Tam\n  - Secret: HUSH\n\n🔒 Secret: HUSH",
        "> [!infobox]\n> OPEN\n> **Secret:** HUSH\n\n> ## Secrets\n> HUSH",
        "> [!secret]\n> HUSH\n> Secret: HUSH\n> Age: HUSH\n\nOPEN",
        "**Secrets:**\n\n- HUSH\n- HUSH\n\nOPEN\n\n**GM Notes**\nHUSH\n\nSpoilers\n---\nHUSH",
        '  ## Secret\nHUSH\n# OPEN\n<DIV STYLE="display:none">HUSH</DIV>',
        "---\nsecretIdentity: HUSH\nGMNotes: HUSH\nsecretary: OPEN\n---\n",
        "---\ngm_notes: HUSH\nmood: OPEN %%HUSH%%\nage: 4 # HUSH\n---\n",
    ],
)
def test_what_was_hidden_there_is_kept_but_not_shared(typed):
    read = note(typed)
    assert "OPEN" in read.shared("Note.md") and "HUSH" not in read.shared("Note.md")
    assert read.hidden("Note.md").count("HUSH") == typed.count("HUSH")


@pytest.mark.parametrize(
    "typed",
    ["<a " + 'href="x" ' * 50_000, "<img " + 'src="x" ' * 50_000, f"---\ntags: a{' ' * 49_000}b\n---"],
    ids=range(3),
)
def test_a_long_line_takes_no_time_that_grows_with_its_square(typed):
    began = time.process_time()
    note(typed)
    assert time.process_time() - began < 3


def test_a_comment_reaches_no_field_that_players_may_read():
    keys = ("name", "aliases", "tags", "look", "role", "status")
    item = Read(VAULT, {"NPCs/a.md": "---\n" + "".join(f"{key}: x %%HUSH%%\n" for key in keys) + "---\n"})["NPCs/a.md"]
    assert "HUSH" not in str([item.title, item.aliases, item.tags, item.look, item.role, item.status])
    assert item.text.count("HUSH") == len(keys)


PIECES = ["\n", "\n\n", "> ", "- ", "# ", "| ", " ", "<br>", "==", "[[", "]]", "**", "Secret: ", "WORD", "%%HUSH%%"]
PIECES += ["<!--\nHUSH\n\nHUSH-->", "\n```dataview\nx\n```\n", "\n```\nWORD\n```\n", "> [!secret]\n", "\ufdd40\ufdd6"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_no_mixture_loses_a_word_or_shares_a_comment(typed):
    read = note(typed)
    assert [read.text("Note.md").count(word) for word in ("WORD", "HUSH")] == [typed.count("WORD"), typed.count("HUSH")]
    assert "HUSH" not in read.shared("Note.md")
