"""A GM's device and its event stream, over real HTTP."""

import re
import threading
from contextlib import contextmanager, suppress

import requests

from tests.support.servers import wait_for

CSRF = "a" * 32


class Table:
    """A new campaign. Change `url` to reach it through another server."""

    def __init__(self, url, verify=True):
        self.url, self.verify, self.cookies = url, verify, {"csrftoken": CSRF}
        self.started = self.post("/start", {"name": "Night Shift"})
        assert self.started.ok, self.started.text
        self.cookies["umf_device"] = self.started.cookies["umf_device"]
        self.path = re.search(r'href="(/c/\w+/)"', self.started.text)[1]
        self.join_code = re.search(r"/join/(\w+)", self.started.text)[1]
        self.private_token = re.search(r"/key#([\w-]+)", self.started.text)[1]

    def get(self, path, **options):
        return requests.get(self.url + path, cookies=self.cookies, verify=self.verify, timeout=60, **options)

    def post(self, path, form, headers=None, timeout=60):
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF, "Origin": self.url, **(headers or {})}
        return requests.post(
            self.url + path, form, headers=headers, cookies=self.cookies, verify=self.verify, timeout=timeout
        )

    def write(self, text, **options):
        """Adds a thread. The same text again is a retry."""
        return self.do({"type": "add_thread", "text": text}, once=text.encode().hex()[:60], **options)

    def do(self, action, once, **options):
        return self.post(f"{self.path}do", action, {"Idempotency-Key": once}, **options)

    def links_work(self):
        opened = self.post("/key", {"token": self.private_token})
        return opened.headers.get("HX-Redirect") == self.path and self.get(f"/join/{self.join_code}").ok

    def raw(self, method, page, more=""):
        cookie = f"Cookie: umf_device={self.cookies['umf_device']}"
        return f"{method} {self.path}{page} HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n{more}\r\n"

    @contextmanager
    def listen(self):
        stream = Stream(self)
        stream.start()
        try:
            assert stream.opened.wait(20)
            yield stream
        finally:
            stream.done.set()


class Stream(threading.Thread):
    """Reconnects from its cursor, as a page does. It ends with its server's next word after `done`."""

    def __init__(self, table):
        super().__init__(daemon=True)
        self.table, self.url, self.cursors, self.data = table, table.url, [], []
        self.opened, self.done = threading.Event(), threading.Event()

    def run(self):
        while not self.done.wait(0.05):
            with suppress(requests.RequestException):
                self._read()

    def _read(self):
        address, after = f"{self.url}{self.table.path}stream", {"Last-Event-ID": ["start", *self.cursors][-1]}
        options = {"cookies": self.table.cookies, "verify": self.table.verify, "stream": True, "timeout": 30}
        with requests.get(address, headers=after, **options) as reply:
            reply.raise_for_status()
            self.opened.set()
            for line in reply.iter_lines(chunk_size=None):
                if self.done.is_set():
                    return
                field, _, value = line.decode().partition(": ")
                {"id": self.cursors, "data": self.data}.get(field, []).append(value)

    def reach(self, cursor):
        """Every cursor heard, once this one is the latest."""
        wait_for(lambda: self.cursors[-1:] == [cursor] and len(self.data) == len(self.cursors))
        return self.cursors
