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
from rules.common.revising import Revising
from rules.common.words import listed
from rules.engine.actions.moves import take
from rules.engine.wording.differences import what_changed
from rules.packs import places
from rules.packs.catalogue import Catalogue, RuleKey
from rules.packs.rewording import phrases, reworded
from rules.packs.schema.moves import Move
from rules.packs.schema.pack import GM_SECTIONS, Pack
from table.homebrew import drafts, uploads
from table.homebrew.forms.fields import RuleForm
from table.homebrew.sheets import transaction_under
from table.homebrew.shelf import Shelf

_MOST_DESCRIBED = 5  # of the rules that an upload replaces


def _store(change: Change, rules: Mapping[RuleKey, Any]) -> None:
    for (section, _), rule in rules.items():
        homebrew.store(change, section, rule)


def _audience(shelf: Shelf, key: RuleKey, rules: Catalogue) -> Audience:
    """Who may read of a change to this rule. What a secret move used to say is a secret still."""
    if key[0] in GM_SECTIONS or (key[0] == "moves" and key[1] in rules.private | shelf.rules.private):
        return "gm" if shelf.seat.is_gm else "private"
    return "all"


def _rewritten(shelf: Shelf, key: RuleKey, rule: Any, rules: Catalogue) -> list[str]:
    """What has changed in a rule. A wording is read as the move that it makes."""
    if key[0] == "wordings":
        return what_changed(shelf.rules.moves[key[1]], rules.moves[key[1]], rules, shelf.game)
    return what_changed(shelf.stored[key], rule, rules, shelf.game)


class SaveRule(Action, Revising):
    """Saves a rule, which is new if it has no `id`. A move can go straight onto a sheet, and pay a to-do."""

    section: Key
    draft: RuleForm
    id: Key = ""
    character: Key = ""
    todo: Key = ""

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        shelf.check_writable(self.section)
        old = shelf.find(self.section, self.id) if self.id else None
        if old:
            shelf.authorship.check(self.section, self.id)
        key = self.section, self.id or drafts.new_id(self.section, self.draft.name)
        form = self.applied_to(drafts.form_of(shelf, type(self.draft), old), self.draft) if old else self.draft
        rule = drafts.from_form(shelf, *key, form)
        if not old:
            drafts.check_outcomes(shelf, rule)
        written = shelf.with_home({key: rule})
        rules = shelf.after(written)
        audience = _audience(shelf, key, rules)
        if audience == "private" and not (self.character or shelf.users(*key)):
            raise invalid("Only its holder and the GM can see a move like this. Say who takes it.", "character")
        sheets = transaction_under(change, shelf, rules)
        details = _rewritten(shelf, key, rule, rules) if old else []
        details += [self._give(sheets, rule)] if self.character and isinstance(rule, Move) else []
        sheets.store()
        _store(change, written)
        if self.todo and change.seat.is_gm:
            todo = change.watch(Todo.objects.find(change.seat, self.todo))
            todo.done = True
            change.save(todo)
        text = f"{change.seat.name} {'rewrote' if old else 'wrote'} the {self.draft.noun} {rule.name}."
        change.log(text, kind="homebrew", detail=" ".join(details), audience=audience)
        change.touch(topics.RULES)

    def _give(self, sheets: SheetTransaction, move: Move) -> str:
        edit = sheets.edit(self.character)
        if move not in edit.sheet.all_moves:
            take(edit, move, free=sheets.party.as_gm)
        held = edit.refresh().moves.get(move.id)
        return f"{edit.name} {'asks for' if held and held.pending else 'has'} it."


class DeleteRule(Action):
    type: Literal["delete_rule"] = "delete_rule"
    in_api = True
    gm_only = True
    section: Key
    id: Key

    def apply(self, change: Change) -> None:
        shelf, key = Shelf(change.seat), (self.section, self.id)
        rule, users = shelf.find(*key), shelf.users(*key)
        name, (rehomed, rules) = shelf.name_of(rule), self.outcome(shelf)
        transaction_under(change, shelf, rules).store()
        _store(change, rehomed)
        homebrew.remove(change, self.section, rule)
        if self.section == "wordings":
            change.log(f"{name} has its official wording back.", kind="homebrew")
            return
        detail = f"It was in use by {listed([member.name for member in users])}." if users else ""
        audience = _audience(shelf, key, shelf.rules)
        change.log(f"{name} is deleted from the homebrew.", kind="homebrew", detail=detail, audience=audience)

    def outcome(self, shelf: Shelf) -> tuple[dict[RuleKey, Any], Catalogue]:
        """The rules that have to change with it, and all the rules as they would then be."""
        rule, rehomed = shelf.find(self.section, self.id), self._rehomed(shelf)
        rules = shelf.after(rehomed, [(self.section, self.id)])
        if faults := shelf.faults(rules):
            broken = {places.parts_of(fault)[0] for fault in faults}
            needing = sorted({shelf.name_of(other) for (_, key), other in shelf.stored.items() if key in broken})
            raise Refusal(f"{shelf.name_of(rule)} is part of {listed(needing)}. Take it out of there first.")
        return rehomed, rules

    def _rehomed(self, shelf: Shelf) -> dict[RuleKey, Any]:
        """A path's moves outlive it, unless that would make them public."""
        if self.section != "paths" or self.id == shelf.kit.home.id or shelf.rules.paths[self.id].private:
            return {}
        moves = (Move(**{**move.as_data(), "in_path": shelf.kit.home.id}) for move in shelf.rules.by_path[self.id])
        return shelf.with_home({("moves", move.id): move for move in moves})


class Reword(Action, Revising):
    gm_only = True
    move: Key
    words: Annotated[dict[Key, Prose], Field(max_length=200)] = {}

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        move, old = shelf.official.move(self.move), shelf.stored.get(("wordings", self.move))
        wording = drafts.from_words(shelf, move, self._over(shelf.rules.moves[move.id]))
        if wording.words:
            homebrew.store(change, "wordings", wording)
            changes = what_changed(shelf.rules.moves[move.id], reworded(move, wording), shelf.rules, shelf.game)
            change.log(f"{move.name} is reworded for this campaign.", kind="homebrew", detail=" ".join(changes))
        elif old:
            DeleteRule(section="wordings", id=move.id).apply(change)
        else:
            raise invalid("These are the official words. Change something first.")

    def _over(self, move: Move) -> dict[str, str]:
        """The move's words as they are now, with the boxes that were changed."""
        if self.changed is None:
            return self.words
        words = {drafts.field_name(place): text for place, text in phrases(move).items()}
        for box, text in words.items():
            if (name := f"words.{box}") in self.changed:
                words[box] = self.revised(name, text, self.words.get(box, ""), Prose)
        return words


class UploadPack(Action):
    pack: Pack

    def apply(self, change: Change) -> None:
        shelf = Shelf(change.seat)
        upload = uploads.plan(shelf, self.pack)
        if not (upload.new or upload.replaced):
            raise Refusal("This campaign has everything in that pack already.")
        transaction_under(change, shelf, upload.rules).store()
        _store(change, {**upload.new, **upload.replaced})
        details = [f"{len(upload.new)} new, {len(upload.replaced)} replaced."]
        # Everyone reads this entry, so it describes only the rules that everyone can read.
        shown = [key for key in upload.replaced if _audience(shelf, key, upload.rules) == "all"]
        for key in shown[:_MOST_DESCRIBED]:
            details.append(f"In {shelf.name_of(shelf.stored[key])}:")
            details += _rewritten(shelf, key, upload.replaced[key], upload.rules)
        change.log(f"{change.seat.name} brought in a homebrew pack.", kind="homebrew", detail=" ".join(details))
