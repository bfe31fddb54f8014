"""Bringing the table to rest, and comparing each open page with a fresh one."""

import difflib

from playwright.sync_api import expect

from tests.browser.chaos import steps
from tests.browser.chaos.handles import UNSENT_BAR
from tests.browser.idle import caught_up, idle
from tests.browser.net.lines import until

REFUSED = f"{UNSENT_BAR} li"


def each_tab(people):
    """Brings every tab to the front in turn, and leaves them in their order."""
    for person in people:
        for _ in range(len(person.tabs)):
            person.tabs.reverse()
            yield person


def come_to_rest(people, ledger, rng, note):
    for person in people:
        person.mend()
    for person in people:
        idle(person.tab)
        until(person.tab, lambda line=person.line: not line.under_way)
        person.line.deliver_copies()
    for _ in range(12):
        for person in each_tab(people):
            caught_up(person.tab)
        if not [person for person in each_tab(people) if tidy(person, ledger, rng, note)]:
            return
    raise AssertionError("Refusals and conflicts keep coming back.")


def tidy(person, ledger, rng, note):
    """Does one thing that the page is waiting for its user to do. Gives false if there is none."""
    tab = caught_up(person.tab)
    if done := steps.keeps_both(person, ledger, rng):
        note(person, "at rest, keeps both", done)
    elif done := steps.saves_a_thread(person, ledger, rng):
        note(person, "at rest, saves a thread", done)
    elif tab.locator(REFUSED).count():
        expect(tab.locator(UNSENT_BAR)).to_be_visible()
        tab.locator(UNSENT_BAR).evaluate("bar => { bar.open = true; }")
        row = tab.locator(REFUSED).first
        text, compare = row.inner_text(), row.get_by_role("button", name="Compare")
        note(person, "at rest, reads a refusal", repr(text))
        if compare.count():
            compare.click()
            # With its form on the page under another drawer, it opens in the drawer too.
            note(person, "at rest, keeps both", steps.keeps_both(person, ledger, rng))
        else:
            person.handed_back.append(text)
            row.get_by_role("button", name="Discard").click()
    else:
        return False
    idle(tab)
    return True


def stale_parts(person):
    """How the tab in front differs from a fresh page with the same drawer open."""
    seen = caught_up(person.tab).evaluate("hands.see()")
    person.fresh.goto(steps.path_of(person))
    if seen["address"]:
        idle(person.fresh).evaluate("address => hands.open(address)", seen["address"])
        expect(person.fresh.locator("#drawer")).to_be_visible()
    fresh = caught_up(person.fresh).evaluate("hands.see()")
    person.fresh.goto("about:blank")
    rows = [row.split()[0] for row in seen["log"]]
    if len(rows) != len(set(rows)):
        yield f"{person.name}'s log shows an entry twice."
    # An open page's log grows, and a fresh one shows a screenful.
    seen["log"] = seen["log"][: len(fresh["log"])]
    for part in ("page", "log", "drawer") if seen["address"] else ("page", "log"):
        if lines := list(difflib.unified_diff(fresh[part], seen[part], "fresh", "open", lineterm="", n=2)):
            yield "\n".join([f"{person.name}'s {part} at {steps.path_of(person)} is stale:", *lines[:40]])
