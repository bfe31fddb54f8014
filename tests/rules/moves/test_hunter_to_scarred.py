"""The Hunter, Lucky, Mage, Oracle, Psychic and Scarred paths."""

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, modifier, pc, roll
from tests.rules.moves.verbs import ANY, DEFY, after, ally_of, band, each_result, player, rolled, row, struck, used
from tests.support.playtest import move_id

NEW_SCAR = "major-scars+1 scars-earned+1 new-scars+2"

test_each_result = each_result(
    row("Well-Prepared", "wis"),
    row("Friends in Low Places", "cha"),
    row("Exploit Weakness", ANY, "deals+5"),
    row("Thief of Fate", "wis", "fate+1", "fate+1 gm:fate+1"),
    row("Shape Magic", "int"),
    row("Sourced Magic", "int", "mana+4", "mana+4", answer={"number": 4}),
    row("Counterspell", "int"),
    row("Prophecy", "wis"),
    row("Uncontrollable Visions", "wis"),
    row("Trouble Magnet", "", "trouble+1", "trouble+1 gm:trouble+1", "trouble+1 gm:trouble+3"),
    row("Where I'm Needed", "wis", "where-im-needed+3", "where-im-needed+2", "gm:where-im-needed+1"),
    row("Push", "cha"),
    row("Telepathy", "wis int"),
    row("Object Reading", "wis"),
    row("Identify", ANY, "identify+3", "identify+1"),
    row("Scar Collector", "con", "minor-scars+1", "minor-scars+1 dazed+1"),
    row("Major Scarring", "con", NEW_SCAR, f"{NEW_SCAR} dazed+1"),
)


@pytest.mark.parametrize(("pick", "xp"), [("announce", "xp+1"), ("own up", "xp+1"), ("Neither", "")])
def test_hunter_marks_xp_for_bluffing_or_paying(pick, xp):
    assert used(player("Hunter"), "Name the creature", "new to you", pick) == xp


def test_exploit_weakness_deals_damage_on_a_7_to_9_only_if_that_is_picked():
    hero = player("Exploit Weakness")
    found = [rolled(hero, "Exploit Weakness", WEAK, pick, stat="int") for pick in ("Deal your", "Force it")]
    assert found == ["deals+4", ""]


def test_lucky_costs_a_debility_each_time():
    hero = player("Lucky")
    found = [rolled(hero, "Volley", MISS, on=["Luck saves"], mark=name) for name in ("dazed", "miserable")]
    assert found == ["dazed+1 deals+3", "miserable+1 deals+3"]


def test_thief_of_fate_feeds_the_gm_even_at_its_cap():
    hero = player("Thief of Fate", hold={"fate": 3})
    assert [rolled(hero, "Thief of Fate", WEAK) for _ in range(2)] == ["gm:fate+1"] * 2
    assert (rolled(hero, "Shop", WEAK, on=["drops"]), band(hero)) == ("fate-1 xp+1", "miss")


@pytest.mark.parametrize(("number", "steps"), [(0, 1), (1, -1)])
def test_thief_of_fate_shifts_anothers_roll_one_step_from_either_side(number, steps):
    hero = player("Thief of Fate", hold={"fate": 1})
    hero.act("hold", id="fate", amount=1, gm=True)
    for side, by in (("pool", steps), ("gm", -steps)):
        shift = hero.act("use", step=f"{side}:fate:{number}", answers={f"{side}:fate:{number}~who": "ally"}, as_gm=True)
        assert (shift.shift.target, shift.shift.change.steps) == ("ally", by)
    assert (hero.held("Fate"), hero.held("Fate", gm=True)) == (0, 0)


def test_fated_spares_other_harm_once_a_session():
    hero = player("Fated", gear=["trenchcoat"])
    assert used(hero, "Gear spares you", discard=hero.sheet.gear[-1][0]) == "fated-1 gear-1"
    assert after(hero, "session_start") == "fated+1"
    assert used(hero, "An ally suffers") == "fated-1"
    hero.act("hold", id="fated", amount=1)
    assert struck(hero, 4, "gear takes it", answer={"discard": "npc"}) == "fated-1"


def test_burning_the_candle_is_1_for_each_d8_which_armor_does_not_stop():
    hero = player("Burning the Candle", gear=["trenchcoat"])
    assert (rolled(hero, "Shop", 8, on=["Burn HP"] * 2), band(hero)) == ("hp-16", "strong")


def test_burning_the_candle_can_fall_on_gear():
    hero = player("Burning the Candle", "Fated", gear=["trenchcoat"])
    found = rolled(hero, "Shop", 8, on=["gear takes it", "One more d8"], discard=hero.sheet.gear[-1][0])
    assert (found, hero.report.data["tray"]["total"]) == ("fated-1 gear-1", 10)


def test_share_the_luck_leaves_every_cost_with_you():
    hero = player("Share the Luck", "Fated", "Burning the Candle", gear=["trenchcoat"], hold={"fate": 1, "trouble": 1})
    assert (used(hero, "their miss"), hero.report.shift.change.becomes) == ("dazed+1", "weak")
    assert used(hero, "1 Fate") == "fate-1 ally:fate+1"
    assert used(hero, "1 Trouble") == "trouble-1 ally:trouble+1"
    assert used(hero, "candle for them") == "hp-8 ally:forward+1"
    assert used(hero, "cost of gear", discard=hero.sheet.gear[-1][0]) == "fated-1 gear-1 ally:spared-hit+1"
    after(hero, "session_start")
    assert used(hero, "another ally's cost") == "fated-1 ally:passed-hit+1"
    assert after(ally_of(hero), "fight_end") == "spared-hit-1 passed-hit-1"


def test_share_the_luck_passes_on_one_hit_and_no_more():
    hero = player(hold={"passed-hit": 1})
    assert [struck(hero, 4) for _ in range(2)] == ["passed-hit-1 unpaid+1", "hp-4"]
    assert used(hero, "Settle it") == "unpaid-1 ally:hp-4"


def test_shape_magic_casts_a_written_in_spell_on_a_10():
    hero = player("Shape Magic")
    hero.act("write_spell", name="Witchlight", level=1, ongoing=True)
    assert rolled(hero, "Shape Magic", STRONG, cast=next(iter(hero.sheet.state.own_spells))) == "spells+1"


def test_shape_magic_has_a_cost_even_on_a_10():
    hero = player("Shape Magic")
    found = [rolled(hero, "Shape Magic", STRONG, pick) for pick in ("as damage", "as a debility", "memory")]
    assert (found, hero.use("Break off").opens) == (["hp-4", "dazed+1", ""], move_id(DEFY))


def test_sourced_magic_gives_its_forward_to_two_moves_alone():
    hero = player("Sourced Magic", hold={"mana": 1})
    assert used(hero, "how the power helps") == "mana-1 forward+1"
    assert [hero.roll(move, 3, 4, stat="dex", use_forward=True).total for move in ("Volley", DEFY)] == [7, 8]


def test_magical_focus_gives_1_at_level_1_if_that_was_picked():
    hero = player("Shape Magic", "Magical Focus", choices={"Magical Focus": {"benefits": ["shaping", "negate"]}})
    assert (modifier(hero, "Shape Magic"), modifier(hero, "Spout Lore")) == (2, 1)


def test_counterspell_costs_a_d4_or_nothing_to_count():
    hero = player("Counterspell")
    assert [rolled(hero, "Counterspell", WEAK, pick) for pick in ("lashes back", "sputters")] == ["hp-4", ""]


@pytest.mark.parametrize("move", ["Prophecy", "Uncontrollable Visions", "Object Reading"])
def test_a_vision_can_cost_a_debility(move):
    assert rolled(player(move), move, WEAK, "debility") == "dazed+1"


def test_trouble_magnet_clears_both_sides_at_each_roll():
    hero = player("Trouble Magnet", hold={"trouble": 2})
    found = [rolled(hero, "Trouble Magnet", total) for total in (MISS, MISS, STRONG)]
    assert found == ["trouble-1 gm:trouble+3 xp+1", "xp+1", "gm:trouble-3"]


@pytest.mark.parametrize("total", [STRONG, WEAK])
def test_doomsayer_binds_the_gm_on_any_hit(total):
    assert rolled(player("Prophecy", "Doomsayer"), "Prophecy", total, "their doom", on=["stirs you"]) == "todo+1"


def test_where_im_needed_holds_nothing_after_a_miss():
    hero = player("Where I'm Needed", hold={"where-im-needed": 2})
    assert rolled(hero, "Where I'm Needed", MISS) == "where-im-needed-2 gm:where-im-needed+1 xp+1"


def test_push_piles_up_its_penalty_until_you_sleep():
    hero = player("Push")
    assert rolled(hero, "Push", WEAK, "debility", "−1") == "dazed+1 ongoing-1"
    assert (rolled(hero, "Push", STRONG, "−1"), after(hero, "waking")) == ("ongoing-1", "ongoing+2")


@pytest.mark.parametrize(("move", "stat"), [("Telepathy", "int"), ("Shapeshift", "con")])
def test_a_stat_that_was_never_chosen_is_one_of_the_books_two(move, stat):
    hero = pc(move, scores={"str": 18, "con": 13, "int": 13, "wis": 9})
    roll(hero, move, STRONG, stat="str")
    assert [hero.roll(move, 3, 4).stat, *(one.stat for one in hero.preview(move).stats)] == [stat, stat]


def test_scar_collector_returns_from_death_by_the_gms_word():
    assert rolled(player("Scar Collector"), "Last Breath", WEAK, "Return as what") == "todo+1"


@pytest.mark.parametrize("move", ["Map of Pain", "What Doesn't Kill Me"])
def test_one_more_use_reaches_scars_earned_in_play_that_very_day(move):
    hero = player("Scar Collector", "Major Scarring", level=6)
    rolled(hero, "Major Scarring", STRONG)
    hero.act("take_move", move=move)
    assert (hero.held("First major scar"), hero.held("Uses of new scars")) == (3, 3)


@pytest.mark.parametrize("move", ["Major Scarring", "Map of Pain"])
def test_one_more_use_reaches_the_hard_won_scar(move):
    hero = player("Scar Collector", "What Doesn't Kill Me", level=6, hold={"hard-won-scar": 1})
    hero.act("take_move", move=move)
    assert hero.held("Hard-won major scar") == 2


@pytest.mark.parametrize("move", ["Major Scarring", "Map of Pain", "What Doesn't Kill Me"])
def test_one_more_use_gives_back_none_that_was_spent(move):
    spent = dict.fromkeys(["first-scar", "off-screen-scar"], 0)
    hero = player("Scar Collector", "Off-Screen Scarring", level=6, hold=spent)
    hero.act("take_move", move=move)
    assert (hero.held("First major scar"), hero.held("Off-screen major scar")) == (1, 1)


@pytest.mark.parametrize(
    ("move", "pool"), [("Off-Screen Scarring", "off-screen-scar"), ("What Doesn't Kill Me", "hard-won-scar")]
)
def test_a_further_scar_spends_its_own_use_on_a_spell_or_a_move(move, pool):
    hero = player(move, choices={move: {"power": "spell", "spell": "umf/wizard/magic-missile"}})
    assert used(hero, "scar's spell") == f"{pool}-1 deals+8"
    hero = player(move, "Prophecy")
    assert (used(hero, "scar's move"), hero.sheet.armor) == (f"{pool}-1", 1)


def test_major_scarring_calls_on_a_new_scars_move():
    hero = player("Major Scarring")
    rolled(hero, "Major Scarring", STRONG)
    hero.act("take_move", move="Prophecy")
    assert (used(hero, "new scar's move"), hero.sheet.armor) == ("new-scars-1", 1)
