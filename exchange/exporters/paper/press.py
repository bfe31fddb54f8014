"""Runs the typesetter, for a bounded time and only so many at once."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Literal

from django.conf import settings

from exchange.exporters.paper.outline import outline
from rules.common.refusal import Refusal

Size = Literal["a4", "letter"]
PAPERS: dict[Size, str] = {"a4": "a4", "letter": "us-letter"}

SECONDS = 45
_PATIENCE = 3
# Half of the server's threads, so that rolls go on while the table prints.
_presses = threading.BoundedSemaphore(2)


def press(html: str, size: Size) -> bytes:
    if not _presses.acquire(timeout=_PATIENCE):
        raise Refusal("Other pages are being printed. Try again in a moment.", 429)
    try:
        document = json.dumps({"paper": PAPERS[size], "root": outline(html)}, ensure_ascii=False)
        command = [sys.executable, "-P", str(Path(__file__).with_name("typeset.py")), str(settings.ASSETS)]
        done = subprocess.run(command, input=document.encode(), capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(f"That took over {SECONDS} seconds to lay out. Print the page from your browser.") from None
    finally:
        _presses.release()
    if done.returncode:
        raise RuntimeError(f"Typesetting failed: {done.stderr.decode(errors='replace')[-2000:]}")
    return done.stdout
