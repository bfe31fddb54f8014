"""Changing a campaign's homebrew."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from campaigns import homebrew, topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Audience, Todo
from characters.sheet.transaction import SheetTransaction
from rules.common.inputs import Key, Prose
from rules.common.refusal import Refusal, invalid
from rules.common.words import listed
from rules.engine.actions.moves import forget, take
from rules.packs import yaml_text
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import GM_SECTIONS, Pack
from table.homebrew import drafts, uploads
from table.homebrew.fields import RuleForm
from table.homebrew.shelf import RuleKey, Shelf


def as_text(rule: Any) -> str:
    """What an edit's version is taken from, and what the second of two editors is shown."""
    return yaml_text.dump(rule.as_data()) if rule else ""


def _store(change: Change, rules: Mapping[RuleKey, Any]) -> None:
    for (section, _), rule in rules.items():
        homebrew.store(change, section, rule)


def _audience(shelf: Shelf, key: RuleKey, rules: Catalogue) -> Audience:
    if key[0] in GM_SECTIONS or (key[0] == "moves" and key[1] in rules.private):
        return "gm" if shelf.seat.is_gm else "private"
    return "all"


def _sitting(change: Change, rules: Catalogue) -> SheetTransaction:
    """Call it before any rule is written."""
    sheets = SheetTransaction(change)
    sheets.party.rules = rules
    return sheets


class SaveRule(Action):
    """With no `id` the rule is new. A move can go straight onto a sheet, and pay a to-do."""

    section: Key
    draft: RuleForm
    id: Key = ""
    version: Key = ""
    character: Key = ""
    todo: Key = ""

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        shelf.check_writable(self.section)
        old = shelf.find(self.section, self.id) if self.id else None
        key = self.section, self.id or drafts.new_id(self.section, self.draft.name)
        rule = drafts.from_form(shelf, *key, self.draft)
        if old:
            change.revise(as_text(old), as_text(rule), self.version, "name")
        else:
            drafts.check_outcomes(shelf, rule)
        written = shelf.with_home({key: rule})
        rules = shelf.after(written)
        audience = _audience(shelf, key, rules)
        if audience == "private" and not (self.character or shelf.users(*key)):
            raise invalid("Only its holder and the GM can see a move like this. Say who takes it.", "character")
        sheets = _sitting(change, rules)
        detail = self._give(sheets, rule) if self.character and isinstance(rule, Move) else ""
        _store(change, written)
        if self.todo and change.seat.is_gm:
            todo = change.watch(Todo.objects.find(change.seat, self.todo))
            todo.done = True
            change.save(todo)
        text = f"{change.seat.name} {'rewrote' if old else 'wrote'} the {self.draft.noun} {rule.name}."
        change.log(text, kind="homebrew", detail=detail, audience=audience)
        change.touch(topics.RULES)

    def _give(self, sheets: SheetTransaction, move: Move) -> str:
        edit = sheets.edit(self.character)
        if move not in edit.sheet.all_moves:
            take(edit, move, free=sheets.party.as_gm)
            sheets.store()
        held = edit.sheet.moves.get(move.id)
        return f"{edit.name} {'asks for' if held and held.pending else 'has'} it."


class DeleteRule(Action):
    type: Literal["delete_rule"] = "delete_rule"
    gm_only = True
    section: Key
    id: Key

    def apply(self, change: Change) -> None:
        shelf, key = Shelf(change.seat), (self.section, self.id)
        rule, users = shelf.find(*key), shelf.users(*key)
        name, rehomed = shelf.name_of(rule), self._rehomed(shelf)
        rules = shelf.after(rehomed, [key])
        if faults := shelf.faults(rules):
            needing = {
                shelf.name_of(r) for (_, id), r in shelf.stored.items() for f in faults if f.startswith(f"{id}.")
            }
            raise Refusal(f"{name} is part of {listed(sorted(needing))}. Take it out of there first.")
        if isinstance(rule, Move):
            sheets = _sitting(change, rules)
            for member in shelf.party:
                edit = sheets.add(member)
                edit.state.moves.pop(rule.id, None)
                forget(edit, [rule])
            sheets.store()
        _store(change, rehomed)
        homebrew.remove(change, self.section, rule)
        if self.section == "wordings":
            change.log(f"{name} has its official wording back.", kind="homebrew")
            return
        detail = f"It was in use by {listed([member.name for member in users])}." if users else ""
        audience = _audience(shelf, key, shelf.rules)
        change.log(f"{name} is deleted from the homebrew.", kind="homebrew", detail=detail, audience=audience)

    def _rehomed(self, shelf: Shelf) -> dict[RuleKey, Any]:
        """A path's moves outlive it, unless that would make them public."""
        if self.section != "paths" or self.id == shelf.kit.home.id or shelf.rules.paths[self.id].private:
            return {}
        moves = (Move(**{**move.as_data(), "in_path": shelf.kit.home.id}) for move in shelf.rules.by_path[self.id])
        return shelf.with_home({("moves", move.id): move for move in moves})


class Reword(Action):
    gm_only = True
    move: Key
    words: Annotated[dict[Key, Prose], Field(max_length=200)] = {}
    version: Key = ""

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        move, old = shelf.official.move(self.move), shelf.stored.get(("wordings", self.move))
        wording = drafts.from_words(shelf, move, self.words)
        change.revise(as_text(old), as_text(wording), self.version, "words.name")
        if wording.words:
            homebrew.store(change, "wordings", wording)
            change.log(f"{move.name} is reworded for this campaign.", kind="homebrew")
        elif old:
            DeleteRule(section="wordings", id=move.id).apply(change)
        else:
            raise invalid("These are the official words. Change something first.")


class UploadPack(Action):
    pack: Pack

    def apply(self, change: Change) -> None:
        upload = uploads.plan(Shelf(change.seat), self.pack)
        if not (upload.new or upload.replaced):
            raise Refusal("This campaign has everything in that pack already.")
        _store(change, {**upload.new, **upload.replaced})
        detail = f"{len(upload.new)} new, {len(upload.replaced)} replaced."
        change.log(f"{change.seat.name} brought in a homebrew pack.", kind="homebrew", detail=detail)
