"""Making the tables' requests as somebody, and seeing what they did."""

import io
import json
import re
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.test.client import MULTIPART_CONTENT
from django.utils.http import urlencode
from pypdf import PdfReader

from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from rules.games import GAMES

GMS = frozenset({"gm", "co_gm"})
OWNER = GMS | {"owner"}
PLAYERS = OWNER | {"teammate"}
SEATED = PLAYERS | {"spectator"}
KEYED = SEATED | {"stranger"}
ANYONE = KEYED | {"revoked", "nobody"}

CSRF = "c" * 32
_NAMED = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Call:
    """A request that works for `who` and nobody else. "{name}" stands for one of a world's ids."""

    who: frozenset
    method: str
    url: str
    body: Any = field(default_factory=dict)
    game: str = ""  # if it works in just one

    def __str__(self):
        kind = self.body.get("type", "") if isinstance(self.body, dict) else ""
        return f"{self.method} {self.url[:150]} {str(kind)[:40]}".strip()

    @property
    def names(self):
        return set(_NAMED.findall(f"{self.url} {self.body}"))

    def filled(self, world, **instead):
        ids = {**world.ids, **instead}

        def fill(value):
            if callable(value):
                return value(world)
            if isinstance(value, dict):
                return {key: fill(one) for key, one in value.items()}
            if isinstance(value, list):
                return [fill(one) for one in value]
            return _NAMED.sub(lambda name: ids[name[1]], value) if isinstance(value, str) else value

        return replace(self, url=fill(self.url), body=fill(self.body))


def get(who, url, game=""):
    return Call(who, "GET", url, game=game)


def post(who, url, body=None, /, game="", **fields):
    return Call(who, "POST", url, body or fields, game)


class Visitor:
    """One device with a cookie for pages and a key for the API. It forgets what it is sent, and checks CSRF."""

    def __init__(self, *held):
        self.client, self.cookies, self.key = Client(enforce_csrf_checks=True), {"csrftoken": CSRF}, ""
        if held:
            token = self.cookies[DEVICE_COOKIE] = seating.new_token()
            self.key = seating.issue(held[0])
            for seat in held:
                seating.seat_device(seat, seating.digest_of(token), "A browser")

    def send(self, call, **headers):
        body, kind = _encoded(call)
        if not call.url.startswith("/api/"):
            headers = {"X-CSRFToken": CSRF, **({} if call.method == "GET" else {"HX-Request": "true"}), **headers}
        elif self.key:
            headers = {"Authorization": f"Bearer {self.key}", **headers}
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        if kind is MULTIPART_CONTENT:
            return self.client.post(call.url, body, headers=headers)
        reply = self.client.generic(call.method, call.url, body, headers.pop("Content-Type", kind), headers=headers)
        if reply.streaming and reply["Content-Type"] == "application/zip":
            # The sweeps read a reply more than once, and take it for text.
            return HttpResponse(reply.getvalue(), status=reply.status_code, headers=reply.headers, charset="latin-1")
        return reply

    def read(self, url, **headers):
        return self.send(Call(ANYONE, "GET", url), **headers)


def _encoded(call):
    body = call.body
    if call.method == "GET" or isinstance(body, bytes):
        return body or b"", "application/octet-stream"
    if call.url.startswith("/api/"):
        return json.dumps(body), "application/json"
    if any(isinstance(value, bytes) for value in body.values()):
        files = {name: SimpleUploadedFile("sent", value) for name, value in body.items() if isinstance(value, bytes)}
        return {**body, **files}, MULTIPART_CONTENT
    return form_encoded(body), "application/x-www-form-urlencoded"


def form_encoded(body):
    def pairs(name, value):
        if isinstance(value, dict):
            return [pair for key, one in value.items() for pair in pairs(f"{name}.{key}", one)]
        if isinstance(value, list):
            return [pair for one in value for pair in pairs(name, one)]
        return [(name, str(value).encode(errors="surrogatepass"))]

    return urlencode([pair for name, value in body.items() for pair in pairs(name, value)])


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stored():
    """Every row but the official rules, which no request writes."""
    with connection.cursor() as cursor:
        rows = {}
        for model in apps.get_models():
            names = [field.attname for field in model._meta.concrete_fields]
            only = (
                f" WHERE pack_id NOT IN {tuple(GAMES)}"
                if model._meta.app_label == "rules" and "pack_id" in names
                else ""
            )
            cursor.execute(f"SELECT * FROM {model._meta.db_table}{only} ORDER BY 1")
            rows[model._meta.db_table] = cursor.fetchall()
        return rows


@contextmanager
def writes():
    """The statements sent meanwhile that could change something."""
    found = []

    def note(execute, sql, *rest):
        if not sql.lstrip("( \n").startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
            found.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield found


def text_of(response):
    """All that a reply says, out of whatever it is packed in."""
    content, kind = response.getvalue(), response.get("Content-Type", "")
    if kind == "application/zip":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return "\n".join(f"{name}\n{archive.read(name).decode(errors='replace')}" for name in archive.namelist())
    if kind == "application/pdf":
        return _printed(content)
    return content.decode(errors="replace")


@cache
def _printed(pdf):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
