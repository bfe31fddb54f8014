"""A campaign with something in every corner: first what the whole table knows, then what it must not."""

from campaigns import homebrew
from campaigns.changes.perform import Action, perform
from campaigns.links.actions import AddAttachment
from campaigns.models import (
    Attachment,
    Beat,
    CaseCard,
    Credential,
    Entry,
    Limit,
    Mission,
    NoteVersion,
    Passage,
    Relation,
    Role,
    SceneLink,
    Secret,
    Subject,
    Thread,
)
from campaigns.pictures.intake import take_picture
from campaigns.seats import seating
from campaigns.seats.claim_actions import ask_for
from characters.joining.actions import NewSpare
from characters.queries import member
from characters.sheet.actions import Outline
from exchange.notebooks.notebook import Item
from rules import library
from rules.engine.building.concepts import FromConcept
from rules.engine.operations import steps
from rules.packs import loading
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import add_handout, give_picture
from tests.exchange.archive.tables import LUCK, brew_luck
from tests.exchange.intake.verbs import store
from tests.guards.access import city
from tests.support import cast
from tests.support.cast import act, do, make
from tests.support.factories import (
    ImportJobFactory,
    PreviewLineFactory,
    QuestionFactory,
    SeatFactory,
    TodoFactory,
    UploadPieceFactory,
)

# Markers, by who may read them. Each is one word, so that no page breaks it across lines.
GM_ONLY = (
    *("ZQNAME", "ZQLOOK", "ZQPLACE", "ZQROLE", "ZQIMPULSE", "ZQMOVES", "ZQSTATUS", "ZQTAG", "ZQNOTES", "ZQUNTOLD"),
    *("ZQREADY", "ZQSECRETTIE", "ZQHIDDENTIE", "ZQGMTHREAD", "ZQABOUT", "ZQMISSION", "ZQSUMMARY", "ZQPLAN", "ZQBEAT"),
    *("ZQCLOCK", "ZQPREP", "ZQPREPTEXT", "ZQWRITEUP", "ZQOWED", "ZQCLAIM", "ZQGMKEY", "ZQDELETED", "D977"),
    *("ZQBREWED", "ZQFRAME", "ZQTABLE", "ZQGONESECRET", "ZQGONETIE"),
    *("ZQTHREAT", "ZQFOELOOK", "ZQFOEMOVES"),
)
OWNER_ONLY = ("ZQDIARY", "ZQPRIVATE", "ZQPRIVATETEXT", "ZQOWNTHREAD", "ZQOWNKEY", "ZQOWNGONE")
# What the owner's character has been told, and the teammate's has not.
OWNER_ONLY += ("ZQINFORMANT", "ZQINFLOOK", "ZQINFSECRET", "ZQINFTIE", "ZQINFTHREAD", "ZQTOLDSECRET", "ZQTOLDTIE")
OWNER_ONLY += ("ZQTOLDCLUE", "ZQTOLDNOTE", "ZQTOLDTEXT", "ZQWHISPER", "ZQREPLY")
OWNER_ONLY += ("ZQTOLDHANDOUT", "ZQTOLDCAPTION", "ZQTOLDALT")
GM_ONLY += ("ZQALIAS", "ZQPART", "ZQGOAL", "ZQNEXT", "ZQMAP", "ZQCABAL", "ZQGMREMARK")
OWNER_ONLY += ("ZQTOLDALIAS", "ZQTOLDPART", "ZQTOLDMAP", "ZQREMARK", "ZQTOLDSTATUS")
GM_ONLY += ("ZQHANDOUT", "ZQCLUE", "ZQHALFKNOWN")
GM_ONLY += ("ZQSCENE", "ZQSCENENOTES", "ZQCAPTION", "ZQSTAGED", "ZQSTAGENOTES", "ZQJOTTED")
GM_ONLY += ("ZQPASSAGE", "ZQOLDPASSAGE", "ZQEMBEDDED", "ZQFOLDER")
GM_ONLY += ("ZQBROUGHT", "ZQVAULT")
OWNER_ONLY += ("ZQTOLDPASSAGE",)
CLUES = "[[Anna Forth]] [[Mister Grey]] [[Heist]]\n\n- [ ] Ask around"
GM_ONLY += ("ZQCASE", "ZQCASEGOAL", "ZQCASELEAD", "ZQFACT", "ZQUNFOUND")
OWNER_ONLY += ("ZQTOLDCASE", "ZQTOLDLEAD", "ZQTHEORY", "ZQQUESTION", "ZQANSWER", "ZQALOUD")
KULT_OWNER_ONLY = ("ZQDARK", "ZQDARKTEXT", "ZQFLAW", "ZQFLAWTEXT", "ZQFLAWROLL")
# Only a running server delivers, and those in tests have a stand-in for Discord.
WEBHOOK = "https://discord.com/api/webhooks/100000000000000000/ZQWEBHOOK-never-shown-again"


class Brew(Action):
    """Stores prep with no word to the table, which an upload would have."""

    pack: dict

    def apply(self, change):
        pack = loading.validate({"game": change.campaign.game, **self.pack})
        for section in self.pack:
            homebrew.store(change, section, getattr(pack, section)[0])
        change.log("Prep is written.", audience="gm")


class World:
    """`ids` holds what an address or a body may name, under the names that the tables of calls use."""

    def __init__(self, game):
        self.game, self.gm = game, cast.gm(game)
        campaign = self.campaign = self.gm.campaign
        self.co_gm = cast.co_gm(campaign)
        self.owner, self.teammate = cast.owner(campaign), cast.teammate(campaign)
        self.revoked = SeatFactory(campaign=campaign, name="Rex")
        self.spectator = cast.spectator(campaign)
        self.ids = {"game": game, "campaign": campaign.id, "code": campaign.join_code, "luck": LUCK}
        self.ids |= {name: getattr(self, name).id for name in ("gm", "co_gm", "owner", "teammate", "spectator")}
        self._party()
        self._story()
        self._case()
        city.build(self)
        self._imports()

    def newest(self, model, **fields):
        return model.objects.get(campaign=self.campaign, **fields).id

    def _imports(self):
        """An upload that waits in its preview, and one that belongs to some other browser."""
        summary = {"format": "A Markdown note", "name": "", "skipped": [], "may_be_list": True}
        ready = {"state": "ready", "holds": "notes", "size": 8, "received": 8, "summary": summary}
        job = ImportJobFactory(campaign=self.campaign, seat=self.gm, **ready)
        UploadPieceFactory(job=job, data=b"Somebody")
        PreviewLineFactory(job=job)
        self.ids |= {"import": job.id, "stray_import": ImportJobFactory(**ready).id}

    def _party(self):
        gm, owner, ids, umf = self.gm, self.owner, self.ids, self.game == "umf"
        brew_luck(gm, stat="wis" if umf else "soul")
        build = {"gear": ["field-kit", "pistol"]} if umf else {"archetype": "detective"}
        hero = ids["hero"] = make(owner, **build)
        ids["ally"] = make(self.teammate, name="Ally West", **build)
        do(gm, "set_portrait", subject=ids["ally"], image=picture())
        ids["concept"] = next(iter(library.catalogue(self.game).concepts))
        spare = NewSpare(outline=Outline(name="Ready Teddy"), build=FromConcept(concept=ids["concept"]))
        ids["spare"] = perform(gm, spare).subject_id
        do(gm, "schedule_session", at="2990-10-08T19:00:00-05:00", weeks=1, zone="America/Chicago")
        do(gm, "start_session")
        act(gm, hero, "take_move", move=LUCK, free=True)
        act(owner, hero, "xp", amount=12)
        act(owner, hero, "write_gear", name="Flare gun", max_ammo=2)
        act(owner, hero, "add_line", list="talents", text="Parkour")
        act(owner, hero, "write_spell", name="Light")
        act(owner, hero, "ongoing", amount=1)
        if umf:
            ids["blow"] = act(owner, hero, "roll", move="Hack and Slash", faces=[5, 5]).id
        else:
            act(owner, hero, "wound", severity="serious", text="A cut")
            act(owner, hero, "relation", name="Sam", strength=1)
            act(owner, hero, "dramatic_hook", text="Go back to the house")
            act(owner, hero, "write_trait", kind="advantage", name="Sixth Sense", attribute="soul")
        ids["roll"] = act(owner, hero, "roll", move=LUCK, faces=[6, 6] if umf else [10, 10]).id
        ids.setdefault("blow", ids["roll"])
        sheet = member(gm, hero).sheet
        for name in ("gear", "lines", "own_spells", "boons", "wounds", "relations", "hooks"):
            ids[name] = [*getattr(sheet.state, name, "-")][-1]
        ids["trait"] = next((key for key in sheet.moves if "advantage/" in key), "-")
        ids["step"] = next((node.key for move in sheet.all_moves for node in steps.buttons(sheet, move)), "-")
        ids["playbook"] = sheet.playbook.id
        ids["basic"] = next(move.id for move in sheet.all_moves if move.roll and move.id.startswith(self.game))

    def _story(self):
        gm, owner, ids, hero = self.gm, self.owner, self.ids, self.ids["hero"]
        npc = ids["npc"] = add(gm, "Anna Forth", look="Never takes off her coat.", revealed=True).id
        ids["threat"] = "umf/threats/deckhand" if self.game == "umf" else "kult/threats/night-orderly"
        ids["place"] = add(gm, "The Pier", kind="place", revealed=True).id
        ids["staged"] = do(gm, "add_scene", place=ids["place"], caption="Ten to three", cast=[npc]).data["scene"]
        do(gm, "stage_scene", scene=ids["staged"])
        ids["group"] = do(gm, "add_foes", threat=ids["threat"], count=3).data["foes"]
        for subject in (npc, hero):
            do(gm, "set_portrait", subject=subject, image=picture())
        ids["picture"] = give_picture(gm, Subject.objects.get(pk=ids["place"]))
        ids["cover"] = give_picture(gm, self.campaign)
        do(gm, "add_relation", source=npc, text="owes", target=hero, secret=False)
        ids["tie"] = self.newest(Relation)
        do(owner, "add_wish", character=hero, kind="desire", text="Make rent")
        ids["desire"] = self.newest(Thread)
        do(owner, "entangle", character=hero, about=npc, text="She knows what I did.")
        ids["thread"] = do(owner, "add_thread", text="The gold box").data["thread"]
        ids["spent"] = do(gm, "add_thread", text="The stolen van").data["thread"]
        do(gm, "use_up_thread", thread=ids["spent"])
        do(owner, "write_sheet_note", character=hero, text="Cold to the touch.")
        # Links to names that are about to be secrets must not start to look different.
        clues = do(owner, "add_note", title="Clues", text="Nothing yet.", folder="Case", shared=True)
        ids["note"] = clues.data["note"]
        ids["entry"] = do(owner, "edit_note", note=ids["note"], text=CLUES).id
        ids["version"] = self.newest(NoteVersion)
        do(owner, "add_limit", kind="veil", text="Spiders")
        ids["limit"] = self.newest(Limit)
        ids["handout"] = add_handout(gm, "Tunnel plan", text="Found in the van.").id
        do(gm, "reveal", id=ids["handout"], to="all")
        ids["clue"] = do(gm, "add_clue", text="There was frost inside the case.").data["thing"]
        ids["card"] = do(gm, "reveal", id=ids["clue"], to="all").id

    def _case(self):
        gm, owner, ids = self.gm, self.owner, self.ids
        case = ids["case"] = do(owner, "open_case", title="The gold box", goal="Find it").data["thing"]
        ids["lead"] = do(owner, "add_lead", case=case, text="Ask at the pier").data["lead"]
        for name in ("npc", "hero", "clue", "handout"):
            do(gm, "pin_to_case", case=case, id=ids[name])
        ids["npc_card"] = self.newest(CaseCard, subject=ids["npc"])
        ids["clue_card"] = self.newest(CaseCard, clue=ids["clue"])
        theory = do(owner, "connect_cards", source=ids["npc_card"], target=ids["clue_card"], text="She took it")
        ids["theory"] = theory.data["connection"]

    def _case_secrets(self):
        gm, owner, ids = self.gm, self.owner, self.ids
        ids["gm_case"] = do(gm, "open_case", title="ZQCASE", goal="ZQCASEGOAL").data["thing"]
        ids["gm_lead"] = do(gm, "add_lead", case=ids["gm_case"], text="ZQCASELEAD").data["lead"]
        do(gm, "pin_to_case", case=ids["gm_case"], id=ids["clue"])
        do(gm, "write_case_clue", case=ids["case"], text="ZQUNFOUND")
        do(gm, "pin_to_case", case=ids["case"], id=ids["hidden"])
        fact = do(gm, "connect_cards", source=ids["clue_card"], target=ids["npc_card"], text="ZQFACT")
        ids["fact"], told = fact.data["connection"], self.newest(CaseCard, clue=ids["told_clue"])
        do(owner, "connect_cards", source=told, target=ids["npc_card"], text="ZQTHEORY")
        do(owner, "move_card", case=ids["case"], card=told, x=600, y=0)
        ids["told_case"] = do(gm, "open_case", title="ZQTOLDCASE").data["thing"]
        do(gm, "reveal", id=ids["told_case"], to=[ids["hero"]])
        do(owner, "add_lead", case=ids["told_case"], text="ZQTOLDLEAD")
        roll = Entry.objects.get(pk=ids["secret_roll"])
        for name, text in (("question", "ZQQUESTION"), ("heard", "ZQALOUD"), ("answered", "ZQQUESTION too")):
            ids[name] = QuestionFactory(campaign=self.campaign, entry=roll, text=text).id
        do(gm, "answer_aloud", question=ids["heard"])
        do(gm, "answer_question", question=ids["answered"], text="ZQANSWER")

    def plant(self):
        """Nothing here may change what a teammate or a spectator is shown."""
        self._hidden_people()
        self._hidden_foes()
        self._plans()
        self._confidences()
        self._told()
        self._scenes()
        self._case_secrets()
        city.plant(self)
        self._passages()
        store(self.gm, Item("key", "page", "ZQBROUGHT", "[[Anna Forth]] met [[Hero North]].", folder="ZQVAULT"))
        return self

    def _hidden_people(self):
        gm, ids = self.gm, self.ids
        card = {"role": "ZQROLE", "impulse": "ZQIMPULSE", "moves": "ZQMOVES", "status": "ZQSTATUS", "tags": "ZQTAG"}
        card |= {"notes": "ZQNOTES", "hp": {"max": 12}, "armor": 2, "damage": "d6", "in_scene": True}
        do(gm, "edit_person", subject=ids["npc"], **card)
        hidden = ids["hidden"] = add(gm, "ZQNAME", look="ZQLOOK", secrets=["ZQREADY"], **card).id
        do(gm, "edit_secret", secret=self.newest(Secret), revealed=True)
        do(gm, "set_portrait", subject=hidden, image=picture())
        give_picture(gm, Subject.objects.get(pk=hidden))
        add(gm, "ZQPLACE", kind="place")
        add(gm, "Mister Grey", kind="faction")
        do(gm, "add_secret", subject=ids["npc"], text="ZQUNTOLD")
        ids["secret"] = self.newest(Secret, text="ZQUNTOLD")
        do(gm, "add_secret", subject=ids["hero"], text="ZQUNTOLD")
        do(gm, "add_relation", source=ids["npc"], text="ZQSECRETTIE", target=ids["hero"])
        do(gm, "add_relation", source=ids["npc"], text="ZQHIDDENTIE", target=hidden, secret=False)
        ids["secret_tie"] = self.newest(Relation, text="ZQSECRETTIE")
        do(gm, "harm_person", subject=ids["npc"], amount=5)
        do(gm, "delete_person", subject=add(gm, "ZQDELETED").id)
        do(gm, "add_secret", subject=ids["npc"], text="ZQGONESECRET")
        do(gm, "delete_secret", secret=self.newest(Secret, text="ZQGONESECRET"))
        do(gm, "add_relation", source=ids["npc"], text="ZQGONETIE", target=ids["hero"])
        do(gm, "delete_relation", relation=self.newest(Relation, text="ZQGONETIE"))

    def _hidden_foes(self):
        gm, ids = self.gm, self.ids
        ids["own_threat"] = do(gm, "save_threat", name="ZQTHREAT", hp=4, damage="2").data["threat"]
        ids["hidden_group"] = do(gm, "add_foes", threat=ids["own_threat"], count=2, hidden=True).data["foes"]
        do(gm, "harm_foe", group=ids["hidden_group"], member=2, amount=9)
        do(gm, "edit_foes", group=ids["group"], look="ZQFOELOOK", moves="ZQFOEMOVES")
        do(gm, "harm_foe", group=ids["group"], member=1, amount=1)

    def _plans(self):
        gm, ids = self.gm, self.ids
        ids["gm_thread"] = do(gm, "add_thread", text="ZQGMTHREAD", secret=True, about=ids["hero"]).data["thread"]
        do(gm, "use_thread", thread=ids["gm_thread"])
        do(gm, "add_thread", text="ZQABOUT", about=ids["hidden"])
        do(gm, "add_mission", name="ZQMISSION", steps=2)
        mission = ids["mission"] = self.newest(Mission)
        do(gm, "edit_mission", mission=mission, summary="ZQSUMMARY", text="ZQPLAN")
        do(gm, "add_beat", mission=mission, kind="danger", text="ZQBEAT")
        ids["beat"] = self.newest(Beat, text="ZQBEAT")
        do(gm, "tick_beat", beat=self.newest(Beat, position=0))
        do(gm, "add_role", mission=mission, name="Anna Forth")
        ids["role"] = self.newest(Role)
        do(gm, "add_mission", name="ZQCLOCK", kind="countdown", steps=3)
        do(gm, "add_mission", name="Heist")
        ids["prep"] = do(gm, "add_note", title="ZQPREP", text="ZQPREPTEXT [[Anna Forth]] [[Clues]]").data["note"]
        do(gm, "write_session", session=1, title="ZQWRITEUP", text="[[Hero North]]")
        ids["todo"] = TodoFactory(campaign=self.campaign, kind="talent", text="ZQOWED", subject_id=ids["hero"]).id
        ids["gm_dice"] = do(gm, "roll_in_secret", dice="d977").id
        do(gm, "undo", entry=do(gm, "roll_in_secret", dice="d977").id)
        ids["claim"] = ask_for(self.campaign, ids["ally"], "ZQCLAIM", "0" * 64, "A browser").id
        seating.issue(gm, label="ZQGMKEY")
        do(gm, "connect_discord", address=WEBHOOK)
        prep = {
            "missions": [{"id": "homebrew/job", "name": "ZQBREWED"}],
            "tables": [{"id": "homebrew/omens", "name": "ZQTABLE", "rows": ["Crows", "Fog"]}],
            "frames": [{"id": "homebrew/premise", "name": "ZQFRAME"}],
        }
        ids["brewed"], ids["table"] = "homebrew/job", "homebrew/omens"
        perform(gm, Brew(pack=prep))

    def _told(self):
        gm, owner, ids, hero = self.gm, self.owner, self.ids, self.ids["hero"]
        informant = ids["informant"] = add(gm, "ZQINFORMANT", look="ZQINFLOOK", secrets=["ZQINFSECRET"]).id
        do(gm, "set_portrait", subject=informant, image=picture())
        do(gm, "reveal", id=self.newest(Secret, text="ZQINFSECRET"), to="all")
        do(gm, "add_relation", source=informant, text="ZQINFTIE", target=ids["npc"], secret=False)
        do(gm, "add_secret", subject=ids["npc"], text="ZQTOLDSECRET")
        do(gm, "add_relation", source=ids["npc"], text="ZQTOLDTIE", target=ids["place"])
        ids["gm_handout"] = add_handout(gm, "ZQHANDOUT", pages=0).id
        told = add_handout(gm, "ZQTOLDHANDOUT", pages=2, text="ZQTOLDCAPTION", description="ZQTOLDALT")
        ids["told_handout"], ids["told_page"], ids["page_picture"] = told.id, told.pages[1].id, told.pages[1].picture_id
        do(gm, "reveal", id=told.id, to=[hero])
        ids["gm_clue"] = do(gm, "add_clue", text="ZQCLUE").data["thing"]
        ids["told_clue"] = do(gm, "add_clue", text="ZQTOLDCLUE").data["thing"]
        ids["told_note"] = do(gm, "add_note", title="ZQTOLDNOTE", text="ZQTOLDTEXT [[Anna Forth]]").data["note"]
        facts = self.newest(Secret, text="ZQTOLDSECRET"), self.newest(Relation, text="ZQTOLDTIE")
        for pk in (ids["told_clue"], informant, ids["told_note"], *facts):
            ids["told"] = do(gm, "reveal", id=pk, to=[hero]).id
        do(gm, "edit_person", subject=informant, in_scene=True)
        do(owner, "close_card", entry=ids["told"])
        do(owner, "add_thread", text="ZQINFTHREAD", about=informant)
        # The teammate's character knows this tie and one of its ends. The owner's knows both ends, and not the tie.
        do(gm, "add_relation", source=informant, text="ZQHALFKNOWN", target=ids["npc"])
        do(gm, "reveal", id=self.newest(Relation, text="ZQHALFKNOWN"), to=[ids["ally"]])
        ids["whisper"] = do(gm, "whisper", text="ZQWHISPER", to=[hero]).id
        do(owner, "whisper", text="ZQREPLY", to="gm")

    def _scenes(self):
        gm, ids = self.gm, self.ids
        prep = {"notes": "ZQSCENENOTES", "caption": "ZQCAPTION", "place_name": "ZQPLACE", "cast": [ids["hidden"]]}
        ids["scene"] = do(gm, "add_scene", name="ZQSCENE", **prep).data["scene"]
        ids["scene_link"] = self.newest(SceneLink, scene=ids["scene"])
        do(gm, "edit_scene", scene=ids["staged"], name="ZQSTAGED", notes="ZQSTAGENOTES", clues=[ids["gm_clue"]])
        for pk in (ids["hidden"], ids["informant"]):
            do(gm, "add_to_scene", scene=ids["staged"], id=pk)
        do(gm, "add_beat", mission=ids["mission"], kind="scene", text="ZQSCENE")
        ids["scene_line"] = self.newest(Beat, kind="scene")
        do(gm, "write_scratchpad", text="ZQJOTTED")

    def _passages(self):
        gm, ids = self.gm, self.ids
        ids["attached"] = take_picture(picture(), None).id
        name = perform(gm, AddAttachment(filename="ZQEMBEDDED.png", picture=ids["attached"])).detail
        ids["attachment"] = self.newest(Attachment)
        for words in ("ZQOLDPASSAGE", f"ZQPASSAGE [[Anna Forth]] [[Hero North]] [[Session 1]] ![[{name}]]"):
            text = CLUES.replace("\n\n", f"\n\n> [!secret]\n> {words}\n\n") + "\n\n> [!secret]\n> ZQTOLDPASSAGE"
            do(gm, "edit_note", note=ids["note"], text=text)
        ids["passage"] = self.newest(Passage, text__contains="ZQPASSAGE")
        do(gm, "reveal", id=self.newest(Passage, text__contains="ZQTOLD"), to=[ids["hero"]])
        do(gm, "add_note", title="Heist", folder="Case/ZQFOLDER")
        do(gm, "add_note", title="ZQPREP", folder="Case")

    def _confidences(self):
        owner, ids, hero = self.owner, self.ids, self.ids["hero"]
        do(owner, "write_sheet_note", character=hero, text="ZQDIARY", private=True)
        ids["private"] = do(owner, "add_note", title="ZQPRIVATE", text="ZQPRIVATETEXT [[Clues]]").data["note"]
        ids["own_thread"] = do(owner, "add_thread", text="ZQOWNTHREAD", secret=True).data["thread"]
        do(owner, "delete_note", note=do(owner, "add_note", title="ZQOWNGONE").data["note"])
        seating.issue(owner, label="ZQOWNKEY")
        ids["key"] = self.newest(Credential, label="ZQOWNKEY")
        # A secret roll's hold or XP shows on the sheet, as the rules have it. This one gives neither.
        faces = [3, 3] if self.game == "umf" else [6, 6]
        ids["secret_roll"] = act(owner, hero, "roll", move=LUCK, secret=True, faces=faces).id
        ids["dark"], ids["flaw"], ids["pool"] = "-", "-", "luck"
        if self.game == "kult":
            act(owner, hero, "dark_secret", name="ZQDARK", text="ZQDARKTEXT")
            flaw = {"name": "ZQFLAW", "text": "ZQFLAWTEXT", "rolls": True, "miss": "ZQFLAWROLL", "miss_tokens": 3}
            act(owner, hero, "write_trait", kind="disadvantage", **flaw)
            state = member(owner, hero).state
            ids["dark"], ids["flaw"] = next(iter(state.secrets)), next(key for key in state.moves if "disadv" in key)
            ids["pool"] = ids["flaw"].replace("/", "-")
            ids["secret_roll"] = act(owner, hero, "roll", move=ids["flaw"], faces=[1, 2]).id

    @property
    def owners_markers(self):
        return (*OWNER_ONLY, *(KULT_OWNER_ONLY if self.game == "kult" else ()))
