"""Maps and their pins. Both start as the GM's."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import data_about
from campaigns.city.facts import log_fact, tell_everyone
from campaigns.maps.showing import clear_tv
from campaigns.models import Map, Pin, Subject
from campaigns.models.audience import EVERYONE
from campaigns.people.creation import Person, add_person
from campaigns.reveals.audiences import log_reveal, set_audience
from rules.common.inputs import Filled, Key, Name
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising

MAX_MAPS = 100
MAX_PINS = 500  # on one map
Fraction = Annotated[float, Field(ge=0, le=1)]


def find_map(change: Change, pk: str) -> Map:
    if found := Map.objects.visible_to(change.seat).filter(pk=pk).first():
        return change.watch(found)
    raise Refusal("That map isn't here. If it was deleted, it is under Recently deleted, with its pins.", 404)


def _log(change: Change, row: Map, text: str) -> None:
    change.log(text, kind="person", data=data_about(row), audience="gm", quiet=True)
    if row.is_public:
        tell_everyone(change)


class AddMap(Action):
    """Has no `type`, since it names a picture by its id."""

    gm_only = True
    name: Annotated[Name, Filled]
    picture: Key

    def apply(self, change: Change) -> None:
        if Map.objects.visible_to(change.seat).count() >= MAX_MAPS:
            raise Refusal(f"A campaign holds {MAX_MAPS} maps at most. Delete one first.", 413)
        _log(change, change.create(Map(name=self.name, picture_id=self.picture)), f"Map added: {self.name}")


class MapAction(Action):
    in_api = True
    gm_only = True
    map: Key


class EditMap(MapAction, Revising):
    type: Literal["edit_map"] = "edit_map"
    name: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        row = find_map(change, self.map)
        row.name = self.revised("name", row.name, self.name, Name)
        change.save(row)
        _log(change, row, f"Renamed a map to {row.name}.")


class DeleteMap(MapAction):
    """Deletes a map, its pins and the pins that lead to it. Undo brings them all back."""

    type: Literal["delete_map"] = "delete_map"

    def apply(self, change: Change) -> None:
        row = find_map(change, self.map)
        _log(change, row, f"Deleted the map {row.name}.")
        change.delete(row)


class ShowMap(MapAction):
    """Puts a map on the TV, which reveals it to everyone, or takes it off. Its pins keep their own audiences."""

    type: Literal["show_map"] = "show_map"
    on: bool = True

    def apply(self, change: Change) -> None:
        row = find_map(change, self.map)
        before = row.readers
        if self.on:
            clear_tv(change, but=row.id)
            set_audience(change, row, EVERYONE)
        row.on_tv = self.on
        change.save(row)
        if row.readers.beyond(before):
            log_reveal(change, row, before)
        else:
            _log(change, row, f"{row.name} is {'on' if self.on else 'off'} the TV.")


class AddPin(MapAction):
    """Pins a subject, another map, or a new place of this name. `x` and `y` run from 0 to 1, from the top left."""

    type: Literal["add_pin"] = "add_pin"
    page_only = ("offered",)
    x: Fraction
    y: Fraction
    # The id of a subject or of a map.
    opens: Key = ""
    name: Name = ""
    # What the page had chosen by itself, which a typed name overrules.
    offered: Key = ""

    def apply(self, change: Change) -> None:
        pin = Pin(map=find_map(change, self.map), x=self.x, y=self.y)
        overruled = bool(self.name) and self.opens == self.offered
        if bool(self.opens) == bool(self.name) and not overruled:
            raise invalid("Either choose what the pin opens, or name a new place.", "opens")
        if pin.map.pins.count() >= MAX_PINS:
            raise Refusal(f"A map holds {MAX_PINS} pins at most. Give a district a map of its own.", 413)
        if self.opens == self.map:
            raise invalid("A pin can't open the map that it is on.", "opens")
        if self.name:
            pin.subject = add_person(change, Person(name=self.name, kind="place"))
        else:
            pin.subject = Subject.objects.visible_to(change.seat).filter(pk=self.opens).first()
            pin.leads_to = Map.objects.visible_to(change.seat).filter(pk=self.opens).first()
        if not (pin.subject or pin.leads_to):
            raise invalid("That isn't here. It may have been deleted or merged, so choose again.", "opens")
        log_fact(change, change.create(pin), "added")
        change.entry.data = data_about(pin)


class PinAction(Action):
    in_api = True
    gm_only = True
    pin: Key

    def load(self, change: Change) -> Pin:
        if found := Pin.objects.visible_to(change.seat).filter(pk=self.pin).first():
            return change.watch(found)
        raise Refusal("That pin isn't here. If it or its map was deleted, it is under Recently deleted.", 404)


class MovePin(PinAction):
    type: Literal["move_pin"] = "move_pin"
    x: Fraction
    y: Fraction

    def apply(self, change: Change) -> None:
        pin = self.load(change)
        pin.x, pin.y = self.x, self.y
        change.save(pin)
        log_fact(change, pin, "moved")


class DeletePin(PinAction):
    type: Literal["delete_pin"] = "delete_pin"

    def apply(self, change: Change) -> None:
        pin = self.load(change)
        log_fact(change, pin, "deleted")
        change.delete(pin)
