import os
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import CommandError

from umfsite import schema
from umfsite.assets.collect import collect_if_changed
from umfsite.database import is_postgresql, sole_use
from umfsite.management.base import OperatorCommand
from umfsite.server import network

_ONE_PROCESS = "SQLite allows one process, or live updates would be lost. For more, set DATABASE_URL to PostgreSQL."


class Command(OperatorCommand):
    help = "Prepares the data folder and the database, then serves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
        parser.add_argument("--lan", action="store_true", help="let phones on this network in, and print a QR code")
        parser.add_argument("--no-browser", action="store_true", help="don't open the browser from a terminal")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes (PostgreSQL only)")

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not is_postgresql():
            raise CommandError(f"--workers {workers}: {_ONE_PROCESS}")
        # uvicorn raises the signal again once it has shut down, and being asked to stop is no failure.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        listener = network.listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
        with nullcontext() if is_postgresql() else sole_use(f"Another server is using this database. {_ONE_PROCESS}"):
            schema.upgrade()
            collect_if_changed()
            self._announce(listener, lan)
            if not options["no_browser"]:
                _open_browser(listener)
            with suppress(KeyboardInterrupt):
                _run(listener, workers)

    def _announce(self, listener: socket.socket, lan: bool) -> None:
        host, port = listener.getsockname()[:2]
        local = network.url(host, port)
        nearby = [network.url(address, port) for address in network.lan_addresses()] if host == "0.0.0.0" else []
        if lan and nearby:
            # Workers are new processes, which read their settings afresh.
            settings.LAN_URL = os.environ["UMF_LAN_URL"] = nearby[0]
        # Commands that print links have no request to learn the address from. A full disk must not stop a start.
        with suppress(OSError):
            (settings.DATA_DIR / "address").write_text(settings.LAN_URL or local)
        public = f", for {settings.PUBLIC_URL}" if settings.PUBLIC_URL else ""
        self.stdout.write(f"UMF is at {local}{public}\nIts data folder is {settings.DATA_DIR}. Ctrl-C stops it.")
        if lan and nearby:
            import segno

            self.stdout.write(f"Phones on this network: {' or '.join(nearby)}")
            with suppress(UnicodeEncodeError):
                segno.make(nearby[0], micro=False).terminal(sys.stdout, compact=True, border=2)
        elif lan:
            self.stdout.write("Found no network address to share. Is this computer on the Wi-Fi?")
        self.stdout.flush()


def _open_browser(listener: socket.socket) -> None:
    # Without a desktop, as over SSH, a text browser would take over the terminal.
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if sys.stdout.isatty() and has_desktop:
        local = network.url(*listener.getsockname()[:2])
        # The port already takes connections, so the browser waits for the server. Some browsers never return.
        address = local if settings.LAN else settings.PUBLIC_URL or local
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _run(listener: socket.socket, workers: int) -> None:
    network.allow_many_connections()
    config = uvicorn.Config(
        "umfsite.server.app:create",
        factory=True,
        workers=workers,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        # Longer than proxies keep an idle connection, or they would send requests down one that is closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=2,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        from uvicorn.supervisors import Multiprocess

        Multiprocess(config, [listener]).run()
