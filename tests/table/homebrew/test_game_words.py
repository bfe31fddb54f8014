"""The homebrew forms, the move picker and the rules pages use each game's own words."""

import re

import pytest

from rules import library
from tests.support import cast
from tests.support.factories import give_homebrew

pytestmark = [pytest.mark.sqlite, pytest.mark.extended]

WRONG = re.compile(r".{0,25}\b(?:playbook|background|path|mission)s?\b.{0,25}", re.IGNORECASE)
# The rules' own sentences may speak of a path through the woods, and a form hides what a game has no use for.
LEFT_OUT = re.compile(
    r'<(script|svg)\b.*?</\1>|<(div|p) class="prose.*?</\2>|(?<="stack" hidden>).*?(?=</form)', re.DOTALL
)


def labels(html):
    html = LEFT_OUT.sub(" ", html)
    return " ".join([*re.sub(r"<[^>]*>", " ", html).split(), *re.findall(r'aria-label="([^"]*)"', html)])


@pytest.mark.parametrize(
    ("game", "wanted"), [("dw", ["New class", "Races"]), ("kult", ["New archetype", "Your scenarios"])]
)
def test_no_label_is_in_another_games_words(db, browser_of, game, wanted):
    gm, rules = cast.gm(game, "Elsewhere"), library.catalogue(game)
    playbook = next(iter(rules.playbooks))
    path = next(path.id for path in rules.paths.values() if path.kind != "common")
    give_homebrew(
        gm.campaign,
        playbooks=[{"id": "ferrier", "name": "Ferrier"}],
        paths=[{"id": "homebrew/river", "name": "River", "text": "Wet.", "playbook": playbook}],
        moves=[{"id": "homebrew/river/row", "name": "Row", "text": "You row."}],
    )
    hero = cast.make(gm, **{"archetype" if game == "kult" else "playbook": playbook})
    own = ["", "missions", "homebrew", *(f"homebrew/{section}/new" for section in ("moves", "paths", "playbooks"))]
    own += [f"homebrew-rule/{rule}" for rule in ("ferrier", "homebrew/river")]
    # KULT's traits are typed in, not picked.
    picker = ["add-move", "add-move?q=row", "add-move?q=zzzz", "add-move?path=homebrew/river", "open/add-gear"]
    pages = [
        *(gm.campaign.url + page for page in own),
        *(f"/ch/{hero}/{page}" for page in picker if game == "dw"),
        *(f"/rules/{game}/{page}" for page in ("", f"playbooks/{playbook}/", f"paths/{path}/")),
    ]
    client = browser_of(gm)
    replies = {page: client.get(page, follow=True) for page in pages}
    assert [page for page, reply in replies.items() if reply.status_code != 200] == []
    said = {page: labels(reply.text) for page, reply in replies.items()}
    assert {page: wrong for page, text in said.items() if (wrong := WRONG.findall(text))} == {}
    assert [words for words in wanted if words not in " ".join(said.values())] == []
