"""Every class move and race move with a sum. A test is given a level 10 character who has the move that it names."""

import pytest

from rules.engine.building.move_choices import questions
from tests.rules.book.verbs import GREAT, MISS, STRONG, WEAK, comes, options, roll, said
from tests.rules.dw.verbs import (
    AID,
    BLESS,
    CURE,
    DEFEND,
    DEFY,
    DISCERN,
    FIREBALL,
    HACK,
    LORE,
    MISSILE,
    PARLEY,
    VOLLEY,
    adventurer,
    ally_of,
    bonus,
    carry,
    cast,
    castable,
    choose,
    offered,
    prepare,
    rolled,
    stats,
    struck,
    used,
    wound,
)  # fmt: skip
from tests.rules.moves.test_coverage import has_sums, moves_asked_about
from tests.support.playtest import book

PLAYED = set()
ART, SHIFT, WATCH = "dw/bard/arcane-art", "dw/druid/shapeshifter", "dw/special/take-watch"
BACKSTAB, TRAPS, ORDER = "dw/thief/backstab", "dw/thief/trap-expert", "dw/special/order-hirelings"
COMPANION, WEAPON = "dw/ranger/animal-companion", "dw/fighter/signature-weapon"


def having(*rows):
    """Each row is a move, such as "fighter/merciless" or "race/elf-fighter", and what the test expects of it."""
    rows = [(row, None) if isinstance(row, str) else row for row in rows]
    PLAYED.update(f"dw/{move}" for move, _ in rows)
    return pytest.mark.parametrize(("hero", "expected"), rows, indirect=["hero"], ids=[move for move, _ in rows])


@pytest.fixture
def hero(request):
    path, name = request.param.split("/")
    if path == "race":
        race, playbook = name.split("-")
        return adventurer(playbook, level=10, background=race)
    return adventurer(path, name, level=10)


# Moves that roll: the stat, and what a 10+, a 7–9 and a miss do with no option taken.


@having(
    ("bard/arcane-art", ("cha", "", "", "")),
    ("bard/it-goes-to-eleven", ("cha", "", "", "")),
    ("bard/metal-hurlant", ("con", "deals+10", "deals+10", "")),
    ("bard/reputation", ("cha", "", "", "")),
    ("cleric/turn-undead", ("wis", "", "", "")),
    ("druid/shapeshifter", ("wis", "dw-shape+3", "dw-shape+2", "dw-shape+1")),
    ("druid/communion-of-whispers", ("wis", "", "", "forward-1")),
    ("druid/elemental-mastery", ("wis", "", "", "")),
    ("fighter/bend-bars-lift-gates", ("str", "", "", "")),
    ("fighter/heirloom", ("cha", "", "", "")),
    ("fighter/evil-eye", ("cha", "dw-evil-eye+2", "dw-evil-eye+1", "")),
    ("fighter/through-deaths-eyes", ("wis", "", "", "ongoing-1")),
    ("paladin/lay-on-hands", ("cha", "", "", "")),
    ("paladin/i-am-the-law", ("cha", "forward+1", "", "forward-1")),
    ("ranger/hunt-and-track", ("wis", "", "", "")),
    ("ranger/called-shot", ("dex", "deals+8", "", "")),
    ("thief/trap-expert", ("dex", "dw-traps+3", "dw-traps+1", "")),
    ("thief/tricks-of-the-trade", ("dex", "", "", "")),
    ("thief/backstab", ("dex", "", "", "")),
    ("thief/connections", ("cha", "", "", "")),
    ("thief/escape-route", ("dex", "", "", "")),
)
def test_each_result(hero, expected, request):
    move, start = f"dw/{request.node.callspec.params['hero']}", hero.stored
    stat, *results = expected
    assert stats(hero, move) == {stat}
    for total, result in zip((STRONG, WEAK, MISS), results, strict=True):
        hero.stored = start
        assert rolled(hero, move, total) == result + (" xp+1" if total == MISS else "")


@having(
    ("bard/arcane-art", (1, 1)),
    ("bard/eldritch-tones", (2, 2)),
    ("bard/eldritch-chord", (2, 2)),
    ("druid/elemental-mastery", (2, 1)),
    ("fighter/bend-bars-lift-gates", (3, 2)),
    ("ranger/hunt-and-track", (1, 0)),
    ("thief/backstab", (2, 1)),
)
def test_how_many_options_a_hit_gives(hero, expected, request):
    move = ART if hero.sheet.state.playbook == "bard" else f"dw/{request.node.callspec.params['hero']}"
    assert tuple(roll(hero, move, total).outcomes[0].pick for total in (STRONG, WEAK)) == expected


# Bonuses, stats, armor and damage.


@having(
    ("fighter/seeing-red", (DISCERN, "In a fight")),
    ("wizard/fount-of-knowledge", (LORE, "Nobody else")),
    ("race/halfling-fighter", (DEFY, "Being small")),
    ("race/human-thief", (LORE, "crime")),
    ("race/human-thief", (DISCERN, "crime")),
)
def test_a_plus_one_that_depends_on_the_story(hero, expected):
    assert (bonus(hero, expected[0]), bonus(hero, *expected)) == (0, 1)


@having(
    ("fighter/interrogator", (PARLEY, "cha", "str")),
    ("ranger/familiar-prey", (LORE, "int", "wis")),
    ("ranger/hunters-prey", (LORE, "int", "wis")),
    ("wizard/logical", (DISCERN, "wis", "int")),
    ("wizard/highly-logical", (DISCERN, "wis", "int")),
    ("race/dwarf-fighter", (PARLEY, "cha", "con")),
    ("race/elf-fighter", (HACK, "str", "dex")),
)
def test_another_stat(hero, expected):
    assert stats(hero, expected[0]) == set(expected[1:])


@having(
    ("fighter/iron-hide", 1),
    ("fighter/steel-hide", 2),
    ("druid/barkskin", 1),
    ("cleric/divine-protection", 2),
    ("cleric/divine-armor", 3),
)
def test_armor(hero, expected):
    assert hero.sheet.armor == expected


@having("cleric/divine-protection", "cleric/divine-armor")
def test_a_shield_alone_ends_a_clerics_protection(hero, expected):
    carry(hero, "shield")
    assert hero.sheet.armor == 1


@having("druid/barkskin")
def test_barkskin_needs_the_ground(hero, expected):
    hero.act("state", id="dw-aloft", on=True)
    assert hero.sheet.armor == 0


@having(("thief/underdog", ("hp-5", "hp-4")), ("thief/serious-underdog", ("hp-4", "hp-3")))
def test_armor_when_outnumbered_adds_to_leather(hero, expected):
    assert (struck(hero, 6), struck(hero, 6, "outnumbered")) == expected


@having("fighter/armored", "paladin/armored")
def test_armored_ignores_clumsy_armor(hero, expected):
    wizard = hero.party.make(playbook="wizard")
    carry(hero, "plate")
    carry(wizard, "plate")
    assert (bonus(hero, DEFY, stat="int"), bonus(wizard, DEFY, stat="int")) == (0, -1)


@having(
    ("fighter/merciless", (HACK, (), 10 + 4)),
    ("fighter/bloodthirsty", (HACK, (), 10 + 8)),
    ("fighter/scent-of-blood", (VOLLEY, ["same foe"], 10 + 4)),
    ("fighter/taste-of-blood", (HACK, ["same foe"], 10 + 8)),
    ("ranger/vipers-strike", (HACK, ["each hand"], 8 + 4)),
    ("ranger/vipers-fangs", (HACK, ["each hand"], 8 + 8)),
    ("race/halfling-thief", (VOLLEY, (), 8 + 2)),
    ("race/halfling-thief", (HACK, (), 8)),
)
def test_more_damage(hero, expected):
    move, on, dealt = expected
    assert rolled(hero, move, STRONG, on=on) == f"deals+{dealt}"


@having(
    ("fighter/superior-warrior", (HACK, (), "awed")),
    ("thief/evasion", (DEFY, (), "soar clear")),
    ("ranger/hunters-prey", (LORE, ["monster"], "one question")),
    ("wizard/highly-logical", (DISCERN, ["reason"], "any at all")),
    ("paladin/divine-authority", (ORDER, (), "rise above")),
)
def test_a_12_plus(hero, expected):
    move, on, words = expected
    assert [words in said(roll(hero, move, total, on=on)) for total in (GREAT - 1, GREAT)] == [False, True]


@having(
    ("bard/unforgettable-face", ("met before", "forward+1")),
    ("bard/an-ear-for-magic", ("hear a spell", "forward+1")),
    ("cleric/orison-for-guidance", ("obeyed", "xp+1")),
    ("cleric/reaper", ("the fallen", "forward+1")),
    ("paladin/charge", ("Lead the charge", "ally:forward+1")),
    ("paladin/evidence-of-faith", ("miracle", "forward+1")),
    ("ranger/a-safer-place", ("Morning", "forward+1 ally:forward+1")),
    ("thief/poisoner", ("Brew three", "dw-doses+3")),
    ("thief/heist", ("Plan a theft", "forward+1 ally:forward+1")),
    ("wizard/know-it-all", ("Give advice", "ally:forward+1")),
    ("wizard/know-it-all", ("followed it", "xp+1")),
    ("wizard/quick-study", ("see a spell", "forward+1")),
)
def test_a_button(hero, expected):
    assert used(hero, expected[0]) == expected[1]


@having(
    *(f"bard/multiclass-{rank}" for rank in ("dabbler", "initiate", "master")),
    *("cleric/multiclass-dabbler", "fighter/multiclass-dabbler", "fighter/multiclass-initiate", "ranger/special-trick"),
)
def test_a_move_of_another_class(hero, expected):
    classes = {move.split("/")[1] for move in offered(hero)}
    assert classes == set(book("dw").playbooks) - {hero.sheet.state.playbook}


@having("druid/hunters-brother", "druid/stalkers-sister")
def test_a_rangers_move(hero, expected):
    assert offered(hero) == {move.id for move in book("dw").by_path["dw/ranger"]}


# Bard.


@having(("bard/arcane-art", 8), ("bard/healing-song", 16), ("bard/healing-chorus", 24))
def test_arcane_art_heals(hero, expected):
    ally_of(hero).act("numbers", adjustments={"max_hp": 10})
    wound(ally_of(hero), by=30)
    assert rolled(hero, ART, WEAK, "wounds close") == f"ally:hp+{expected}"


@having(("bard/arcane-art", 4), ("bard/vicious-cacophony", 8), ("bard/vicious-blast", 12))
def test_arcane_art_lends_damage_for_one_blow(hero, expected):
    rolled(hero, ART, STRONG, "next blow")
    assert rolled(ally_of(hero), HACK, WEAK) == f"deals+{10 + expected} dw-damage-forward-{expected}"


@having("bard/eldritch-chord")
def test_a_chord_doubles_one_effect(hero, expected):
    wound(ally_of(hero))
    assert rolled(hero, ART, STRONG, "wounds close", "Double it", "next help") == "ally:hp+16 ally:forward+1"


@having("bard/devious")
def test_devious_adds_a_sixth_question(hero, expected):
    assert used(hero, "Ask a question", "open to me") == ""
    with pytest.raises(AssertionError, match="not offered"):
        used(adventurer("bard"), "Ask a question", "open to me")


@having("bard/a-little-help-from-my-friends")
def test_helping_helps_you_too(hero, expected):
    assert rolled(hero, AID, WEAK, "You help", on=["helping"]) == "forward+1 ally:forward+1"


@having(("bard/duelists-parry", "hp-4 dw-parry-1"), ("bard/duelists-block", "hp-3 dw-parry-2"))
def test_a_duelist_has_armor_against_one_hit(hero, expected):
    rolled(hero, HACK, MISS)
    assert (struck(hero, 5), struck(hero, 5)) == (expected, "hp-5")


@having("bard/bamboozle", "bard/con")
def test_a_hit_on_parley_gives_forward(hero, expected):
    assert (rolled(hero, PARLEY, MISS), rolled(hero, PARLEY, WEAK)) == ("xp+1", "forward+1")


# Cleric.


@having("cleric/commune", "cleric/cast-a-spell")
def test_a_cleric_casts_what_is_granted_and_pays_until_communing(hero, expected):
    wound(ally_of(hero))
    assert castable(hero) == {"Light", "Sanctify", "Guidance"}
    prepare(hero, CURE)
    assert stats(hero, "dw/cleric/cast-a-spell") == {"wis"}
    assert cast(hero, CURE, WEAK, "draws back") == "ally:hp+8 ongoing-1"
    assert cast(hero, CURE, WEAK, "takes the spell back") == "ally:hp+8"
    assert "Cure Light Wounds" not in castable(hero)
    assert prepare(hero, CURE) == "ongoing+1"
    assert "Cure Light Wounds" in castable(hero)


@having(("cleric/cast-a-spell", -3), ("cleric/serenity", -2), ("cleric/providence", -1))
def test_three_ongoing_spells(hero, expected):
    spells = (BLESS, "dw/cleric/cause-fear", "dw/cleric/darkness")
    prepare(hero, *spells)
    for spell in spells:
        cast(hero, spell, STRONG)
    assert bonus(hero, "dw/cleric/cast-a-spell") == expected


@having(
    ("cleric/first-aid", "Cure Light Wounds"),
    ("cleric/greater-first-aid", "Cure Moderate Wounds"),
    ("race/dwarf-cleric", "Words of the Unspeaking Stone"),
    ("race/elf-wizard", "Detect Magic"),
)
def test_a_spell_becomes_a_rote_or_a_cantrip(hero, expected):
    assert expected in castable(hero) and len(castable(hero)) == 4


@having("cleric/chosen-one", "cleric/anointed", "wizard/prodigy", "wizard/master")
def test_a_spell_counts_a_level_lower(hero, expected, request):
    wizard = hero.sheet.state.playbook == "wizard"
    # A level 10 caster has 11 levels to share out, and these come to 12.
    third, ninth = (FIREBALL, "dw/wizard/alert") if wizard else ("dw/cleric/darkness", "dw/cleric/plague")
    if wizard:
        choose(hero, "dw/wizard/spellbook", spellbook=[third, ninth])
    assert prepare(hero, third, ninth) == "todo+1"
    choose(hero, f"dw/{request.node.callspec.params['hero']}", spell=third)
    assert prepare(hero, third, ninth) == ""


@having(("race/human-cleric", MISSILE), ("race/human-wizard", CURE), ("wizard/expanded-spellbook", CURE))
def test_a_spell_from_another_list(hero, expected, request):
    assert prepare(hero, expected) == "todo+1"
    choose(hero, f"dw/{request.node.callspec.params['hero']}", spell=expected)
    assert prepare(hero, expected) == ""


@having(
    ("cleric/invigorate", ("ally:hp+8 ally:dw-damage-forward+2", "hp+8 dw-damage-forward+2")),
    ("cleric/devoted-healer", ("ally:hp+18", "hp+8")),
)
def test_a_clerics_healing(hero, expected):
    wound(hero, ally_of(hero))
    prepare(hero, CURE)
    assert (cast(hero, CURE, STRONG), cast(hero, CURE, STRONG, target=hero.id)) == expected


@having("cleric/the-scales-of-life-and-death")
def test_the_scales_help_only_a_last_breath(hero, expected):
    used(hero, "Stand by the dying")
    assert bonus(ally_of(hero), "dw/special/last-breath", "+1 forward") == 1
    assert not [one for one in ally_of(hero).preview(DEFY).toggles if one.kind == "forward"]


@having(("cleric/divine-intervention", 1), ("cleric/divine-invincibility", 2))
def test_communing_sets_hold_that_negates_damage(hero, expected):
    assert (prepare(hero), prepare(hero)) == (f"dw-intervention+{expected}", "")
    assert struck(hero, 9, "god steps in") == "dw-intervention-1"
    prepare(hero)
    used(hero, "hit on an ally")
    assert (struck(ally_of(hero), 9), struck(ally_of(hero), 9)) == ("dw-spared-1", "hp-9")


@having("cleric/penitent")
def test_penitent(hero, expected):
    assert struck(hero, 2, "Welcome the pain") == "hp-6 forward+1"


@having("cleric/martyr")
def test_a_martyrs_next_spell_heals_or_harms_by_their_level_more(hero, expected):
    wound(ally_of(hero))
    prepare(hero, CURE, "dw/cleric/harm")
    assert struck(hero, 1, "Welcome the pain") == "hp-5 forward+1 dw-martyr+1"
    assert cast(hero, CURE, STRONG) == "ally:hp+18 dw-martyr-1"
    struck(hero, 1, "Welcome the pain")
    assert cast(hero, "dw/cleric/harm", STRONG) == "deals+26 hp-6 dw-martyr-1"


@having("cleric/empower", "cleric/greater-empower")
def test_empower_doubles_for_a_price(hero, expected):
    wound(ally_of(hero))
    prepare(hero, CURE)
    assert cast(hero, CURE, STRONG, "effects are doubled", "draws back") == "ally:hp+16 ongoing-1"


# Druid.


@having("druid/by-nature-sustained")
def test_a_druid_camps_without_a_ration(hero, expected):
    carry(hero, "dungeon-rations")
    assert (used(hero, "Eat and sleep"), used(ally_of(hero), "Eat and sleep")) == ("", "uses-1")


@having("race/halfling-druid")
def test_a_halfling_sings_in_camp(hero, expected):
    wound(hero, ally_of(hero), by=10)
    assert used(hero, "Sing in camp") == "hp+6 ally:hp+6"


@having(("druid/red-of-tooth-and-claw", 8), ("druid/blood-and-thunder", 10))
def test_a_dangerous_shape_has_a_bigger_die(hero, expected):
    rolled(hero, SHIFT, STRONG)
    assert (rolled(hero, HACK, WEAK), rolled(hero, HACK, WEAK, on=["dangerous"])) == ("deals+6", f"deals+{expected}")


@having("druid/shed")
def test_shed(hero, expected):
    rolled(hero, SHIFT, STRONG)
    assert struck(hero, 9, "Shed your shape") == "dw-shape-3"


@having("druid/formcrafter")
def test_formcrafter_counts_only_while_shifted(hero, expected):
    choose(hero, "dw/druid/formcrafter", better="str", worse="cha")
    assert bonus(hero, DEFY, stat="str") == 0
    rolled(hero, SHIFT, STRONG)
    assert [bonus(hero, DEFY, stat=stat) for stat in ("str", "cha", "wis")] == [1, -1, 0]


@having("druid/balance")
def test_balance(hero, expected):
    wound(ally_of(hero))
    assert [rolled(hero, HACK, WEAK) for _ in range(2)] == ["deals+6 dw-balance+1"] * 2
    assert used(hero, "Heal with a touch", number=2) == "dw-balance-2 ally:hp+8"


@having("druid/embracing-no-form")
def test_embracing_no_form(hero, expected):
    assert rolled(hero, SHIFT, WEAK) == "dw-shape+6"


@having("druid/doppelgangers-dance")
def test_a_hidden_tell_costs_1_until_you_change_back(hero, expected):
    rolled(hero, SHIFT, STRONG)
    hero.act("state", id="dw-tell-hidden", on=True)
    assert bonus(hero, DEFY) == -1
    used(hero, "Change back")
    assert bonus(hero, DEFY) == 0


@having("druid/formshaper")
def test_formshaper_gives_armor_or_damage(hero, expected):
    rolled(hero, SHIFT, STRONG, "thick hide")
    assert (hero.sheet.armor, rolled(hero, HACK, WEAK)) == (1, "deals+6")
    rolled(hero, SHIFT, STRONG, "Long claws")
    assert (hero.sheet.armor, rolled(hero, HACK, WEAK)) == (0, "deals+10")


# Fighter.


@pytest.mark.parametrize(
    ("enhancements", "numbers"),
    [
        (["hooks", "serrated"], (2, 0, 3, {"close"})),
        (["sharp", "well-crafted"], (0, 2, 1, {"close"})),
        (["weighted", "huge"], (0, 0, 2, {"close", "precise", "messy", "forceful"})),
    ],
)
@having("fighter/signature-weapon")
def test_a_signature_weapon(hero, expected, enhancements, numbers):
    choose(hero, WEAPON, base="axe", range="close", enhancements=enhancements)
    [(_, axe)] = hero.sheet.natural_weapons
    assert (axe.damage, axe.piercing, axe.weight, set(axe.tags)) == numbers
    assert hero.sheet.load == 1 + axe.weight


@having(
    ("fighter/signature-weapon", (WEAPON, "enhancements", 2)),
    ("fighter/improved-weapon", (WEAPON, "enhancements", 3)),
    ("paladin/quest", ("dw/paladin/quest", "boons", 2)),
    ("paladin/perfect-knight", ("dw/paladin/quest", "boons", 3)),
    ("wizard/spellbook", ("dw/wizard/spellbook", "spellbook", 3 + 9)),
)
def test_how_many_to_choose(hero, expected):
    move, choice, count = expected
    assert {one.id: wanted for one, wanted in hero.sheet.choices(hero.sheet.rules.moves[move])}[choice] == count


@having(("fighter/armor-mastery", ""), ("fighter/armored-perfection", "forward+1"))
def test_armor_soaks_a_hit_until_it_is_ruined(hero, expected):
    carry(hero, "scale-mail")
    assert (struck(hero, 9, "soak"), hero.sheet.armor) == (expected, 1)
    assert (struck(hero, 9, "soak"), hero.sheet.armor) == (f"gear-1 {expected}", 0)


@having("fighter/blacksmith")
def test_blacksmith_destroys_the_weapon(hero, expected):
    carry(hero, "rapier")
    assert used(hero, "Melt a weapon", discard=hero.sheet.gear[-1][0]) == "gear-1 dw-grafts+1"


@having("race/human-fighter")
def test_a_human_rerolls_once_a_battle(hero, expected):
    assert used(hero, "Reroll your damage") == "dw-reroll-1 deals+10"
    assert not [words for words in hero.steps().values() if "eroll" in words]
    comes(hero, "fight_end")
    assert hero.held("Damage reroll") == 1


# Paladin.


@having(("paladin/lay-on-hands", 8), ("paladin/hospitaller", 16), ("paladin/perfect-hospitaller", 22))
def test_laying_on_hands_heals_and_on_a_7_to_9_hurts_as_much(hero, expected):
    wound(ally_of(hero), by=22)
    assert rolled(hero, "dw/paladin/lay-on-hands", STRONG, "Heal their") == f"ally:hp+{expected}"
    wound(ally_of(hero), by=expected)
    assert rolled(hero, "dw/paladin/lay-on-hands", WEAK, "their wounds") == f"ally:hp+{expected} hp-{expected}"


@having("paladin/perfect-hospitaller")
def test_perfect_hospitaller_heals_3d8_in_all(hero, expected):
    rolled(hero, "dw/paladin/lay-on-hands", STRONG, "Heal their", who="npc")
    assert "It heals 24." in hero.report.said


@having("paladin/divine-favor", "ranger/god-amidst-the-wastes")
def test_a_late_convert_casts_as_a_level_1_cleric(hero, expected):
    assert (prepare(hero, CURE, BLESS), prepare(hero, CURE, CURE, BLESS)) == ("", "todo+1")


@having("paladin/bloody-aegis")
def test_bloody_aegis_needs_a_debility_to_spare(hero, expected):
    assert struck(hero, 9, "debility instead") == "shaky+1"
    for name in hero.sheet.debilities:
        hero.act("debility", name=name, marked=True)
    assert hero.game.hit(9).pad(hero.edit()) == []


@having("paladin/indomitable")
def test_indomitable(hero, expected):
    for _ in range(2):
        hero.act("debility", name="weak", marked=True)
    assert hero.sheet.forward == 1


@having(
    ("paladin/smite", (14, 2)),
    ("paladin/holy-smite", (18, 2)),
    ("paladin/holy-protection", (10, 3)),
    ("paladin/divine-protection", (10, 4)),
)
def test_on_a_quest(hero, expected):
    assert (rolled(hero, HACK, WEAK), hero.sheet.armor) == ("deals+10", 2)
    hero.act("state", id="dw-quest", on=True)
    assert (rolled(hero, HACK, WEAK), hero.sheet.armor) == (f"deals+{expected[0]}", expected[1])


@having("paladin/exterminatus")
def test_exterminatus(hero, expected):
    hero.act("state", id="dw-sworn", on=True)
    assert (rolled(hero, HACK, WEAK, on=["sworn enemy"]), rolled(hero, HACK, WEAK)) == ("deals+18", "deals+6")


@having(
    ("paladin/staunch-defender", (DEFEND, "Defend", [1, 2, 4, 4])),
    ("paladin/impervious-defender", (DEFEND, "Defend", [1, 2, 4, 0])),
    ("thief/cautious", (TRAPS, "Trap Expert", [1, 2, 4, 4])),
    ("thief/extremely-cautious", (TRAPS, "Trap Expert", [1, 2, 4, 4])),
)
def test_one_more_hold_even_on_a_miss(hero, expected):
    move, pool, held = expected
    assert [roll(hero, move, total) and hero.held(pool) for total in (MISS, WEAK, STRONG, GREAT)] == held


@having(("paladin/setup-strike", ""), ("paladin/tandem-strike", "ally:forward+1"))
def test_setting_a_foe_up(hero, expected):
    assert rolled(hero, HACK, WEAK) == f"deals+10 ally:dw-set-up+1 {expected}"
    assert "deals+14" in rolled(ally_of(hero), HACK, WEAK, on=["+1d4"])


@having("paladin/voice-of-authority", "paladin/divine-authority")
def test_ordering_hirelings(hero, expected):
    assert bonus(hero, ORDER, "their loyalty", "their loyalty") == 1 + 2


@having("paladin/ever-onward")
def test_ever_onward(hero, expected):
    used(hero, "Lead the charge")
    assert (ally_of(hero).sheet.forward, struck(ally_of(hero), 5)) == (1, "hp-3 dw-onward-1")


# Ranger.


@having(
    ("ranger/animal-companion", (3, 1, 2)), ("ranger/well-trained", (3, 2, 2)), ("ranger/unnatural-ally", (5, 2, 3))
)
def test_an_animals_strengths_trainings_and_weaknesses(hero, expected):
    choose(hero, COMPANION, base="fierce")
    counts = {one.id: count for one, count in hero.sheet.choices(hero.sheet.rules.moves[COMPANION])}
    assert (counts["strengths"], counts["trainings"], counts["weaknesses"]) == expected


@pytest.mark.parametrize(
    ("base", "numbers"),
    [("hardy", (2, 1, 1, 1)), ("keen", (2, 2, 0, 1)), ("clever", (1, 2, 1, 1)), ("fierce", (3, 1, 1, 2))],
)
@having("ranger/command")
def test_command(hero, expected, base, numbers):
    ferocity, cunning, armor, instinct = numbers
    choose(hero, COMPANION, base=base)
    assert rolled(hero, HACK, WEAK, on=["animal attacks"]) == f"deals+{8 + ferocity}"
    assert {bonus(hero, move, "animal helps") for move in ("dw/ranger/hunt-and-track", DISCERN, PARLEY)} == {cunning}
    assert struck(hero, 5, "animal fights") == f"hp-{5 - 1 - armor}"
    assert used(hero, "hinders you") == f"ally:forward+{instinct}"


@having("ranger/mans-best-friend")
def test_an_animal_takes_one_blow_between_rests(hero, expected):
    choose(hero, COMPANION, base="fierce")
    assert struck(hero, 9, "animal takes it") == "dw-companion-hurt+1"
    assert not [one for one in roll(hero, HACK, WEAK).toggles if "animal" in one.reason]
    assert "dw-companion-hurt-1" in used(hero, "Eat and sleep")


@having("ranger/blot-out-the-sun")
def test_each_further_target_costs_an_arrow(hero, expected):
    carry(hero, "hunters-bow")
    assert rolled(hero, VOLLEY, STRONG, on=["more target"] * 2) == "deals+8 ammo-2"


@having("ranger/a-safe-place", "ranger/a-safer-place")
def test_the_watch_is_at_plus_one_for_a_night(hero, expected):
    used(hero, "Arrange the watches")
    assert [bonus(one, move) for one in (hero, ally_of(hero)) for move in (WATCH, DEFY)] == [1, 0, 1, 0]
    comes(hero, "waking")
    assert bonus(hero, WATCH) == 0


@having("ranger/smaugs-belly")
def test_smaugs_belly(hero, expected):
    assert roll(hero, VOLLEY, STRONG, on=["weakest"]).damage.piercing == 2


@having("ranger/observant")
def test_observant(hero, expected):
    assert len(options(roll(hero, "dw/ranger/hunt-and-track", WEAK))) == 6


@having("race/elf-ranger")
def test_an_elf_never_fails_a_journey_through_the_wild(hero, expected):
    assert roll(hero, "dw/special/undertake-a-perilous-journey", MISS, on=["wilderness"]).band == "strong"


@having("ranger/half-elven")
def test_half_elven_is_only_a_first_advance(hero, expected):
    early = adventurer("ranger", "half-elven", level=2, background="human")
    assert (hero.pending, early.pending) == (["Half-Elven"], [])
    assert {"Elf Ranger", "Human Ranger"} <= early.move_names


# Thief.


@having(("thief/backstab", (14, 8)), ("thief/cheap-shot", (20, 8)), ("thief/dirty-fighter", (22, 12)))
def test_a_dagger_in_the_back_and_in_the_front(hero, expected):
    carry(hero, "dagger")
    assert (rolled(hero, BACKSTAB, WEAK, "strike deep"), rolled(hero, HACK, WEAK)) == tuple(
        f"deals+{n}" for n in expected
    )


@having(("thief/backstab", 8), ("thief/cheap-shot", 8 + 6), ("thief/dirty-fighter", 8 + 8))
def test_a_backstab_can_simply_deal_its_damage(hero, expected):
    carry(hero, "dagger")
    assert used(hero, "Backstab: Just deal") == f"deals+{expected}"


@having(("ranger/called-shot", 8 + 1))
def test_a_called_shot_can_simply_deal_its_damage(hero, expected):
    carry(hero, "crossbow")
    assert used(hero, "Called Shot: Just deal") == f"deals+{expected}"


@having("thief/cheap-shot", "thief/dirty-fighter")
def test_a_short_sword_is_no_cheap_shot(hero, expected):
    carry(hero, "short-sword")
    assert rolled(hero, BACKSTAB, STRONG, "strike deep", "an opening") == "deals+14 ally:forward+1"


@having("thief/strong-arm-true-aim")
def test_a_hurled_weapon_cant_be_paid_in_ammo(hero, expected):
    tray = roll(hero, VOLLEY, WEAK)
    assert tray.weapon and len(options(tray)) == 2


@having("thief/poisoner")
def test_a_thief_starts_with_three_doses(hero, expected):
    assert (hero.held("Doses"), used(hero, "Use a dose")) == (3, "dw-doses-1")


# Wizard.


def studied(hero, *spells):
    choose(hero, "dw/wizard/spellbook", spellbook=list(set(spells)))
    prepare(hero, *spells)


@having("wizard/prepare-spells", "wizard/cast-a-spell")
def test_a_spell_prepared_twice_is_forgotten_twice(hero, expected):
    assert prepare(hero, MISSILE) == "todo+1"
    studied(hero, MISSILE, MISSILE)
    assert stats(hero, "dw/wizard/cast-a-spell") == {"int"}
    assert cast(hero, MISSILE, WEAK, "Reality frays") == "deals+8 ongoing-1"
    left = [cast(hero, MISSILE, WEAK, "slips from") and "Magic Missile" in castable(hero) for _ in range(2)]
    assert left == [True, False]
    assert prepare(hero, MISSILE) == "ongoing+1"


@having("wizard/spell-defense")
def test_spell_defense_takes_off_the_spells_level(hero, expected):
    studied(hero, "dw/wizard/cage")
    cast(hero, "dw/wizard/cage", STRONG)
    assert struck(hero, 8, "End a spell") == "hp-3 spells-1"


@having("wizard/spell-augmentation")
def test_spell_augmentation_adds_the_spells_level(hero, expected):
    studied(hero, "dw/wizard/cage", MISSILE)
    cast(hero, "dw/wizard/cage", STRONG)
    assert cast(hero, MISSILE, STRONG, on=["Pour"]) == "deals+13 spells-1"


@having("wizard/empowered-magic")
def test_a_maximized_missile_deals_8(hero, expected):
    studied(hero, MISSILE)
    how = {"bonus": 9, "dice": (1,) * 9, "answer": {"cast": MISSILE}}
    dealt = [hero.roll("dw/wizard/cast-a-spell", 3, 4, pick=pick, **how).damage.amount for pick in ((), ["the most"])]
    assert dealt == [2, 8]


@having("wizard/greater-empowered-magic")
def test_a_doubled_fireball(hero, expected):
    studied(hero, FIREBALL)
    assert cast(hero, FIREBALL, GREAT, "effects are doubled") == "deals+24"


@having(("wizard/arcane-ward", 2), ("wizard/arcane-armor", 4))
def test_a_ward_lasts_while_a_spell_is_prepared(hero, expected):
    before = hero.sheet.armor
    studied(hero, MISSILE)
    warded = hero.sheet.armor
    cast(hero, MISSILE, WEAK, "slips from")
    assert (before, warded, hero.sheet.armor) == (0, expected, 0)


def test_an_elfs_detect_magic_is_a_cantrip_and_holds_up_no_ward():
    assert adventurer("wizard", "arcane-ward", level=2, background="elf").sheet.armor == 0


def test_a_dwarf_prepares_the_whole_words_of_the_unspeaking_at_level_5_beside_the_rote():
    hero, words = adventurer("cleric", level=5, background="dwarf"), "dw/cleric/words-of-the-unspeaking"
    assert "Words of the Unspeaking" not in castable(hero) and prepare(hero, words) == ""
    assert {"Words of the Unspeaking", "Words of the Unspeaking Stone"} <= castable(hero)
    assert prepare(hero, words, "dw/cleric/darkness") == "todo+1"


@pytest.mark.parametrize(
    ("playbook", "move", "spell"), [("cleric", "chosen-one", FIREBALL), ("wizard", "prodigy", "dw/cleric/darkness")]
)
def test_a_borrowed_spell_can_be_the_one_that_counts_a_level_lower(playbook, move, spell):
    hero, key = adventurer(playbook, move, level=2, background="human"), f"dw/{playbook}/{move}"
    choose(hero, f"dw/race/human-{playbook}", spell=spell)
    assert spell in questions(hero.sheet, hero.sheet.rules.moves[key])[0].options
    choose(hero, key, spell=spell)
    assert prepare(hero, spell) == ""


@having("wizard/prodigy")
def test_a_prodigy_still_prepares_from_the_book(hero, expected):
    choose(hero, "dw/wizard/prodigy", spell=MISSILE)
    assert "Magic Missile" not in castable(hero)
    choose(hero, "dw/wizard/spellbook", spellbook=[MISSILE])
    assert "Magic Missile" in castable(hero)


@having("wizard/counterspell")
def test_a_counterspell_loses_its_stake_on_a_7_to_9(hero, expected):
    studied(hero, MISSILE)
    for bonus_, kept in ((3, True), (1, False)):
        tray = hero.roll("dw/wizard/counterspell", 3, 4, bonus=bonus_, answer={"cast": MISSILE})
        assert (tray.stat, tray.damage, "Magic Missile" in castable(hero)) == ("int", None, kept)


def counts(move, upgrades):
    return bool(move.roll or move.offers or move.ratings or move.id in upgrades or has_sums(move))


def test_every_class_move_with_a_sum_is_played_above():
    rules = book("dw")
    moves = [move for move in rules.moves.values() if rules.path_of(move).exclusive or move.path == "dw/race"]
    upgrades = set().union(*map(moves_asked_about, moves)) - {"dw/race/human-ranger"}
    wanted = {move.id for move in moves if counts(move, upgrades)}
    assert len(wanted) > 150
    assert wanted - PLAYED == set()
