"""From a filled-in form to a checked rule. The preview and the save both come this way."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import Any

from rules.common.refusal import Refusal, invalid
from rules.engine.building import concepts
from rules.packs import checks, loading, places, rewording
from rules.packs.schema.moves import Move, Rewording
from table.homebrew.forms.fields import RuleForm, Setting, slug
from table.homebrew.forms.moves import MoveForm
from table.homebrew.shelf import Shelf


def new_id(section: str, name: str) -> str:
    """The random end keeps it from a deleted rule's, which a sheet may still name, and from another table's."""
    folder = "" if section == "playbooks" else f"{section}/"
    return f"{checks.prefix(section)}{folder}{slug(name) or 'rule'}-{secrets.token_hex(2)}"


def form_of(shelf: Shelf, kind: type[RuleForm], rule: Any) -> RuleForm:
    """The form for a stored rule. It is the same each time, so that two editors' changes can be put together."""
    form = kind.of(rule.as_data(), Setting(rule.id, shelf.game, shelf.rules))
    if isinstance(form, MoveForm) and not form.pool:
        form.pool = f"hold-{hashlib.sha256(rule.id.encode()).hexdigest()[:6]}"
    return form


class _Faulty(Exception):
    def __init__(self, faults: list[str]) -> None:
        self.faults = faults


def in_words(faults: list[str], shelf: Shelf, names: Mapping[str, str] | None = None) -> list[str]:
    """Each fault with its rule's name, and its place as a reader would say it."""
    known = {key: shelf.name_of(rule) for (_, key), rule in shelf.visible.items()} | dict(names or {})

    def worded(rule_id: str, place: list[str], message: str) -> str:
        if rule_id in known or rule_id.startswith("homebrew") or "/" in rule_id:
            return f"In {known.get(rule_id) or rule_id}. {places.sentence(place, message, shelf.game.manifest.bands)}"
        return places.sentence([rule_id, *place] if rule_id else [], message, shelf.game.manifest.bands)

    return [worded(*places.parts_of(fault)) for fault in faults]


def _checked(shelf: Shelf, section: str, rule_id: str, form: RuleForm) -> Any:
    data = form.as_rule(Setting(rule_id, shelf.game, shelf.rules))
    if not data.get("name"):
        raise invalid(f"Give the {form.noun} a name.", "name")
    try:
        rule = getattr(loading.validate({"game": shelf.game.id, section: [data]}), section)[0]
    except loading.BadPack as error:
        raise _Faulty(error.faults) from None
    rule = _with_hold_renamed(shelf.stored.get((section, rule_id)), rule)
    after = shelf.after(shelf.with_home({(section, rule_id): rule}))
    if faults := shelf.faults(after) or concepts.faults(shelf.game, after, [rule] if section == "concepts" else []):
        raise _Faulty(faults)
    return rule


def _with_hold_renamed(old: Any, new: Any) -> Any:
    """Hold that was called after its move follows the move's name."""
    if not isinstance(old, Move) or old.name == new.name:
        return new
    following = {pool.id for pool in old.pools if pool.name == old.name}
    pools = [
        pool.model_copy(update={"name": new.name}) if pool.id in following and pool.name == old.name else pool
        for pool in new.pools
    ]
    return Move.model_validate({**new.as_data(), "pools": [pool.as_data() for pool in pools]})


def _is_the_forms(fault: str, shelf: Shelf, section: str, rule_id: str, form: RuleForm) -> bool:
    """Whether the fault is still there with the YAML box emptied."""
    if not form.extra.strip():
        return True
    try:
        _checked(shelf, section, rule_id, form.model_copy(update={"extra": ""}))
    except _Faulty as faulty:
        return fault in faulty.faults
    except Refusal:
        return False
    return False


def from_form(shelf: Shelf, section: str, rule_id: str, form: RuleForm) -> Any:
    """The rule, or a refusal in plain words that names the input at fault."""
    try:
        return _checked(shelf, section, rule_id, form)
    except _Faulty as faulty:
        fault = faulty.faults[0]
    owner, place, message = places.parts_of(fault)
    if owner != rule_id:
        raise invalid(in_words([fault], shelf)[0], "extra" if form.extra.strip() else "")
    field = form.field_at(place) if _is_the_forms(fault, shelf, section, rule_id, form) else "extra"
    # Beside its own input, a fault needs no directions.
    beside = field not in ("", "extra") and len(place) < 2
    raise invalid(places.sentence([] if beside else place, message, shelf.game.manifest.bands), field)


def check_outcomes(shelf: Shelf, rule: Any) -> None:
    if isinstance(rule, Move) and rule.roll:
        for band, step in (("strong", rule.roll.strong), ("weak", rule.roll.weak)):
            if not step.model_dump(exclude_defaults=True):
                raise invalid(f"Say what happens on a {shelf.game.manifest.bands[band]}.", f"{band}.text")  # type: ignore[index]


def field_name(place: str) -> str:
    """A dot in an input's name would nest it."""
    return place.replace(".", "-")


def from_words(shelf: Shelf, move: Move, typed: Mapping[str, str]) -> Rewording:
    """A rewording. Only what differs is kept, so the rest follows the book; a blank gives the official words back."""
    words = [
        {"at": place, "text": text, "was": was if "." in place else ""}
        for place, was in rewording.phrases(move).items()
        if (text := typed.get(field_name(place), "").strip()) and text != was.strip()
    ]
    try:
        wording = loading.validate({"game": shelf.game.id, "wordings": [{"id": move.id, "words": words}]}).wordings[0]
    except loading.BadPack as error:
        raise _wording_refusal(error.faults[0], shelf) from None
    if faults := shelf.faults(shelf.after({("wordings", move.id): wording})):
        raise _wording_refusal(faults[0], shelf)
    return wording


def _wording_refusal(fault: str, shelf: Shelf) -> Refusal:
    _, place, message = places.parts_of(fault)
    return invalid(places.sentence(place, message, shelf.game.manifest.bands), f"words.{'-'.join(place)}")
