"""One device's bad connection: a proxy on loopback that stands before the test's own server."""

import socket
import time
from collections import Counter, deque
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

FAULTS = ("dropped", "reply lost", "reply cut short", "delayed", "reply delayed", "repeated", "copy comes late", "502")


class Line(ThreadingHTTPServer):
    """It spoils what a page's scripts send. Pages and static files always load."""

    request_queue_size = 64

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream_port = upstream_port
        # The (fault, seconds) that the next requests will meet.
        self.planned = {"GET": deque(), "POST": deque()}
        # A fault that every write meets, until the line is mended.
        self.lasting = None
        self.copies, self.streams, self.under_way = deque(), set(), set()
        self.met = Counter()
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def next_fault(self, method):
        with suppress(IndexError):
            return self.planned[method].popleft()
        return (self.lasting if method == "POST" else None), 0

    def forward(self, request):
        upstream = HTTPConnection("127.0.0.1", self.upstream_port, timeout=60)
        upstream.request(*request)
        return upstream

    def deliver_copies(self):
        while self.copies:
            with closing(self.forward(self.copies.popleft()).getresponse()) as reply:
                reply.read()

    def cut_streams(self):
        for stream in list(self.streams):
            with suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)
                self.met["stream cut"] += 1

    def mend(self):
        self.lasting = None
        for planned in self.planned.values():
            planned.clear()

    def close(self):
        self.shutdown()
        self.cut_streams()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    """One request to a connection, since Chromium quietly repeats a request that fails on a reused one."""

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = (self.command, self.path, body or None, {**self.headers, "Connection": "close"})
        with suppress(OSError, HTTPException):
            if self.path.partition("?")[0].endswith("/stream"):
                self.stream(request)
            else:
                self.exchange(request)

    do_GET = do_POST = relay

    def exchange(self, request):
        line = self.server
        fault, seconds = line.next_fault(self.command) if "HX-Request" in self.headers else (None, 0)
        if fault:
            line.met[fault] += 1
        if fault == "copy comes late":
            line.copies.append(request)
        if fault in ("dropped", "copy comes late"):
            return
        line.under_way.add(self)
        try:
            time.sleep(seconds if fault == "delayed" else 0)
            # Both are with the server before either is read.
            sent = [line.forward(request) for _ in range(2 if fault == "repeated" else 1)]
            for upstream in sent:
                with closing(upstream.getresponse()) as reply:
                    content = reply.read()
            time.sleep(seconds if fault == "reply delayed" else 0)
        finally:
            line.under_way.discard(self)
        if fault == "502":
            self.send_error(502)
        elif fault != "reply lost":
            self.send_head(reply, {"Content-Length": len(content)})
            self.wfile.write(content[: len(content) // 2] if fault == "reply cut short" else content)

    def stream(self, request):
        self.server.streams.add(self.connection)
        try:
            with closing(self.server.forward(request).getresponse()) as reply:
                self.send_head(reply, {})
                while chunk := reply.read1():
                    self.wfile.write(chunk)
        finally:
            self.server.streams.discard(self.connection)

    def send_head(self, reply, more):
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        for name, value in {**more, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *message):
        pass
