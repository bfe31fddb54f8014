"""The generic game's actions, with their fields narrowed to one game's stats, debilities and limits."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, create_model

from rules.common.inputs import Name
from rules.common.registry import actions_in
from rules.engine.actions import SHARED, spells
from rules.engine.character.edits import SheetAction
from rules.engine.rolls import resolve
from rules.games.generic import advancement, creation, harm
from rules.packs.schema.manifest import Manifest

A = TypeVar("A", bound=SheetAction)


def _narrowed(action: type[A], **fields: Any) -> type[A]:
    return create_model(
        action.__name__, __base__=action, __module__=action.__module__, __doc__=action.__doc__, **fields
    )


def _one_of(names: Any) -> Any:
    return Literal[tuple(names)]


def _scores(manifest: Manifest) -> Any:
    score = Annotated[int, Field(ge=manifest.scores.least, le=manifest.scores.most)]
    return dict[_one_of(manifest.stats), score], {}  # type: ignore[misc]


def actions_for(manifest: Manifest) -> dict[str, type[SheetAction]]:
    actions = actions_in(SheetAction, *SHARED, spells, resolve, harm, creation, advancement)
    stat = _one_of(manifest.stats), ...
    level = Annotated[int, Field(ge=1, le=manifest.levels.top)] | None
    actions["swap_scores"] = _narrowed(creation.SwapScores, first=stat, second=stat)
    actions["numbers"] = _narrowed(creation.SetNumbers, scores=_scores(manifest), level=(level, None))
    actions["level_up"] = _narrowed(advancement.LevelUp, score=(_one_of(manifest.stats) | None, None))
    if manifest.debilities:
        actions["debility"] = _narrowed(harm.SetDebility, name=(_one_of(manifest.debilities), ...))
    else:
        del actions["debility"]
    if not manifest.levels.edges:
        del actions["edge"]
    return actions


def build_for(manifest: Manifest) -> type[creation.Build]:
    """Each of the game's details is a field too."""
    details = {one.id: (Name, "") for one in manifest.details if one.id not in creation.Build.model_fields}
    return _narrowed(creation.Build, scores=_scores(manifest), **details)
