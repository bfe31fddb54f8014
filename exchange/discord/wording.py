"""Entries and recaps in Discord's Markdown."""

import re

from django.utils.text import Truncator

from campaigns.models import Entry, Revealable, Seat
from campaigns.recaps.queries import recap_for
from rules.common.link_syntax import unlinked
from rules.games import GAMES

# Discord's limit on a message. We count UTF-16 units, the stricter way to read it.
MAX_LENGTH = 2000
# Escaping can double these, and a title comes before them.
_CARD_WORDS = 700
_MARKS = re.compile(r"[\\*_~`|<>#\[\]@]|:(?=\S)|^[-+]|(?<=\d)\.(?= )")


def plain(text: str) -> str:
    """One line, in which nothing is markup, a link or a mention."""
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def entry_text(entry: Entry, game: str) -> str:
    shown = entry.data.get("public", {})
    head, lines = f"**{plain(entry.text)}**", [plain(entry.detail)]
    if roll := shown.get("roll"):
        head += f" · {GAMES[game].manifest.band_names[roll['band']]}"
        terms = "".join(f", {term['value']:+} {plain(term['label'])}" for term in roll["terms"])
        damage = "" if roll["damage"] is None else f" Deals {roll['damage']} {GAMES[game].manifest.words.damage}."
        lines = [f"{_faces(roll['dice'])}{terms}.{damage}", *map(plain, entry.data.get("picked", ())), *lines]
    elif shown.get("dice", {}).get("dice"):
        lines = [f"{_faces(shown['dice']['dice'])}.", *lines]
    return "\n".join(filter(None, (head, *lines)))


def _faces(dice: list[dict[str, int]]) -> str:
    return "Dice: " + " ".join(str(die["face"]) if die["kept"] else f"~~{die['face']}~~" for die in dice)


def reveal_text(entry: Entry, row: Revealable) -> str:
    """A reveal's card, cut to one message."""
    card, teller = row.card, entry.data.get("told_by")
    head = f"**{plain(card.title)}** · {f'Told by {plain(teller)}' if teller else 'Revealed'}"
    return pieces(f"{head}\n{plain(Truncator(card.words).chars(_CARD_WORDS))}")[0]


def undone_text(entry: Entry) -> str:
    what = "advance" if entry.kind == "level" else "roll"
    return f"*Undone: {plain(entry.data.get('name', entry.actor))}'s {what}.*"


def recap_text(campaign_id: str, session: int) -> str:
    """The recap as every player sees it. The write-up is Markdown by its author's wish, and stays so."""
    recap = recap_for(Seat.onlooker(campaign_id), session)
    blocks = [unlinked(recap.write_up.text).strip() if recap.write_up else ""]
    for heading, lines in recap.sections.items():
        items = (f"- {plain(f'{text} ({detail})' if detail else text)}" for text, detail, _ in lines)
        blocks.append("\n".join((f"**{heading}**", *items)))
    body = "\n\n".join(filter(None, blocks)) or "The session is over."
    return f"## {plain(recap.heading)}\n{body}"


def pieces(text: str) -> list[str]:
    """Messages short enough, cut at the end of a line, or else of a word."""
    found = []
    while text := text.strip():
        piece = text[:MAX_LENGTH].encode("utf-16-le")[: MAX_LENGTH * 2].decode("utf-16-le", "ignore")
        if piece != text:
            cuts = (piece.rfind(gap, len(piece) // 2) for gap in "\n ")
            piece = piece[: next((cut for cut in cuts if cut > 0), len(piece))]
            # A backslash stays with the mark that it tames.
            piece = piece[: len(piece) - (len(piece) - len(piece.rstrip("\\"))) % 2]
        found.append(piece.strip())
        text = text[len(piece) :]
    return found
