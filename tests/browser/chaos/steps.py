"""What a person or their line may do next. A step gives a few words on what it did, or nothing if it couldn't."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from campaigns.models import Entry
from tests.browser.chaos.handles import CONTROLS
from tests.browser.chaos.ledger import WORD, tap_of
from tests.browser.chaos.line import FAULTS

STEPS = []


def step(weight, needs=None):
    """`needs` names the control that the page has to offer."""

    def add(function):
        STEPS.append((function, weight, needs))
        return function

    return add


def press(person, name, rng):
    return person.hands("press", {"control": CONTROLS[name], "chance": rng.random()})


def write(person, name, rng, text, **how):
    return person.hands("type", {"control": CONTROLS[name], "chance": rng.random(), "text": text, **how})


def path_of(person):
    return urlsplit(person.tab.url).path


def hero_in(address):
    return address.split("/")[2]


@step(45, "text")
def types(person, ledger, rng):
    word, where = ledger.new_word(), rng.choice(["end", "inside", "cursor", "cursor"])
    gap = "\n" if rng.random() < 0.25 and not path_of(person).endswith("threads") else " "
    if form := write(person, "text", rng, gap + word, where=where):
        ledger.words[word] = person, "threads" if "thread" in form else form.get("note") or form["character"]
        return f"{gap + word!r} at {where}: {form['text'][-200:]!r}"
    return None


@step(4, "text")
def erases(person, ledger, rng):
    # An erasure in a thread that has since been deleted is refused, and leaves no word to look for.
    if path_of(person).endswith("threads"):
        return None
    if word := person.hands("erase", {"control": CONTROLS["text"], "chance": rng.random()}):
        ledger.erased.add(word)
    return word


@step(20, "keep both")
def keeps_both(person, ledger, rng):
    if form := press(person, "keep both", rng):
        ledger.kept_both.update(WORD.findall(form["marked"]))
        return f"of {form['marked']!r}"
    return None


@step(3, "new thread")
def adds_a_thread(person, ledger, rng):
    word = ledger.new_word()
    if write(person, "new thread", rng, word, submits=True):
        ledger.words[word] = person, "threads"
        return word
    return None


@step(10, "save thread")
def saves_a_thread(person, ledger, rng):
    return (form := press(person, "save thread", rng)) and form["text"]


@step(4, "delete thread")
def deletes_a_thread(person, ledger, rng):
    if values := press(person, "delete thread", rng):
        ledger.deleted_threads.add(values["thread"])
    return values and values["thread"]


@step(20, "tap")
def taps(person, ledger, rng):
    if values := press(person, "tap", rng):
        tap = {"heal": "hp"}.get(values["type"], values["type"]), values["amount"]
        ledger.taps[person.seat.id, hero_in(values["address"]), tap] += 1
        return str(tap)
    return None


def opens(name, weight):
    def opens_a_drawer(person, ledger, rng):
        return (name == "stat" or not person.is_offline) and press(person, name, rng) and f"({name})"

    step(weight, name)(opens_a_drawer)


for name, weight in {"sheet drawer": 6, "dice drawer": 2, "editor": 80, "stat": 10, "old roll": 3}.items():
    opens(name, weight)


@step(8, "close")
def closes_the_drawer(person, ledger, rng):
    return press(person, "close", rng) and "by its button"


def rolls_by(name):
    def rolls(person, ledger, rng):
        if not (form := press(person, name, rng)):
            return None
        if "tray" in form and form["tray"] in ledger.trays:
            return "the same tray again, which is still one roll"
        ledger.trays.add(form.get("tray"))
        ledger.rolls[person.seat.id, hero_in(path_of(person))] += 1
        return name

    step(80, name)(rolls)


for name in ("roll", "roll later"):
    rolls_by(name)


@step(15, "cancel roll")
def cancels_a_roll(person, ledger, rng):
    if ledger.may_take_back_roll(person.seat.id, "cancel") and press(person, "cancel roll", rng):
        ledger.rolls[person.seat.id, hero_in(path_of(person))] -= 1
        return "that was waiting"
    return None


@step(25, "dice")
def throws_dice(person, ledger, rng):
    notation = f"2d6+{len(ledger.dice) + 1}"
    if write(person, "dice", rng, notation, submits=True):
        ledger.dice.append(notation)
        return notation
    return None


@step(8, "undo")
def undoes(person, ledger, rng):
    offered = [values["entry"] for values in person.hands("all", CONTROLS["undo"])]
    entries = Entry.objects.filter(pk__in=offered).order_by("-seq")
    # The newest few, so that two people sometimes undo the same one.
    entries = [entry for entry in entries if tap_of(entry) or entry.kind in ("roll", "dice")][:3]
    entry = entries and rng.choice(entries)
    if not entry or (entry.kind == "roll" and not ledger.may_take_back_roll(entry.seat_id, "undo")):
        return None
    if person.hands("press", {"control": [f"{CONTROLS['undo'][0]}[hx-vals*='{entry.id}']"], "chance": rng.random()}):
        ledger.undone.add(entry.id)
        return entry.text
    return None


@step(12)
def meets_a_fault(person, ledger, rng):
    method, fault = rng.choice(["POST", "POST", "GET"]), rng.choice(FAULTS)
    person.line.planned[method].append((fault, rng.choice([0.3, 1, 3.5])))
    return f"on the next {method}: {fault}"


@step(2)
def gets_a_bad_line(person, ledger, rng):
    person.line.lasting = rng.choice(["dropped", "reply lost", "copy comes late"])
    return f"for every write: {person.line.lasting}"


@step(2)
def goes_offline(person, ledger, rng):
    if person.is_offline:
        return None
    person.set_offline(True)
    return "altogether"


@step(12)
def gets_a_good_line(person, ledger, rng):
    if not (person.is_offline or person.line.lasting):
        return None
    person.mend()
    return "again"


@step(3)
def has_late_copies_arrive(person, ledger, rng):
    copies = len(person.line.copies)
    person.line.deliver_copies()
    return copies and f"({copies})"


@step(2)
def loses_the_stream(person, ledger, rng):
    person.line.cut_streams()
    return "to a cut"


@step(2)
def reloads(person, ledger, rng):
    return not person.is_offline and person.tab.reload() and path_of(person)


@step(3)
def goes_to(person, ledger, rng):
    return not person.is_offline and person.tab.goto(rng.choice(person.paths)) and path_of(person)


@step(10, "tab")
def taps_a_tab(person, ledger, rng):
    if person.is_offline or not press(person, "tab", rng):
        return None
    # The page may be swapped or loaded afresh, and the next step must not fall in between.
    expect(person.tab.locator("nav [aria-busy]")).to_have_count(0)
    person.tab.wait_for_load_state()
    return f"to {path_of(person)}"


@step(5)
def joins_somebody(person, ledger, rng):
    path = path_of(rng.choice(person.others))
    is_new = path in person.paths and path != path_of(person)
    return is_new and not person.is_offline and person.tab.goto(path) and f"at {path}"


@step(2)
def closes_the_tab(person, ledger, rng):
    path = path_of(person)
    person.close_tab()
    if not person.tabs:
        if person.is_offline:
            person.set_offline(False)
        person.open_tab(path)
    return f"and is at {path_of(person)}"


@step(1)
def opens_a_second_tab(person, ledger, rng):
    if person.is_offline or len(person.tabs) > 1:
        return None
    person.open_tab(rng.choice([path_of(person), *person.paths]))
    return path_of(person)


@step(5)
def changes_tabs(person, ledger, rng):
    if len(person.tabs) == 1:
        return None
    # A headless tab is never hidden, and never loses the focus by itself.
    person.tab.evaluate("document.activeElement.blur()")
    person.tabs.reverse()
    return f"to {path_of(person)}"


def take_step(person, ledger, rng):
    offered = {None, *person.hands("offers", CONTROLS)}
    functions, weights = zip(
        *((function, weight) for function, weight, needs in STEPS if needs in offered), strict=True
    )
    while True:
        [function] = rng.choices(functions, weights)
        if done := function(person, ledger, rng):
            return function.__name__.replace("_", " "), done


def use(person, name, ledger, rng):
    """Takes the first step that needs this control, and fails if the page doesn't offer it."""
    function = next(function for function, _, needs in STEPS if needs == name)
    done = function(person, ledger, rng)
    assert done, f"{path_of(person)} offers {person.name} no {name!r}. If it was redrawn, mend handles.py."
    return function.__name__.replace("_", " "), done
