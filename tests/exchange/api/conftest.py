import json

import pytest
from django.test import Client

from campaigns.seats import seating
from tests.support.cast import hero_north


class Program:
    """Calls the API with a key, and insists on the status that the test expects."""

    def __init__(self, key=""):
        self.key = key
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {key}"} if key else {})

    def send(self, method, path, body=None, headers=None):
        raw = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        path = path if path.startswith("http") else f"/api/v1{path}"
        return self.client.generic(method, path, raw, "application/json", headers=headers)

    def call(self, method, path, body=None, status=200, headers=None):
        response = self.send(method, path, body, headers)
        assert response.status_code == status, response.content
        return response.json()

    def get(self, path):
        return self.call("GET", path)

    def items(self, path):
        page = self.get(path)
        return page["items"] + (self.items(page["next"]) if page["next"] else [])

    def act(self, path, kind, /, status=200, **fields):
        return self.call("POST", f"{path}/actions", {"type": kind, **fields}, status)


@pytest.fixture
def api(db):
    """api(seat), api(key), or api() for someone with neither."""
    return lambda seat="": Program(seat if isinstance(seat, str) else seating.issue(seat))


@pytest.fixture
def table(campaign):
    return f"/campaigns/{campaign.id}"


@pytest.fixture
def hero(owner):
    return f"/characters/{hero_north(owner)}"
