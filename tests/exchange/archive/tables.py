"""A seeded campaign with something in every model, made by playing. Words in capitals are somebody's secret."""

import json
import re
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from django.urls import reverse

from campaigns import homebrew
from campaigns.changes.perform import Action, perform
from campaigns.models import Beat, Campaign, CaseCard, Mission, Secret, Thread
from characters.queries import member
from exchange.archive.actions import Arrival, ImportCharacter, import_campaign
from exchange.archive.export import as_json, campaign_file, character_file
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read
from rules import library
from rules.common.refusal import Refusal
from rules.games import GAMES
from rules.packs.loading import validate
from rules.packs.schema.pack import SECTIONS
from tests.campaigns.people.verbs import add, picture
from tests.characters.sheet.test_undo_property import some_action
from tests.support import cast
from tests.support.cast import act, do, make
from tests.support.factories import MapFactory, RelationFactory, SharedDetailFactory, TodoFactory

LUCK = "homebrew/gambler/press-your-luck"
NAMES = ("Zoë O'Neil", "Олег", "美咲", "ليلى", 'The "Dig" #4', "Ōtsuka / Sons", "🦇 Bat")
GM_ONLY = ("HIDDEN", "IMPULSE", "GMNOTE", "UNTOLD", "SECRETTIE", "GMTHREAD", "PLAN", "BEAT", "PREP", "OWED", "GMTABLE")
OWNER_ONLY = ("DIARY", "PRIVATENOTE", "MYTHREAD")
KULT_ONLY = ("DARKSECRET", "ADDICT")


class Brew(Action):
    pack: dict

    def apply(self, change):
        pack = validate({"game": change.campaign.game, **self.pack})
        for section in SECTIONS:
            for rule in getattr(pack, section):
                homebrew.store(change, section, rule)
        change.log("Homebrew is written.", quiet=True)


def brew(gm, **pack):
    perform(gm, Brew(pack=pack))


def brew_luck(gm, hold=3, stat="wis"):
    gain = {"text": f"Hold {hold} luck.", "do": [{"do": "gain", "pool": "luck", "amount": hold}]}
    move = {
        "id": LUCK,
        "name": "Press Your Luck",
        "text": "When you **bet what you can't spare**, roll. It is only luck.",
        "roll": {"stats": [stat], "strong": gain, "weak": {"text": "You break even."}},
        "lists": [{"id": "debts", "name": "Debts"}],
        "pools": [{"id": "luck", "name": "Luck", "refill": "add", "cap": f"{hold * 3} + held('luck') - held('luck')"}],
    }
    brew(gm, paths=[{"id": "homebrew/gambler", "name": "Gambler"}], moves=[move])


def played(game, seed=0, turns=12):
    rng, gm = Random(seed), cast.gm(game)
    for setting in GAMES[game].settings:
        values = {"switch": ["on"], "choice": [key for key, _ in setting.options[-1:]], "paths": ["umf/vampire"]}
        do(gm, "set_house_rule", setting=setting.id, values=values[setting.kind])
    owner, teammate = cast.owner(gm.campaign), cast.teammate(gm.campaign)
    brew_luck(gm, stat="wis" if game == "umf" else "soul")
    brew(gm, tables=[{"id": "homebrew/omens", "name": "GMTABLE", "rows": ["A dead bird"]}])
    reworded = library.catalogue(game).common[0].id
    brew(gm, wordings=[{"id": reworded, "words": [{"at": "text", "text": "In our own words."}]}])
    build = {"gear": ["field-kit", "pistol"]} if game == "umf" else {"archetype": "detective"}
    hero, ally = make(owner, **build), make(teammate, name=rng.choice(NAMES), **build)
    act(gm, hero, "take_move", move=LUCK, free=True)
    do(gm, "schedule_session", at="2990-10-08T19:00:00-05:00", weeks=2, zone="America/Chicago")
    do(gm, "start_session", away=[ally])
    table = SimpleNamespace(gm=gm, owner=owner, teammate=teammate, hero=hero, ally=ally)
    _prep(table, rng)
    _story(table)
    _case(table)
    threat = do(gm, "save_threat", name="Imp", hp=3, damage="1", moves="GMFOEMOVE", bring=3).data["threat"]
    foes = do(gm, "add_foes", threat=threat, count=2).data["foes"]
    do(gm, "harm_foe", group=foes, member=2, amount=1)
    do(gm, "attack", subject=foes, character=ally)
    act(owner, hero, "add_line", list="debts", text="Sam, $40")
    act(owner, hero, "roll", move=LUCK, faces=[6, 6] if game == "umf" else [10, 10])
    act(owner, hero, "roll", move=LUCK, secret=True, faces=[1, 1])
    do(owner, "undo", entry=act(owner, hero, "dice", dice="2d6+1").id)
    if game == "kult":
        act(owner, hero, "dark_secret", name="Guilty", text="DARKSECRET")
        act(owner, hero, "write_trait", kind="disadvantage", name="ADDICT", rolls=True)
    for _ in range(turns):
        options = (some_action if game == "umf" else kult_action)(member(owner, hero), rng)
        kind = rng.choice([*sorted(options.keys() - {"drop_move"}), *["roll"] * 8])
        with suppress(Refusal), patch("characters.sheet.transaction.SystemRandom", lambda: rng):
            act(owner, hero, kind, **options[kind])
    do(gm, "end_session", answers=[True, False, True])
    do(gm, "start_session")
    do(teammate, "pause")
    for seat in (gm, owner, teammate):
        seat.campaign = Campaign.objects.get(pk=gm.campaign_id)
    return table


def _case(table):
    owner = table.owner
    case = do(owner, "open_case", title="The gold box", goal="Find it").data["thing"]
    lead = do(owner, "add_lead", case=case, text="Ask at the pier").data["lead"]
    do(owner, "take_lead", lead=lead, character=table.hero)
    for pk in (table.hero, table.ally):
        do(owner, "pin_to_case", case=case, id=pk)
    source, target = (CaseCard.objects.get(subject=pk).id for pk in (table.hero, table.ally))
    do(owner, "connect_cards", source=source, target=target, text="In it together")
    do(owner, "move_card", case=case, card=source, x=-40, y=310)


def kult_action(found, rng):
    return {
        "roll": {"move": rng.choice([move.id for move in found.sheet.all_moves if move.roll])},
        "stability": {"amount": rng.randint(-3, 1)},
        "wound": {"severity": rng.choice(["serious", "critical"]), "text": "A cut"},
        "relation": {"name": rng.choice(NAMES), "strength": rng.randint(0, 2)},
        "dramatic_hook": {"text": "Go back to the house"},
        "write_trait": {"kind": "advantage", "name": f"Knack {rng.randint(1, 99)}", "attribute": "reason"},
        "xp": {"amount": 2},
    }


def _prep(table, rng):
    gm, campaign = table.gm, table.gm.campaign
    details = {
        "impulse": "IMPULSE",
        "notes": "GMNOTE",
        "hp": {"value": 4, "max": 9},
        "damage": "d8",
        "tags": "old, cop",
    }
    table.known = known = add(gm, "Anna Forth", look="Never takes off her coat.", revealed=True, **details)
    table.hidden = hidden = add(gm, "HIDDEN", secrets=["UNTOLD"])
    for name in rng.sample(NAMES, 3):
        add(gm, name, kind=rng.choice(["npc", "place", "faction"]), revealed=True)
    for text in ("UNTOLD", "She died on Tuesday."):
        do(gm, "add_secret", subject=known.id, text=text)
    do(gm, "edit_secret", secret=Secret.objects.get(subject=known, text__startswith="She").id, revealed=True)
    for pk, size in ((known.id, 40), (hidden.id, 41), (table.hero, 42)):
        do(gm, "set_portrait", subject=pk, image=picture((size, 30)))
    do(gm, "add_relation", source=known.id, text="SECRETTIE", target=table.hero)
    do(gm, "add_relation", source=known.id, text="owes", target=table.hero, secret=False)
    RelationFactory(campaign=campaign, source=known, text="SECRETTIE", target=hidden, secret=False)
    do(gm, "add_thread", text="GMTHREAD", secret=True, about=table.hero)
    do(gm, "add_thread", text="GMTHREAD", about=hidden.id)
    do(gm, "add_mission", name="PLAN")
    mission = Mission.objects.get(campaign=campaign).id
    for kind in ("danger", "hook", "danger"):
        do(gm, "add_beat", mission=mission, kind=kind, text=f"BEAT {rng.random()}")
    do(gm, "tick_beat", beat=Beat.objects.filter(mission=mission).order_by("position")[0].id)
    do(gm, "add_role", mission=mission, name="Anna Forth", major=True)
    prep = {"name": "SCENE", "notes": "SCENENOTES", "caption": "Dusk", "place_name": "SCENEPLACE", "cast": [hidden.id]}
    scene = do(gm, "add_scene", mission=mission, **prep).data["scene"]
    do(gm, "write_scene_clue", scene=scene, text="SCENECLUE")
    do(gm, "write_scratchpad", text="JOTTED")
    _city(gm, known, table.hero)
    do(gm, "add_note", title="Rumours", text="Talk.\n\n> [!secret]\n> UNTOLD", folder="Case/Old", shared=True)
    do(gm, "add_note", title="PREP", text="[[HIDDEN]] is behind [[PLAN]].")
    TodoFactory(campaign=campaign, kind="patron", text="OWED", subject_id=table.hero)


def _city(gm, known, hero):
    pier, crew = add(gm, "SCENEPLACE 2", kind="place").id, add(gm, "HIDDEN crew", kind="faction").id
    do(gm, "add_alias", subject=known.id, name="HIDDEN alias")
    do(gm, "set_whereabouts", subject=known.id, place=pier)
    do(gm, "add_member", faction=crew, subject=known.id, role="Cook")
    do(gm, "add_turf", faction=crew, place=pier)
    do(gm, "set_goal", faction=crew, text="Sail home.")
    do(gm, "set_clock", faction=crew, size=4, text="The river turns.")
    do(gm, "advance_clock", faction=crew, after=0)
    do(gm, "add_remark", subject=known.id, text="She limps.", shared=True)
    SharedDetailFactory(campaign=gm.campaign, subject=known, knowers={hero: True})
    do(gm, "add_pin", map=MapFactory(campaign=gm.campaign).id, x=0.25, y=0.5, opens=pier)


def _story(table):
    owner, hero = table.owner, table.hero
    do(owner, "add_wish", character=hero, kind="desire", text="Make rent")
    do(owner, "entangle", character=hero, about=table.known.id, text="She knows what I did.")
    do(owner, "entangle", character=hero, about=table.ally, text="We go way back.")
    do(owner, "add_thread", text="MYTHREAD", secret=True)
    do(table.gm, "use_thread", thread=Thread.objects.get(owner=hero, kind="desire").id)
    do(owner, "write_sheet_note", character=hero, text="Cold to the touch.")
    do(owner, "write_sheet_note", character=hero, text="DIARY", private=True)
    do(owner, "add_note", title="PRIVATENOTE")
    text = f"[[anna forth|Anna]] met [her]({reverse('person', args=[table.known.id])}) and [[Nobody]] in [[Session 1]]."
    do(owner, "add_note", title="Clues", text=text, shared=True)
    do(table.gm, "write_session", session=1, title="The gold box", text="See [[Clues]].")
    do(owner, "add_limit", kind="veil", text="Spiders")
    for text, to in (("Frost in the case.", "all"), ("Wet boots.", [hero, table.ally]), ("A ticket stub.", [hero])):
        do(table.gm, "reveal", id=do(table.gm, "add_clue", text=text).data["thing"], to=to)
    for to in ("all", [hero]):
        do(table.gm, "reveal", id=do(table.gm, "write_handout", title="A letter", text="Stop.").data["thing"], to=to)
    do(table.gm, "whisper", text="He wears your ring.", to=[hero])
    do(owner, "whisper", text="Let's go.", to="all")


def export(seat, character=None):
    return as_json(character_file(member(seat, character)) if character else campaign_file(seat, as_typed=True))


def sent(file):
    return file if isinstance(file, bytes) else json.dumps(file).encode()


def restore(file):
    """The new GM's seat, and what was skipped."""
    loaded, skipped = read(CampaignFile, sent(file))
    return import_campaign(loaded), skipped


def bring(seat, file):
    entry = perform(seat, ImportCharacter(arrival=Arrival(seat, sent(file))))
    return entry.subject_id, entry.data["skipped"]


def ids_in(file):
    return re.findall(r"(?<![\w.+])[0-9a-f]{16}\b", file.decode())


def numbered(file):
    """With each id replaced by the order in which it first appears."""
    order = {pk: str(place) for place, pk in enumerate(dict.fromkeys(ids_in(file)))}
    return re.sub(r"[0-9a-f]{16}", lambda found: order.get(found[0], found[0]), file.decode())
