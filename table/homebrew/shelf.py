"""A campaign's homebrew as one seat may read it, and what it would be after a change."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from campaigns.homebrew import check_count, rules_of
from campaigns.models import Seat
from characters.authorship import Authorship
from characters.queries import Member, rules_for
from rules import library
from rules.common.refusal import Refusal, missing
from rules.games import GAMES
from rules.packs import checks
from rules.packs.catalogue import Catalogue, RuleKey, keyed
from rules.packs.schema.pack import GM_SECTIONS, SECTIONS, Pack
from table.homebrew.starters import kit

# Half of what a file may be, which leaves room for YAML's indenting: what downloads must upload again.
MAX_STORED = 2_000_000
# Players may read some of these, but only the GM writes them.
GM_WRITES = ("wordings", "concepts", "intents", *GM_SECTIONS)
_HIDDEN = "That touches a rule that you can't see. Ask the GM to make this change."


class Line(NamedTuple):
    section: str
    rule: Any
    name: str


class Shelf:
    """Make it before writing any rule: the catalogue is cached under a revision that changes only afterwards."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.game, self.kit = seat, GAMES[seat.campaign.game], kit(seat.campaign.game)
        self.official, self.rules = library.catalogue(self.game.id), rules_of(seat.campaign)
        self.authorship = Authorship(seat)
        self.stored = {key: rule for pack in self.rules.packs[1:] for key, rule in keyed(pack).items()}

    @cached_property
    def readable(self) -> Catalogue:
        return rules_for(self.seat)

    @cached_property
    def hidden(self) -> set[RuleKey]:
        prep = {key for key in self.stored if key[0] in GM_SECTIONS and not self.seat.is_gm}
        return prep | {("moves", key) for key in self.rules.private - self.readable.moves.keys()}

    @cached_property
    def visible(self) -> dict[RuleKey, Any]:
        return {key: rule for key, rule in self.stored.items() if key not in self.hidden}

    @property
    def party(self) -> list[Member]:
        return self.authorship.party

    def find(self, section: str, rule_id: str) -> Any:
        if (section, rule_id) not in self.visible:
            raise missing()
        return self.visible[section, rule_id]

    def check_writable(self, section: str) -> None:
        if section in GM_WRITES and not self.seat.is_gm:
            raise Refusal("Only the GM can write those.", 403)

    def lines(self, rules: Mapping[RuleKey, Any]) -> list[Line]:
        return [Line(section, rule, self.name_of(rule)) for (section, _), rule in rules.items()]

    def name_of(self, rule: Any) -> str:
        """A wording has no name but its move's."""
        return str(getattr(self.official.moves.get(rule.id, rule), "name", rule.id))

    def pack(self, rules: Mapping[RuleKey, Any]) -> Pack:
        sections: dict[str, Any] = {name: [] for name in SECTIONS}
        for (section, _), rule in rules.items():
            sections[section].append(rule)
        return Pack.model_construct(game=self.game.manifest.id, **sections)

    def after(self, written: Mapping[RuleKey, Any], removed: Collection[RuleKey] = ()) -> Catalogue:
        kept = {key: rule for key, rule in {**self.stored, **written}.items() if key not in removed}
        return Catalogue(*self.official.packs, self.pack(kept))

    def with_home(self, written: Mapping[RuleKey, Any]) -> dict[RuleKey, Any]:
        """Adds the path for moves that have no other, if these are the first to need it."""
        home = self.kit.home
        needed = any(section == "moves" and rule.path == home.id for (section, _), rule in written.items())
        return {("paths", home.id): home, **written} if needed and home.id not in self.rules.paths else dict(written)

    def faults(self, after: Catalogue) -> list[str]:
        """What the change would break. An undo can leave a fault behind, which is no reason to refuse other work."""
        whole = after.packs[-1]
        if (count := len(keyed(whole))) > len(self.stored):
            check_count(count)
        if len(whole.model_dump_json(exclude_defaults=True).encode()) > MAX_STORED:
            raise Refusal(f"A campaign's homebrew holds {MAX_STORED // 1_000_000} MB at most.", 413)
        if any(section == "moves" and key not in after.private for section, key in self.hidden):
            return [_HIDDEN]
        found = list(checks.faults(whole, after, self.game.stats))
        old = set(checks.faults(self.pack(self.stored), self.rules, self.game.stats)) if found else set()
        return list(dict.fromkeys(self._discreet(fault) for fault in found if fault not in old))

    def _discreet(self, fault: str) -> str:
        hidden = any(fault.startswith(f"{rule_id}.") for _, rule_id in self.hidden)
        return _HIDDEN if hidden else fault

    def users(self, section: str, rule_id: str) -> list[Member]:
        return self.authorship.users(section, rule_id)
