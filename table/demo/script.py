"""A private campaign to look around in, built from fixtures/GAME/demo.yaml through the ordinary actions."""

from functools import cache
from typing import Any

from django.db import transaction

from campaigns.cases.queries import cards_for
from campaigns.cases.questions import waiting_questions
from campaigns.changes.perform import ACTIONS, perform
from campaigns.foes.queries import groups_here
from campaigns.handouts.actions import UploadHandout
from campaigns.missions.queries import board_for
from campaigns.models import Campaign, Case, Clue, Entry, Handout, Lead, Mission, Scene, Seat, Subject, Thread
from campaigns.reveals.actions import Reveal
from campaigns.scenes.actions import AddScene
from campaigns.seats.seating import add_seat, start_campaign
from characters.joining.actions import NewSpare
from characters.sheet.actions import NewCharacter, OnSheet, Outline
from rules.common.refusal import invalid
from rules.engine.building.concepts import FromConcept
from rules.games import GAMES
from rules.packs import official, yaml_text
from rules.packs.schema.base import Data
from table.demo.art import demo_picture, give_face, give_picture
from table.demo.city import BuildCity, City
from table.demo.dates import Weekly, schedule


class _Character(Data):
    outline: Outline
    player: str  # the name of its seat
    build: dict[str, Any]


class _Handout(Data):
    title: str
    text: str = ""
    picture: str = ""
    description: str = ""
    shown: bool = False


class _Demo(Data):
    """A demo's script. Each step is an action's fields; with `sheet`, it is one that that character's player takes.

    Otherwise it is the campaign's, taken by the GM. "$Name" is the id of the subject, clue, scene or thread of that
    name, "$mission" that of the only mission, and "$next danger" that of its next step. "$foes" is the first group
    on stage. A new scene may name its `picture`. With `by`, that character's player takes a campaign's action. "$case"
    is the only case, "$card Name" a card on it, "$lead" its newest lead and "$question" the oldest that waits.
    """

    name: str
    faces: dict[str, str] = {}  # portraits: each person's name, with that of a picture; set as the session starts
    cover: str = ""  # the name of one of the demos' pictures
    party: list[_Character]
    handouts: list[_Handout]
    spares: dict[str, str] = {}  # ready characters: each name, with its concept
    city: City | None = None  # built as the session starts
    weekly: Weekly | None = None  # the next date
    steps: list[dict[str, Any]]


@cache
def _script(game: str) -> _Demo:
    file = official.FOLDER / game / official.DEMO
    if game not in GAMES or not file.exists():
        raise invalid("There is no demo of that game.", "game")
    return _Demo.model_validate(yaml_text.load(file.read_bytes()))


@transaction.atomic
def start_demo(game_id: str) -> Seat:
    """The new campaign's GM seat."""
    script = _script(game_id)
    game, gm = GAMES[game_id], start_campaign(script.name, game_id, Campaign.Kind.DEMO)
    if script.cover:
        give_picture(gm, gm.campaign, script.cover)
    players = {}
    for one in script.party:
        seat = players[one.outline.name] = add_seat(gm.campaign, one.player)
        build = (FromConcept if "concept" in one.build else game.build).model_validate(one.build)
        perform(seat, NewCharacter(outline=one.outline, build=build, ready=True))
    for handout in script.handouts:
        _add_handout(gm, handout)
    for name, concept in script.spares.items():
        perform(gm, NewSpare(outline=Outline(name=name), build=FromConcept(concept=concept)))
    if script.weekly:
        schedule(gm, script.weekly, players)
    for step in script.steps:
        if step["type"] == "start_session":
            # Everyone exists by now, and the evening's last change stays the one to undo.
            if script.city:
                perform(gm, BuildCity(city=script.city))
            for person, face in script.faces.items():
                give_face(gm, _resolved(gm, f"${person}"), face)
        fields = {name: _resolved(gm, value) for name, value in step.items()}
        if name := fields.pop("sheet", None):
            action = game.actions[fields["type"]].model_validate(fields)
            perform(players[name], OnSheet(character=_resolved(gm, f"${name}"), action=action))
        elif fields["type"] == "add_scene" and (picture := fields.pop("picture", None)):
            scene_id = perform(gm, AddScene.model_validate(fields)).data["scene"]
            give_picture(gm, Scene.objects.find(gm, scene_id), picture)
        else:
            actor = players[fields.pop("by")] if "by" in fields else gm
            perform(actor, ACTIONS[fields["type"]].model_validate(fields))
    # The evening so far is over, and whoever takes a character up should land on its sheet.
    characters = Subject.objects.visible_to(gm).filter(kind=Subject.Kind.CHARACTER).values_list("id", flat=True)
    Entry.objects.visible_to(gm).filter(closed_by__isnull=False).update(closed_by=list(characters))
    return gm


def _add_handout(gm: Seat, handout: _Handout) -> None:
    pictures = [demo_picture(handout.picture).id] if handout.picture else []
    entry = perform(gm, UploadHandout(**handout.model_dump(exclude={"picture", "shown"}), pictures=pictures))
    if handout.shown:
        perform(gm, Reveal(id=entry.data["thing"], to="all"))


def _resolved(gm: Seat, value: Any) -> Any:
    if isinstance(value, list):
        return [_resolved(gm, one) for one in value]
    if not (isinstance(value, str) and value.startswith("$")):
        return value
    if value == "$foes":
        return groups_here(gm)[0].id
    if value == "$case":
        return Case.objects.visible_to(gm).get().id
    if value == "$lead":
        return Lead.objects.visible_to(gm).latest("created").id
    if value == "$question":
        return waiting_questions(gm)[0].id
    if value.startswith("$card "):
        named = (card for card in cards_for(gm) if card.thing.label.startswith(value.removeprefix("$card ")))
        return min(named, key=lambda card: len(card.thing.label)).id
    if handout := Handout.objects.visible_to(gm).filter(title=value[1:]).first():
        return handout.id
    if value == "$mission":
        return Mission.objects.visible_to(gm).get().id
    if value == "$next danger":
        plan = board_for(gm).current
        return plan and plan.next and plan.next.id
    if clue := Clue.objects.visible_to(gm).filter(text=value[1:]).first():
        return clue.id
    subject = Subject.objects.visible_to(gm).filter(name=value[1:]).first()
    found = subject or Scene.objects.visible_to(gm).filter(name=value[1:]).first()
    return (found or Thread.objects.visible_to(gm).get(text=value[1:])).id
