"""Making a file's records fit one another. They pass one at a time, so a list need never be in memory."""

from base64 import b64decode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import Any

from campaigns.models import Mission, Picture, Seat
from campaigns.pictures.intake import PORTRAIT_SIDE
from campaigns.pictures.limits import holds_only_pixels
from exchange.archive.parsing.sheets import settled
from exchange.archive.records import cases, city, core, scenes
from exchange.archive.records.base import Record, links
from exchange.archive.records.foes import FoeGroupRecord
from exchange.archive.records.log import EntryRecord
from rules.common.refusal import Refusal
from rules.common.words import capitalised
from rules.engine.game import Game
from rules.packs.catalogue import Catalogue

MAX_ENTRY_KINDS = 100
# Past this many different faults in a list, the rest are only counted.
_MOST_NAMED = 1000


class Sieve:
    """Drops each record that needs another which isn't in the file. One that merely mentions it loses the link.

    Give it the lists in the file's order. A list may then be sifted again, with the same result.
    """

    def __init__(self, characters: Iterable[str], pictures: Iterable[str] = ()) -> None:
        self.characters = set(characters)
        # In a file, a character stands for the seat that played it.
        self.known: dict[Any, set[str]] = defaultdict(set, {Seat: self.characters, Picture: set(pictures)})

    def sift(self, name: str, record: type[Record], listed: Iterable[Any], skipped: list[str]) -> Iterator[Any]:
        lost: Counter[str] = Counter()
        for one in listed:
            if not self._join(name, record, one, lost):
                continue
            if fault := self.fault(one):
                lost[fault] += 1
                continue
            if "id" in record.model_fields:
                self.known[record.model].add(one.id)
            yield one
        skipped += (f"{capitalised(what)}{f', {times:,} times' if times > 1 else ''}." for what, times in lost.items())

    def fault(self, one: Record) -> str:
        """What makes a record unfit, if anything does."""
        is_character = isinstance(one, core.PersonRecord) and one.kind == "character"
        return "a character with no sheet" if is_character and one.id not in self.characters else ""  # type: ignore[attr-defined]

    def _join(self, name: str, record: type[Record], one: Any, lost: Counter[str]) -> bool:
        if known_to := dict.fromkeys(getattr(one, "known_to", None) or ()):
            one.known_to = [pk for pk in known_to if pk in self.characters]
            if strangers := len(known_to) - len(one.known_to):
                lost[f"someone in a known_to of the {name} who isn't one of the file's characters"] += strangers
        for field, (model, needed) in links(record).items():
            if (target := getattr(one, field)) is not None and target not in self.known[model]:
                setattr(one, field, None)
                what = f"one of the {name}" if needed else f"a link in the {name}"
                which = f"{field}, {target}," if len(lost) < _MOST_NAMED else field
                lost[f"{what}: its {which} isn't in the file"] += 1
            if needed and not getattr(one, field):
                return False
        return True


class StrictSieve(Sieve):
    """For a file that somebody sent: it also drops what the app itself would never have made, and settles sheets."""

    def __init__(self, names: Mapping[str, str], pictures: Iterable[str], game: Game, rules: Catalogue) -> None:
        """`names` has the name of each character that has a sheet."""
        super().__init__(names, pictures)
        self._names, self._game, self._rules = names, game, rules
        self._portraits: dict[str, bool] = {}
        self._mission_kinds: dict[str, str] = {}
        self._cases_of_cards: dict[str, str] = {}
        self._outer_places: dict[str, str] = {}
        self._entry_kinds: set[str] = set()

    def fault(self, one: Record) -> str:
        match one:
            case EntryRecord():
                self._entry_kinds.add(one.kind)
                if len(self._entry_kinds) > MAX_ENTRY_KINDS:
                    raise Refusal(f"A log holds {MAX_ENTRY_KINDS} kinds of entry at most.", 413)
                if one.roll and one.roll.band not in self._game.manifest.bands:
                    return "a roll from another game"
            case core.PersonRecord() if one.id in self.characters:
                one.revealed = True
            case core.CharacterRecord() if one.person not in self.characters:
                return "a sheet that is nobody's"
            case core.CharacterRecord():
                one.sheet = settled(one.sheet, self._names[one.person], self._game, self._rules)
            case core.PortraitRecord():
                if one.person not in self._portraits:
                    self._portraits[one.person] = _is_portrait(one.webp)
                return "" if self._portraits[one.person] else "a portrait that isn't one of UMF's own"
            case core.ThreadRecord() if one.kind != "thread" and one.owner not in self.characters:
                return "a tie with no character"
        return super().fault(one) or self._fault_in_prep(one)

    def _fault_in_prep(self, one: Record) -> str:
        match one:
            case core.MissionRecord():
                self._mission_kinds[one.id] = one.kind
            case core.BeatRecord() if one.kind not in Mission(kind=self._mission_kinds[one.mission]).sections:
                return "a line that its mission can't hold"
            case scenes.SceneLinkRecord() if not one.holds_one_thing:
                return "a part of a scene that isn't one thing"
            case FoeGroupRecord() if (one.state == "prepared") != bool(one.scene):
                return "foes that are out of place"
            case core.RelationRecord() if one.source == one.target:
                return "a relation of someone to themselves"
            case city.MembershipRecord() if one.person == one.faction:
                return "a faction that is its own member"
            case city.PinRecord() if bool(one.person) == bool(one.leads_to):
                return "a pin that doesn't open one thing"
            case city.WhereaboutsRecord():
                if (outermost := self._outermost(one.inside)) == one.person:
                    return "the whereabouts of a place inside itself"
                self._outer_places[one.person] = outermost
            case cases.CaseCardRecord():
                if (one.person, one.clue, one.handout).count(None) != 2:
                    return "a card on a board that isn't one thing"
                self._cases_of_cards[one.id] = one.case
            case cases.ConnectionRecord():
                if one.source == one.target or self._cases_of_cards[one.source] != self._cases_of_cards[one.target]:
                    return "a line that doesn't join two cards of one board"
        return ""

    def _outermost(self, place: str) -> str:
        passed = []
        while place in self._outer_places:
            passed.append(place)
            place = self._outer_places[place]
        # So that a long chain is walked only once.
        self._outer_places.update(dict.fromkeys(passed, place))
        return place


def _is_portrait(text: str) -> bool:
    """A small WebP with nothing in it but pixels. Encoding it afresh would blur it a little at every move."""
    from PIL import Image  # On first use: it is heavy.

    try:
        if not holds_only_pixels(data := b64decode(text, validate=True)):
            return False
        with Image.open(BytesIO(data), formats=("WEBP",)) as picture:
            return max(picture.size) <= PORTRAIT_SIDE and bool(picture.tobytes())
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
