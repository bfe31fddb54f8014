"""A wrong clock erases nothing early, and a laptop that is seldom on still forgets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.jobs.purges import restorable_until
from campaigns.models import Campaign, Entry
from tests.campaigns.jobs.test_purges import purge
from tests.support.cast import do


@pytest.fixture
def run_on(gm, stranger, settings, tmp_path, monkeypatch):
    """run_on(*days): purges with the clock on each of those days, and says what is left of day 0's work."""
    settings.DATA_DIR = tmp_path
    entry, start = do(stranger, "add_thread", text="The bell"), timezone.now()
    Campaign.objects.filter(pk=gm.campaign_id).update(deleted_at=start)

    def run(*days):
        for day in days:
            monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day, minutes=1))
            purge()
        deleted = Campaign.objects.filter(pk=gm.campaign_id).first()
        assert deleted is None or restorable_until(deleted)
        return deleted is not None, Entry.objects.get(pk=entry.pk).undo is not None

    return run


KEPT, GONE = (True, True), (False, False)


def every_day(first, last):
    return [first + quarter * 0.75 for quarter in range(int((last - first) / 0.75) + 1)]


@pytest.mark.parametrize("earlier", [[], [0]], ids=["first start", "has run before"])
def test_a_clock_sixty_days_ahead_still_gives_thirty_days(run_on, earlier):
    assert run_on(*earlier, 60, 60) == KEPT
    assert run_on(*every_day(60, 89.5)) == KEPT
    assert run_on(90.1) == GONE


def test_a_clock_that_is_put_right_erases_on_the_usual_day(run_on):
    assert run_on(0, 60, *every_day(0, 29.5)) == KEPT
    assert run_on(30.1) == GONE


def test_a_laptop_opened_once_a_week_forgets_within_two_months(run_on):
    assert run_on(0, 7, 14, 21, 28) == KEPT
    assert run_on(35, 42, 49, 56, 63, 70) == GONE
