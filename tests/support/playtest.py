"""Plays the rules with no database: `hero = Party().make("Stoic")`, then `hero.roll("Volley", 4, 1)`."""

from functools import cache
from random import Random

from rules.engine.actions import dispatch
from rules.engine.character.edits import PartyEdit
from rules.engine.operations import steps
from rules.engine.rolls.plan import Plan
from rules.engine.rolls.resolve import Memory
from rules.engine.rolls.results import Tray
from rules.games import GAMES
from rules.packs import bundled
from rules.packs.catalogue import Catalogue

HERO_SCORES = {"str": 8, "dex": 12, "con": 9, "int": 13, "wis": 16, "cha": 15}


def book(game="umf"):
    return _book(game)


@cache
def _book(game):
    return Catalogue(bundled.read([game])[game])


def move_id(name, game="umf"):
    return name if "/" in name else next(m.id for m in book(game).moves.values() if m.name.lower() == name.lower())


class Loaded(Random):
    """Dice that the app throws (bonus damage, healing) show these faces in turn, or their highest, and then 3s."""

    def __init__(self, faces=()):
        super().__init__(0)
        self.faces = list(faces)

    def randint(self, low, high):
        return min(self.faces.pop(0) if self.faces else 3, high)


class Party:
    def __init__(self, game="umf", **settings):
        self.game, self.settings, self.members = GAMES[game], settings, []

    def make(self, *moves, name=None, choices=None, **build):
        """A Dedicated with Hero North's scores unless told otherwise. `choices` is by move name."""
        if self.game.id == "umf":
            picks = [{"id": move_id(m), "choices": (choices or {}).get(m, {})} for m in moves]
            build = {"playbook": "dedicated", "scores": HERO_SCORES, "moves": picks, **build}
        member = Member(self, name or f"pc{len(self.members) + 1}")
        self.members.append(member)
        member.run(lambda edit: dispatch.apply(edit, self.game.build(**build)))
        return member


class Member:
    def __init__(self, party, name):
        self.party, self.id, self.game = party, name, party.game
        self.stored = {}
        self.report = None

    @property
    def sheet(self):
        return self.game.sheet(self.game.load(self.stored), book(self.game.id), self.party.settings)

    def edit(self, dice=(), gm=False):
        def everyone():
            return [(m.id, m.id, self.game.load(m.stored)) for m in self.party.members]

        party = PartyEdit(self.game, book(self.game.id), self.party.settings, Loaded(dice), everyone, as_gm=gm)
        return party.add(self.id, self.id, self.game.load(self.stored))

    def run(self, change, dice=(), gm=False):
        edit = self.edit(dice, gm)
        change(edit)
        dispatch.finish(edit.party)
        for member in self.party.members:
            if member.id in edit.party.edits:
                member.stored = edit.party.edits[member.id].state.model_dump(mode="json")
        self.report = edit.report
        return edit.report

    def act(self, kind, /, *, dice=(), as_gm=False, **fields):
        if "move" in fields:
            fields["move"] = move_id(fields["move"], self.game.id)
        return self.run(lambda edit: dispatch.apply(edit, self.game.actions[kind](**fields)), dice, as_gm)

    def preview(self, move, **fields):
        return Plan(self.edit(), self.game.actions["roll"](move=move_id(move, self.game.id), **fields)).preview()

    def roll(self, move, *faces, dice=(), on=(), pick=(), answer=None, **fields):
        """`on` names toggles and `pick` options, each by some of its words; `answer` maps "mark" or "who" to one."""
        fields = {**fields, "move": move_id(move, self.game.id), "toggles": [], "chosen": [], "answers": {}}
        before = [dict(m.stored) for m in self.party.members]
        waiting_on, waiting_pick = list(on), list(pick)
        # As at the table: toggles that add dice go on first; the rest, and options, once the result offers them.
        tray = self.preview(**fields)
        for _ in range(6):
            fields["toggles"] += _claim(waiting_on, {t.key: f"{t.label} {t.reason}" for t in tray.toggles})
            shown = list(_flatten(tray.outcomes))
            fields["chosen"] += _claim(waiting_pick, {o.key: o.text for s in shown for o in s.options})
            asks = [*tray.asks, *(a for part in (*shown, *tray.toggles) for a in part.asks)]
            fields["answers"].update(_answers(asks, answer))
            for member, stored in zip(self.party.members, before, strict=True):
                member.stored = stored
            action = self.game.actions["roll"](faces=list(faces), **fields)
            report = self.run(lambda edit, a=action: a.resolve(edit, Memory(own_dice=bool(faces))), dice)
            last, tray = tray, Tray.model_validate(report.data["tray"])
            if tray == last or not (on or pick or answer):
                break
        assert not waiting_on and not waiting_pick, f"not offered: {waiting_on + waiting_pick}"
        return tray

    def steps(self):
        sheet = self.sheet
        nodes = [n for key in sheet.state.cards for n in steps.card_options(sheet, key)]
        nodes += [n for counter in sheet.counters for n in steps.menu(sheet, counter.id)]
        nodes += [n for move in sheet.all_moves for n in steps.buttons(sheet, move)]
        nodes += [n for one in getattr(sheet, "dying", ()) for n in steps.dying_options(sheet, one.key)]
        return {node.key: f"{node.move.name}: {node.step.text}" for node in nodes}

    def use(self, words, *, pick=(), answer=None, dice=()):
        """Presses the button, or buys the thing, whose "Move: text" holds these words."""
        found = _claim([words], self.steps())
        assert found, f"no “{words}” among {list(self.steps().values())}"
        shown = list(_flatten([self.game.actions["use"](step=found[0]).preview(self.edit())]))
        waiting = list(pick)
        chosen = _claim(waiting, {option.key: option.text for step in shown for option in step.options})
        assert not waiting, f"not offered: {waiting}"
        answers = _answers([ask for step in shown for ask in step.asks], answer)
        return self.act("use", step=found[0], chosen=chosen, answers=answers, dice=dice)

    def hit(self, amount, *, on=(), answer=None, dice=(), **fields):
        pad, waiting = self.game.actions["damage"](amount=amount).pad(self.edit()), list(on)
        toggles = _claim(waiting, {toggle.key: f"{toggle.label} {toggle.reason}" for toggle in pad})
        assert not waiting, f"not offered: {waiting}"
        answers = _answers([ask for toggle in pad for ask in toggle.asks], answer)
        return self.act("damage", amount=amount, toggles=toggles, answers=answers, dice=dice, **fields)

    def held(self, name, gm=False):
        return sum(c.gm_value if gm else c.value for c in self.sheet.counters if c.name.lower() == name.lower())

    @property
    def move_names(self):
        return {held.move.name for held in self.sheet.moves.values()}

    @property
    def pending(self):
        return [held.move.name for held in self.sheet.moves.values() if held.pending]


def _claim(wanted, offered):
    """The keys of those of `wanted` that are offered, which are taken off that list."""
    keys = []
    for words in list(wanted):
        if key := next((key for key, text in offered.items() if words.lower() in text.lower()), None):
            wanted.remove(words)
            keys.append(key)
    return keys


def _flatten(shown):
    for step in shown:
        yield step
        yield from _flatten(step.options)


def _answers(asks, answer):
    return {ask.name: str(answer[what]) for ask in asks if (what := ask.name.rpartition("~")[2]) in (answer or {})}
