"""A fight from the player's side and the GM's. Every number is the GM screen's, or a ruling that is named."""

import pytest

from campaigns.changes.perform import perform
from campaigns.models import Entry, Profile, Todo
from campaigns.people.actions import AddPerson, HarmPerson
from characters.rolls.actions import Retotal
from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.rules.kult.agent import AGENT
from tests.support import cast

AVOID, ENDURE = "kult/player/avoid-harm", "kult/player/endure-injury"
FULL, PARTIAL, FAILED = [9, 9], [6, 6], [1, 1]


class Fight:
    """Marta has Fortitude +1 and Reflexes 0. The Orderly deals 2 Harm, and has 1 Armor and 3 Wounds of 6."""

    def __init__(self, gm, owner, marta):
        self.gm, self.owner, self.marta = gm, owner, marta
        self.npc = perform(gm, AddPerson(name="Orderly", hp={"value": 3, "max": 6}, armor=1, damage="2")).subject_id

    @property
    def sheet(self):
        return cast.sheet_of(self.gm, self.marta)

    @property
    def waiting(self):
        return [threat.harm for _, threat in self.sheet.rows("threats")]

    @property
    def wounds(self):
        return [wound["severity"] for wound in self.sheet.summary()["wounds"]]

    def profile(self, npc=None):
        return Profile.objects.get(subject=npc or self.npc)

    def hit(self, amount):
        cast.do(self.gm, "attack", subject=self.npc, character=self.marta, amount=amount)
        return self.sheet.rows("threats")[-1][0]

    def press(self, move, button=0, **fields):
        fields = {"character": self.marta, **fields}
        return cast.do(self.gm, "make_foe_move", subject=self.npc, move=f"kult/{move}", button=button, **fields)

    def act(self, kind, **fields):
        return cast.act(self.owner, self.marta, kind, **fields)

    def roll(self, move, faces, *chosen, **fields):
        return self.act("roll", move=move, faces=faces, chosen=list(chosen), **fields)

    def bonus(self, move, **fields):
        """All that is added to the dice."""
        return self.roll(move, [5, 5], **fields).data["tray"]["total"] - 10

    def change(self, entry, *chosen):
        roll = GAMES["kult"].actions["roll"](chosen=list(chosen))
        perform(self.gm, Retotal(entry=entry.id, roll=roll))
        return Entry.objects.get(pk=entry.id).data["tray"]


@pytest.fixture
def fight(gm, owner, marta):
    return Fight(gm, owner, marta)


def options(entry):
    return [option["text"].split()[-1] for option in entry.data["tray"]["outcomes"][0]["options"]]


@pytest.mark.parametrize(
    ("faces", "chosen", "left"),
    [
        (FULL, [], []),
        (PARTIAL, ["weak:0"], []),
        (PARTIAL, ["weak:1"], []),
        (PARTIAL, ["weak:0", "weak:1"], []),
        (PARTIAL, ["weak:2"], [2]),
        (PARTIAL, [], [2]),
        (FAILED, [], [4]),
        (FAILED, ["miss:0"], [4]),
        (FAILED, ["miss:1"], []),
        (FAILED, ["miss:2"], [4]),
    ],
)
def test_each_outcome_of_avoid_harm_touches_one_hit(fight, faces, chosen, left):
    fight.hit(4)
    fight.hit(3)
    fight.roll(AVOID, faces, *chosen)
    assert fight.waiting == [*left, 3]


@pytest.mark.parametrize(("harm", "part"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_part_of_the_harm_is_half_by_our_ruling(fight, harm, part):
    fight.hit(harm)
    assert fight.roll(AVOID, PARTIAL, "weak:2").data["opens"] == ENDURE
    assert fight.bonus(ENDURE) == 1 - part
    assert fight.waiting == []


def test_a_loss_ends_the_hit_and_the_next_is_endured_for_what_it_is(fight):
    fight.hit(4)
    fight.roll(AVOID, PARTIAL, "weak:1")
    fight.hit(1)
    assert fight.bonus(ENDURE) == 1 - 1


def test_hits_are_answered_in_any_order_and_dodged_once(fight):
    _, second, third = fight.hit(1), fight.hit(2), fight.hit(3)
    fight.roll(AVOID, FAILED, "miss:0", answers={"threat": third})
    with pytest.raises(Refusal, match="already"):
        fight.roll(AVOID, FULL, answers={"threat": third})
    fight.roll(AVOID, FULL, answers={"threat": second})
    assert [fight.bonus(ENDURE), fight.bonus(ENDURE), fight.waiting] == [1 - 3, 1 - 1, []]


def test_a_second_dodge_leaves_harm_that_got_through(fight):
    fight.hit(3)
    fight.roll(AVOID, FAILED)
    fight.roll(AVOID, FULL)
    assert fight.waiting == [3]


def test_a_roll_against_something_else_leaves_the_hit(fight):
    fight.hit(3)
    fight.roll(AVOID, FULL, answers={"threat": "none"})
    assert (fight.bonus(ENDURE, harm=1, answers={"threat": "none"}), fight.waiting) == (0, [3])


def test_the_gm_picks_later_and_can_pick_again(fight):
    fight.hit(4)
    entry = fight.roll(AVOID, PARTIAL)
    fight.hit(1)
    fight.change(entry, "weak:0")
    assert fight.waiting == [1]
    fight.change(entry, "weak:2")
    assert fight.waiting == [2, 1]
    cast.do(fight.gm, "undo", entry=entry.id)
    assert fight.waiting == [4, 1]


@pytest.mark.parametrize("move", [AVOID, ENDURE])
def test_changing_a_roll_never_takes_a_hit_that_came_after_it(fight, move):
    entry = fight.roll(move, PARTIAL)
    fight.hit(3)
    assert (fight.change(entry, "weak:1")["total"], fight.waiting) == (entry.data["tray"]["total"], [3])


@pytest.mark.parametrize("move", ["combat/counter", "combat/blink-attack"])
def test_an_attack_at_minus_two_to_avoid_carries_its_harm(fight, move):
    fight.press(move)
    assert fight.bonus(AVOID) == -2
    assert fight.bonus(ENDURE) == 1 - 2
    fight.hit(4)
    fight.press(move)
    fight.roll(AVOID, FULL, answers={"threat": fight.sheet.rows("threats")[1][0]})
    assert fight.waiting == [4]


@pytest.mark.parametrize(
    ("faces", "chosen", "wounds", "out"),
    [
        (FULL, [], [], False),
        (PARTIAL, ["weak:0"], [], False),
        (PARTIAL, ["weak:1"], [], False),
        (PARTIAL, ["weak:2"], ["serious"], False),
        (FAILED, ["miss:0"], [], True),
        (FAILED, ["miss:0", "miss:0:1"], ["serious"], True),
        (FAILED, ["miss:1"], ["critical"], False),
    ],
)
def test_each_outcome_of_endure_injury(fight, faces, chosen, wounds, out):
    fight.hit(2)
    fight.roll(ENDURE, faces, *chosen)
    assert (fight.wounds, "Knocked out" in fight.sheet.conditions.values(), fight.waiting) == (wounds, out, [])
    assert not Todo.objects.exists()


@pytest.mark.parametrize(
    ("faces", "chosen", "open_"),
    [([1, 1], [], True), ([6, 6], [], True), ([1, 1], ["miss:1"], False), ([9, 9], [], False)],
)
def test_the_log_says_when_an_injury_is_still_to_be_chosen(fight, faces, chosen, open_):
    fight.hit(2)
    assert ("still to be chosen" in fight.roll(ENDURE, faces, *chosen).detail) == open_


def test_the_gm_hears_of_a_death(fight):
    fight.roll(ENDURE, FAILED, "miss:2")
    assert "die" in Todo.objects.get().text


def test_a_second_critical_wound_is_not_offered_and_asking_for_it_goes_to_the_gm(fight):
    entry = fight.roll(ENDURE, FAILED, "miss:1")
    assert options(entry) == ["Wound", "already)", "die"]
    fight.change(entry, "miss:1")
    assert (fight.wounds, Todo.objects.count()) == (["critical"], 0)
    again = fight.roll(ENDURE, FAILED, "miss:1")
    assert (options(again), fight.wounds, Todo.objects.count()) == (["Wound", "die"], ["critical"], 1)
    assert "isn't open" in again.data["tray"]["warnings"][0]


@pytest.mark.parametrize(("move", "harm"), [("combat/stun", 3), ("combat/shock", 2)])
@pytest.mark.parametrize(("faces", "out"), [(FAILED, True), (PARTIAL, False)])
def test_failing_against_a_stun_or_a_shock_knocks_out(fight, move, harm, faces, out):
    fight.press(move, harm=3)
    entry = fight.roll(ENDURE, faces)
    assert entry.data["public"]["roll"]["total"] == sum(faces) + 1 - harm
    assert ("knocked-out" in fight.sheet.state.states, len(options(entry))) == (out, 1 if out else 3)
    assert "black out" in entry.data["tray"]["notes"][0]
    assert len(options(fight.roll(ENDURE, FAILED))) == 3


@pytest.mark.parametrize(("move", "button", "harm"), [("maim", 0, 3), ("overwhelm", 0, 3), ("pierce-armor", 0, 2)])
def test_attacks_that_add_harm_or_pass_armor(fight, move, button, harm):
    fight.act("take_gear", item="kult/gear/heavy-armor")
    fight.press(f"combat/{move}", button)
    assert fight.bonus(ENDURE) == 1 - harm + (0 if move == "pierce-armor" else 2)


@pytest.mark.parametrize(
    ("move", "rolled"),
    [
        ("pin-down", "Act Under Pressure"),
        ("hold-off", "Act Under Pressure"),
        ("growl", "Keep it Together"),
        ("agony", "Keep it Together"),
    ],
)
def test_a_move_that_calls_for_a_roll_waits_for_that_roll_each_time(fight, move, rolled):
    fight.press(f"combat/{move}")
    fight.press(f"combat/{move}")
    fight.roll(ENDURE, FULL)
    fight.roll(rolled, FULL)
    assert len(fight.waiting) == 1


@pytest.mark.parametrize(
    ("move", "button", "touched"),
    [("surround", 0, [-1, -1, -1]), ("overwhelm", 1, [-1, -1, 0])],
)
def test_a_penalty_counts_once_and_ends_with_the_fight(fight, move, button, touched):
    def penalties():
        return [fight.bonus(AVOID), fight.bonus("Engage in Combat"), fight.bonus("Investigate") - 3]

    fight.press(f"combat/{move}", button)
    fight.press(f"combat/{move}", button)
    assert penalties() == touched
    assert [boon.label for _, boon in fight.sheet.boons] == [f"{move.title()}ed"]
    cast.do(fight.gm, "pass_time", event="fight_end")
    assert penalties() == [0, 0, 0]


def test_surrounded_and_overwhelmed_add_up(fight):
    fight.press("combat/surround")
    fight.press("combat/overwhelm", 1)
    assert fight.bonus(AVOID) == -2


@pytest.mark.parametrize("move", ["combat/shatter-bone", "magic/wither", "magic/drain-life"])
def test_a_fifth_serious_wound_from_a_move_is_critical(fight, move):
    for _ in range(5):
        fight.press(move)
    assert fight.wounds == ["serious"] * 4 + ["critical"]


@pytest.mark.parametrize("move", ["combat/tear-limb", "magic/boil-blood"])
def test_a_second_critical_wound_from_a_move_is_the_gms_to_judge(fight, move):
    fight.press(move)
    fight.press(move)
    assert (fight.wounds, Todo.objects.count()) == (["critical"], 1)


def test_stolen_life_heals_two_up_to_the_most(fight):
    healed = []
    for _ in range(2):
        fight.press("magic/drain-life")
        healed.append(fight.profile().hp)
    assert healed == [5, 6]


@pytest.mark.parametrize(
    ("move", "button", "after"),
    [("magic/night-terrors", 0, [8, 6, 4]), ("influence/expose", 0, [8, 6, 4]), ("influence/expose", 1, [6, 2, 1])],
)
def test_moves_that_cost_stability(fight, move, button, after):
    assert [fight.press(move, button) and fight.sheet.state.stability for _ in after] == after


def test_cover_counts_once_and_comes_off_again(fight):
    fight.press("combat/cover")
    assert "already" in fight.press("combat/cover").detail
    assert perform(fight.gm, HarmPerson(subject=fight.npc, amount=4)).detail == "Wounds 3 to 2."
    for _ in range(2):
        cast.do(fight.gm, "end_protection", subject=fight.npc, move="kult/combat/cover")
        assert fight.profile().armor == 1


def test_an_aura_goes_on_the_caster_another_npc_or_a_character_and_once_on_each(fight):
    other = perform(fight.gm, AddPerson(name="Nurse")).subject_id
    for _ in range(2):
        fight.press("magic/ward", character=None, npc=other)
        fight.press("magic/ward")
    assert (fight.profile().armor, fight.profile(other).armor, fight.bonus(ENDURE)) == (1, 1, 1 + 1)
    fight.press("magic/ward", character=None)
    fight.press("combat/cover")
    fight.act("end_ward", key=next(iter(fight.sheet.state.wards)))
    assert (fight.profile().armor, fight.sheet.armor) == (1 + 1 + 2, 0)


def test_help_that_comes_after_a_roll_waits_for_the_next(fight):
    friend = cast.make(fight.gm, name="Jonas", **AGENT)
    entry = fight.roll(AVOID, PARTIAL)
    answers = {"strong:0~who": fight.marta}
    cast.act(fight.gm, friend, "roll", move="Help or Hinder", faces=FULL, chosen=["strong:0"], answers=answers)
    assert fight.change(entry, "weak:0")["total"] == 12
    helped = fight.roll(AVOID, PARTIAL)
    assert [fight.change(helped, "weak:0")["total"], fight.bonus(AVOID)] == [14, 0]


def test_a_tap_on_the_stability_track_means_that_step(fight):
    fight.act("stability", amount=-4)
    fight.act("set_stability", value=5)
    assert fight.sheet.state.stability == 5
