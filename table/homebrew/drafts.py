"""From a filled-in form to a checked rule. The preview and the save both come this way."""

import secrets
from collections.abc import Mapping
from typing import Any

from rules.common.refusal import Refusal, invalid
from rules.packs import checks, loading, rewording
from rules.packs.schema.moves import Move, Rewording
from table.homebrew.fields import RuleForm, Setting, slug
from table.homebrew.shelf import Shelf

_SHOWN_FAULTS = 5


def new_id(section: str, name: str) -> str:
    """The random end keeps it from a deleted rule's, which a sheet may still name, and from another table's."""
    folder = "" if section == "playbooks" else f"{section}/"
    return f"{checks.prefix(section)}{folder}{slug(name) or 'rule'}-{secrets.token_hex(2)}"


def refusal(faults: list[str], rule_id: str, form: RuleForm | None = None) -> Refusal:
    """Beside the input at fault, where that can be told."""
    own = [fault.removeprefix(f"{rule_id}.") for fault in faults[:_SHOWN_FAULTS]]
    field = own[0].partition(":")[0].partition(".")[0]
    if form is not None and field in type(form).model_fields and f"{field}:" not in form.extra:
        return invalid("; ".join(own), field)
    return invalid("; ".join(own), "extra" if form is not None and form.extra.strip() else "")


def from_form(shelf: Shelf, section: str, rule_id: str, form: RuleForm) -> Any:
    data = form.as_rule(Setting(rule_id, shelf.game, shelf.rules))
    if not data.get("name"):
        raise invalid(f"Give the {form.noun} a name.", "name")
    try:
        rule = getattr(loading.validate({"game": shelf.game.id, section: [data]}), section)[0]
    except loading.BadPack as error:
        raise refusal(error.faults, rule_id, form) from None
    if faults := shelf.faults(shelf.after(shelf.with_home({(section, rule_id): rule}))):
        raise refusal(faults, rule_id, form)
    return rule


def check_outcomes(shelf: Shelf, rule: Any) -> None:
    if isinstance(rule, Move) and rule.roll:
        for band, step in (("strong", rule.roll.strong), ("weak", rule.roll.weak)):
            if not step.model_dump(exclude_defaults=True):
                raise invalid(f"Say what happens on a {shelf.game.bands[band]}.", f"{band}.text")  # type: ignore[index]


def field_name(place: str) -> str:
    """A dot in an input's name would nest it."""
    return place.replace(".", "-")


def from_words(shelf: Shelf, move: Move, typed: Mapping[str, str]) -> Rewording:
    """Only what differs is kept, so the rest follows the book. A blank gives the official words back."""
    words = [
        {"at": place, "text": text, "was": was if "." in place else ""}
        for place, was in rewording.phrases(move).items()
        if (text := typed.get(field_name(place), "").strip()) and text != was.strip()
    ]
    try:
        wording = loading.validate({"game": shelf.game.id, "wordings": [{"id": move.id, "words": words}]}).wordings[0]
    except loading.BadPack as error:
        raise refusal(error.faults, move.id) from None
    if faults := shelf.faults(shelf.after({("wordings", move.id): wording})):
        raise refusal(faults, move.id)
    return wording
