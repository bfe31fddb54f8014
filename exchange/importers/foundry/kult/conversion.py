"""Putting a k4lt character on a sheet."""

from collections.abc import Mapping
from typing import Any

from exchange.importers.foundry.kult.characters import KultCharacter
from exchange.importers.foundry.kult.traits import Trait
from rules.engine.building.conversion import Conversion, Loss
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.state import Taken, add
from rules.games.kult.state import DISADVANTAGES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import Pack

_OWN_FIELDS = ("stability", "wounds", "states", "boons", "relations", "secrets", "hooks", "advancements")


class KultConversion(Conversion):
    """A KULT character's conversion, which reuses any trait of the campaign's that the importer may see."""

    def __init__(self, character: KultCharacter, rules: Catalogue, stats: Mapping[str, str], *, as_gm: bool) -> None:
        super().__init__(character, rules, stats)
        self.state = character.state
        if self.playbook.id not in rules.playbooks:
            self.playbook = self.playbook.model_copy(update={"summary": character.tier})
        if not character.playbook:
            self.losses.append(
                Loss("archetype", f"The file names none, so it is {self.playbook.name} until you choose.")
            )
        seen = rules if as_gm else rules.shown_to(())
        known = {(move.path, move.name.casefold()): move for move in seen.moves.values()}
        basic = {move.name.casefold() for move in rules.common}
        self.traits: list[tuple[Move, Trait]] = []
        for trait in character.traits:
            if (name := trait.move.name.casefold()) not in basic:
                self._take(known.setdefault((trait.move.path, name), trait.move), trait)

    def _take(self, move: Move, trait: Trait) -> None:
        self.traits.append((move, trait))
        if _wording(move) != _wording(trait.move):
            self._keep(move, trait.words, "The campaign has its own wording, which is used. The file's")
        if trait.secret:
            self._keep(move, trait.secret, "Its text has a secret part, which")
        if trait.held and not move.pools:
            self._keep(move, f"{trait.held} {trait.token}", f"The sheet doesn't count its {trait.token}. The number")

    def _keep(self, move: Move, words: str, what: str) -> None:
        self.private_notes.append(f"{move.name}: {words}")
        self.losses.append(Loss(move.name, f"{what} is kept in the private notes."))

    @property
    def pack(self) -> Pack:
        new = {move.id: move for move, _ in self.traits if move.id not in self.rules.moves}
        return Pack(game=self.rules.game, playbooks=super().pack.playbooks, moves=list(new.values()))

    def fill(self, edit: CharacterEdit[Any]) -> None:
        own = self.state.model_copy(deep=True)
        for name in _OWN_FIELDS:
            setattr(edit.state, name, getattr(own, name))
        for move, trait in self.traits:
            add(edit.state.moves, Taken(free=True), move.id)
            if trait.held and move.pools:
                side = edit.state.gm_pools if move.path == DISADVANTAGES else edit.state.pools
                side[move.pools[0].id] = trait.held
        super().fill(edit)


def _wording(move: Move) -> list[str]:
    steps = (move.roll.strong, move.roll.weak, move.roll.miss) if move.roll else ()
    menus = (step for pool in move.pools for step in pool.menu)
    return [move.text, *(step.text for step in (*steps, *menus) if step)]
