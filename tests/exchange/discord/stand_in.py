"""A Discord on loopback. It keeps a channel, and refuses what the real one is documented to refuse."""

import json
import re
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

NUMBER, TOKEN = "123456789012345678", "made-up_token-" + "x" * 40
ADDRESS = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        url, stand_in = urlsplit(self.path), self.server
        body, self.files = self.read_body()
        stand_in.requests.append((self.command, self.path, body))
        status, reply, headers = stand_in.script.pop(0) if stand_in.script else self.serve(url, body)
        if status is None:
            return
        content = json.dumps(reply).encode() if reply else b""
        self.send_response(status)
        for name, value in {**stand_in.limits, **headers, "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PATCH = do_DELETE = do_GET = respond

    def read_body(self):
        """A form holds the JSON in `payload_json`, and each file under `files[n]`."""
        kind, content = (
            self.headers.get("Content-Type", ""),
            self.rfile.read(int(self.headers.get("Content-Length", 0))),
        )
        if not kind.startswith("multipart/form-data"):
            return json.loads(content or "null"), {}
        form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + content)
        parts = {part.get_param("name", header="Content-Disposition"): part for part in form.get_payload()}
        return json.loads(parts.pop("payload_json").get_payload(decode=True)), parts

    def serve(self, url, body):
        hook, _, message = url.path.partition("/messages/")
        channel = self.server.channel
        if not re.match(r"DiscordBot \(https?://[^\s,]+, [\d.]+\)", self.headers.get("User-Agent", "")):
            return 403, {"code": 40333}, {}
        if not hook.endswith(f"/{TOKEN}"):
            return 404, {"code": 10015}, {}
        if message and message not in channel:
            return 404, {"code": 10008}, {}
        if self.server.locked and self.command == "POST":
            return 403, {"code": 160005}, {}
        # Only a new message reopens a thread.
        self.server.archived &= self.command != "POST"
        if self.server.archived:
            return 400, {"code": 50083}, {}
        if self.command == "DELETE":
            del channel[message]
            self.server.attached.pop(message, None)
            return 204, None, {}
        if not 0 < len(body["content"].strip().encode("utf-16-le")) <= 4000:
            return 400, {"code": 50035}, {}
        listed = {f"files[{one['id']}]": one["filename"] for one in body.get("attachments", ())}
        if listed != {name: part.get_filename() for name, part in self.files.items()}:
            return 400, {"code": 50035}, {}
        message = message or str(next(self.server.ids))
        if "attachments" in body:
            self.server.attached[message] = [part.get_payload(decode=True) for part in self.files.values()]
        channel[message] = body["content"]
        waited = self.command == "PATCH" or parse_qs(url.query).get("wait") == ["true"]
        return (200, {"id": message}, {}) if waited else (204, None, {})

    def log_message(self, *args):
        pass


class StandIn(HTTPServer):
    """`script` holds (status, body, headers) to answer with before it behaves; a status of None hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.channel, self.requests, self.script, self.limits, self.ids = {}, [], [], {}, count(900)
        self.archived = self.locked = False
        self.attached = {}

    @property
    def said(self):
        return list(self.channel.values())

    @property
    def pictures(self):
        return [picture for pictures in self.attached.values() for picture in pictures]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
