import pytest

from tests.support.clock import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Sunday 11 October 2026. Chicago's clocks go back on 1 November, and forward on 14 March."""
    return Clock(monkeypatch, "2026-10-11T12:00Z")
