"""A clock that a test sets, so that nothing about dates depends on today's."""

from datetime import UTC, datetime, timedelta


class Clock:
    """Django's `timezone.now` reads it. Each reading is a millisecond on, so that rows keep their order."""

    def __init__(self, monkeypatch, start):
        self.set(start)
        monkeypatch.setattr("django.utils.timezone.datetime", self)

    def set(self, time):
        self._time = datetime.fromisoformat(time).astimezone(UTC)

    def wait(self, **length):
        self._time += timedelta(**length)

    def now(self, tz=None):
        self.wait(milliseconds=1)
        return self._time
