"""Three evenings at one table, played from the home page through the screens alone.

`pytest -s` prints what each task took in taps.
"""

from tests.browser.conftest import LAN_NAME
from tests.browser.evenings import basement, fight, first, lull, third
from tests.browser.evenings.screens import Group

MOMENTS = (*first.MOMENTS, *fight.MOMENTS, *lull.MOMENTS, *third.MOMENTS, *basement.MOMENTS)
COMPLAINT = "#notice:has-text('Not '), #unsent:has-text('Not ')"


def test_three_evenings(desktop, phone, dice, server):
    group, over = Group(desktop, phone, dice, f"http://{LAN_NAME}:{server.port}"), []
    for number, moment in enumerate(MOMENTS, 1):
        moment(group)
        assert group.ledger and not dice.waiting, moment.__name__
        for screen in (group.gm, *group.players):
            assert not screen(COMPLAINT).count(), f"{moment.__name__}: {screen.who} has a complaint"
        for task, taps, budget in group.ledger:
            print(line := f"{number:2} {task}: {taps} of {budget}")
            if taps > budget:
                over.append(line)
        group.ledger.clear()
    assert not over
