"""Who may do what: a call for every action type, the campaign's and each game's."""

from campaigns.models import Entry
from tests.guards.access.visitor import GMS, OWNER, PLAYERS, post
from tests.guards.access.world import WEBHOOK


def on_campaign(who, type, /, game="", **fields):
    return post(who, "/c/{campaign}/do", {"type": type, **fields}, game)


def on_sheet(type, /, game="", who=OWNER, **fields):
    return post(who, "/ch/{hero}/do", {"type": type, **fields}, game)


def by_gm(type, /, **fields):
    return on_campaign(GMS, type, **fields)


def dealt(world):
    return Entry.objects.get(pk=world.ids["blow"]).data["damage"]["amount"]


def by_owner(type, /, **fields):
    return on_campaign(OWNER, type, **fields)


ON_CAMPAIGN = [
    by_gm("add_mission", name="A mission"),
    by_gm("drop_in_mission", source="umf/the-revelation", game="umf"),
    by_gm("drop_in_frame", source="umf/major-crimes-unit", game="umf"),
    *(by_gm(f"{verb}_mission", mission="{mission}") for verb in ("edit", "pick", "finish", "delete")),
    by_gm("add_role", mission="{mission}", name="Somebody"),
    by_gm("edit_role", role="{role}", major=True),
    by_gm("delete_role", role="{role}"),
    by_gm("add_beat", mission="{mission}", kind="hook", text="A hook"),
    by_gm("edit_beat", beat="{beat}", text="A danger"),
    by_gm("move_beat", beat="{beat}", by=-1),
    *(by_gm(f"{verb}_beat", beat="{beat}") for verb in ("tick", "delete")),
    by_gm("add_person", name="Somebody", revealed=True, hp={"max": 4}, secrets=["A secret"]),
    by_gm("edit_person", subject="{npc}"),
    by_gm("clear_scene"),
    *(by_gm(f"{verb}_person", subject="{npc}", amount=1) for verb in ("harm", "heal")),
    by_gm("delete_person", subject="{npc}"),
    by_gm("merge_people", subject="{place}", into="{npc}"),
    by_gm("remove_portrait", subject="{npc}"),
    by_owner("remove_portrait", subject="{hero}"),
    by_gm("remove_picture", holder="subject", row="{place}"),
    by_gm("add_secret", subject="{npc}", text="A secret"),
    *(by_gm(f"{verb}_secret", secret="{secret}") for verb in ("edit", "delete")),
    by_gm("add_relation", source="{npc}", text="haunts", target="{place}"),
    *(by_gm(f"{verb}_relation", relation="{tie}") for verb in ("edit", "delete")),
    on_campaign(PLAYERS, "add_thread", text="A thread", about="{npc}"),
    by_gm("add_thread", text="A thread", about="{hidden}"),
    *(by_owner(f"{verb}_thread", thread="{thread}") for verb in ("edit", "delete")),
    *(by_gm(f"{verb}_thread", thread="{thread}") for verb in ("use", "use_up")),
    by_gm("restore_thread", thread="{spent}"),
    by_gm("edit_thread", thread="{gm_thread}", text="Another", **{"was.text": "stale"}),
    on_campaign(PLAYERS, "add_note", title="A note"),
    on_campaign(PLAYERS, "edit_note", note="{note}", text="More"),
    by_owner("edit_note", note="{note}", shared=False),
    by_owner("edit_note", note="{private}", text="More"),
    by_owner("delete_note", note="{note}"),
    by_gm("write_session", session=1, text="It rained."),
    on_campaign(PLAYERS, "catch_up"),
    by_gm("reveal", id="{hidden}", to="all"),
    by_gm("reveal", id="{npc}", to="gm"),
    by_gm("reveal", id="{told_clue}", to="all"),
    by_gm("choose_readers", id="{gm_clue}", to=["{hero}"]),
    by_gm("choose_readers", id="{informant}", ticked=["{hero}"]),
    on_campaign(frozenset({"owner"}), "tell_others", id="{told_clue}"),
    on_campaign(frozenset({"owner"}), "tell_others", id="{informant}", to=["{ally}"]),
    on_campaign(PLAYERS, "close_card", entry="{card}"),
    on_campaign(PLAYERS, "whisper", text="Psst.", to=["{hero}", "{ally}"]),
    on_campaign(PLAYERS, "whisper", text="Hello.", to="all"),
    by_gm("add_clue", text="A clue"),
    by_gm("edit_clue", clue="{told_clue}", text="Another"),
    by_gm("edit_clue", clue="{clue}", text="Another"),
    *(by_gm("delete_clue", clue=clue) for clue in ("{clue}", "{told_clue}")),
    by_gm("edit_person", subject="{informant}", name="Somebody"),
    by_gm("delete_person", subject="{informant}"),
    by_owner("undo", entry="{entry}"),
    by_gm("undo", entry="{gm_dice}"),
    by_gm("remove_limit", limit="{limit}"),
    by_gm("answer_claim", claim="{claim}", approve=True),
    by_gm("replace_link"),
    by_owner("rename_seat", seat="{owner}", name="Liv"),
    by_gm("set_role", seat="{owner}", role="gm"),
    by_gm("remove_seat", seat="{owner}"),
    by_owner("lend_sheet", subject="{hero}", seat="{teammate}"),
    by_owner("revoke_credential", credential="{key}"),
    by_owner("choose_colour", character="{hero}", colour="lime"),
    by_owner("rename_character", character="{hero}", name="Hero South"),
    by_owner("delete_character", character="{hero}"),
    by_owner("write_sheet_note", character="{hero}", text="A note"),
    by_owner("write_sheet_note", character="{hero}", text="A note", private=True),
    by_owner("add_wish", character="{hero}", kind="dread", text="Mirrors"),
    by_owner("resolve_desire", character="{hero}", thread="{desire}", done=True),
    by_owner("entangle", character="{hero}", about="{ally}", text="We go way back."),
    by_gm("entangle", character="{hero}", about="{hidden}", text="We go way back."),
    on_campaign(frozenset({"teammate"}), "assist", entry="{blow}", game="umf"),
    on_campaign(PLAYERS, "withdraw_shift", entry="{blow}", game="umf"),
    by_gm("start_session", away=["{hero}"]),
    by_gm("call_roll"),
    by_gm("count_in", character="{hero}", session=1),
    on_campaign(GMS, "deal_blow", "umf", entry="{blow}", subject="{npc}", amount=dealt),
    by_gm("keep_person", name="Someone", result="abc"),
    by_gm("keep_thread", text="A thread", secret=True, result="abc"),
    by_gm("copy_motif", beat="{beat}"),
    by_gm("end_session", answers=[True, False, True]),
    by_gm("pass_time", event="sunset"),
    by_gm("set_away", character="{hero}", away=True),
    by_gm("roll_in_secret", dice="2d6"),
    by_gm("attack", subject="{npc}", character="{hero}"),
    by_gm("finish_todo", todo="{todo}"),
    by_gm("write_talent", todo="{todo}", text="Lockpicking"),
    by_gm("rename_campaign", name="Day Shift"),
    by_gm("set_house_rule", setting="closed_paths", values=["umf/vampire"], game="umf"),
    by_gm("delete_campaign"),
    by_gm("delete_rule", section="moves", id="{luck}"),
    by_gm("connect_discord", address=WEBHOOK),
    by_gm("send_discord_test"),
    by_gm("disconnect_discord"),
    by_gm("rate_foe", subject="{npc}", area="Combat", rating=2, game="kult"),
    by_gm("pick_foe_move", subject="{npc}", move="kult/combat/shock", on=True, game="kult"),
    by_gm("write_harm_moves", subject="{npc}", text="Limps", game="kult"),
    by_gm("end_protection", subject="{npc}", move="kult/combat/cover", game="kult"),
    by_gm("make_foe_move", subject="{npc}", move="kult/combat/shock", character="{hero}", game="kult"),
]

# These have routes of their own, which are in calls.py.
ELSEWHERE = {"pause", "resume", "add_limit", "set_portrait"}

ON_SHEET = [
    *(on_sheet(type, amount=1) for type in ("xp", "forward", "ongoing")),
    on_sheet("hold", id="luck", amount=-1),
    on_sheet("end_bonus", key="{boons}"),
    on_sheet("state", id="hidden", on=True),
    on_sheet("use", step="{step}"),
    on_sheet("dismiss_card", key="none"),
    on_sheet("time", event="waking"),
    on_sheet("dice", dice="2d6+1"),
    on_sheet("session_answer", yes=True),
    on_sheet("describe", details={"eyes": "Grey"}),
    on_sheet("play_now"),
    on_sheet("add_line", list="talents", text="Juggling"),
    on_sheet("edit_line", key="{lines}", text="Climbing"),
    on_sheet("write_spell", name="Sleep"),
    on_sheet("drop_spell", key="{own_spells}"),
    on_sheet("take_gear", item="pistol"),
    on_sheet("write_gear", name="Rope"),
    on_sheet("count_gear", key="{gear}", what="ammo", amount=-1),
    *(on_sheet(f"{verb}_gear", key="{gear}") for verb in ("carry", "drop")),
    *(on_sheet(type, move="{luck}") for type in ("take_move", "choose", "drop_move", "roll")),
    on_sheet("approve_move", move="{luck}", who=GMS),
    on_sheet("playbook", playbook="{playbook}"),
    on_sheet("numbers"),
    *(on_sheet(type, amount=2, game="umf") for type in ("damage", "heal")),
    on_sheet("debility", name="dazed", marked=True, game="umf"),
    on_sheet("nudge_number", number="armor", amount=1, game="umf"),
    on_sheet("background", background="law-enforcement", game="umf"),
    on_sheet("swap_scores", first="str", second="dex", game="umf"),
    on_sheet("edge", edge="talent", talent="Juggling", game="umf"),
    on_sheet("level_up", score="str", moves=["umf/ghost/poltergeist"], game="umf"),
    on_sheet("retire", retired=True),
    *(on_sheet(type, amount=1, game="kult") for type in ("stability", "harm")),
    on_sheet("wound", severity="serious", game="kult"),
    *(on_sheet(f"{verb}_wound", key="{wounds}", game="kult") for verb in ("tend", "heal")),
    on_sheet("numb", wounds="all", game="kult"),
    on_sheet("relation", name="Kim", game="kult"),
    on_sheet("relation_scene", key="{relations}", what="hurt", game="kult"),
    on_sheet("dark_secret", name="Guilt", game="kult"),
    on_sheet("dramatic_hook", text="Open the door", game="kult"),
    on_sheet("finish_hook", key="{hooks}", game="kult"),
    on_sheet("erase", key="{dark}", game="kult"),
    on_sheet("write_trait", kind="advantage", name="Nerve", rolls=True, spends=["Stand firm"], game="kult"),
    on_sheet("take_trait", move="{trait}", game="kult"),
    on_sheet("swap_attributes", first="soul", second="reason", game="kult"),
    on_sheet("level_up", option="own", game="kult"),
    on_sheet("set_stability", value=5, game="kult"),
    on_sheet("end_ward", key="none", game="kult"),
    on_sheet("escape", key="none", game="kult"),
]

ACTION_CALLS = [*ON_CAMPAIGN, *ON_SHEET]
