"""One side of a comparison: starts a server, and plays a round of requests for each number on standard input.

It runs as a script, with either commit's files on the path, so that each commit's own benchmark makes the data and
speaks the protocol. It may therefore use only names that every commit has.
"""

import json
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import django


def main(folder: Path, variables: dict[str, str]) -> None:
    # Leaving by an exception stops the server, which has a session of its own.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with import_module("bench.__main__").Server(folder, **variables).start() as server:
        os.environ.clear()
        os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="umfsite.settings", UMF_LOG_LEVEL="error")
        django.setup()
        from bench import client, data, requests

        evening = requests.Evening(client.Line(server.port), data.usual(1))
        for number in sys.stdin:
            print(json.dumps({case: reply.seconds for case, reply in evening.round(int(number))}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
