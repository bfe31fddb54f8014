"""What the forms for all kinds of rule share."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from django.utils.text import slugify
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from rules.common.inputs import Input, Line, Prose
from rules.common.refusal import Refusal, invalid
from rules.engine.game import Game
from rules.packs import yaml_text
from rules.packs.catalogue import Catalogue
from table.homebrew.forms.overlay import Data, Misfit, merge, remainder

_TRIED_SINGLY = 60


def _split(texts: Any) -> Any:
    return [line for text in texts for line in re.split(r"[\r\n]", str(text)) if line.strip()]


# Each drops what its kind of input would, so that such a text is seen not to fit and goes to the YAML box.
Words = Annotated[Line, AfterValidator(lambda text: re.sub(r"[\r\n]", "", text))]
Passage = Annotated[Prose, AfterValidator(lambda text: text.replace("\r", "").lstrip("\n"))]
Lines = Annotated[list[Line], BeforeValidator(_split), Field(max_length=2000)]


def said(**fields: Any) -> Data:
    """These fields without the blanks, as rules are stored."""
    return {name: value for name, value in fields.items() if value}


def unless(value: Any, default: Any, name: str) -> Data:
    return {} if value == default else {name: value}


def slug(name: str) -> str:
    return slugify(name.replace("_", " "))[:40].strip("-")


@dataclass(frozen=True)
class Setting:
    """Where a form's rule will stand."""

    id: str
    game: Game
    rules: Catalogue


class RuleForm(Input):
    noun: ClassVar[str]
    # Fields that have the same name and meaning in the form as in the rule.
    plain: ClassVar[tuple[str, ...]] = ()
    # For a rule's field that has another name here, or none: the input that a fault in it belongs to.
    inputs: ClassVar[dict[str, str]] = {}

    name: Words = ""
    extra: Annotated[str, Field(max_length=yaml_text.MAX_BYTES)] = ""

    def own(self, setting: Setting) -> Data:
        """The part of the rule that takes more than copying."""
        return {}

    @classmethod
    def guesses(cls, rule: Data) -> Iterator[Data]:
        """Values of the other fields that may have made this rule. Those that didn't are passed over."""
        yield from ()

    def field_at(self, place: list[str]) -> str:
        """The input that fills this place in the rule, if one does."""
        name = place[0] if place else ""
        return self.inputs.get(name, name if name in type(self).model_fields else "")

    def compiled(self, setting: Setting) -> Data:
        fields = type(self).model_fields
        copied = {name: getattr(self, name) for name in ("name", *self.plain)}
        given = {name: value for name, value in copied.items() if value != fields[name].default}
        return {"id": setting.id, **given, **self.own(setting)}

    def as_rule(self, setting: Setting) -> Data:
        try:
            extra = yaml_text.load(self.extra) or {}
        except yaml_text.BadPack as error:
            raise invalid(error.message, "extra") from None
        if not isinstance(extra, dict):
            raise invalid("Write fields here, each as “name: value”.", "extra")
        rule: Data = merge(self.compiled(setting), extra)
        return rule

    @classmethod
    def of(cls, rule: Data, setting: Setting) -> Self:
        """The form that writes this very rule again. Whatever its fields can't say goes in the YAML box."""
        kept: Data = {}

        def keep(guess: Data) -> bool:
            nonlocal kept
            with suppress(Misfit, ValidationError, Refusal):
                tried = merge(kept, guess)
                said_so_far = cls.model_validate(tried).compiled(setting)
                if merge(said_so_far, remainder(rule, said_so_far)) == rule:
                    kept = tried
                    return True
            return False

        for guess in (*({name: rule[name]} for name in ("name", *cls.plain) if name in rule), *cls.guesses(rule)):
            name, value = next(iter(guess.items()))
            if not keep(guess) and isinstance(value, list):
                all(keep({name: [item]}) for item in value[:_TRIED_SINGLY])
        left = remainder(rule, cls.model_validate(kept).compiled(setting))
        return cls.model_validate({**kept, "extra": yaml_text.dump(left) if left else ""})
