"""Export and import, which should take time in step with the campaign's size."""

import json
import statistics
from argparse import Namespace
from collections.abc import Iterator

from bench import data
from bench.client import Line, WrongReply
from bench.report import Row
from campaigns.models import Entry
from campaigns.seats import seating
from tests.support.servers import Server


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    usual, large = (_times(Line(server.port), data.usual(times), repeats) for times, repeats in ((1, 5), (10, 3)))
    for case in ("export", "import"):
        growth, size = large[case] / usual[case], large["entries"] / usual["entries"]
        measured = f"{growth:.1f}× the usual ({usual[case]:.2f} s to {large[case]:.2f} s) for {size:.1f}× the log"
        yield Row(f"Ten times the campaign: {case}", measured, "linear, within 20%", growth <= size * 1.2)


def _times(line: Line, table: data.Table, repeats: int) -> dict[str, float]:
    key = {"Authorization": f"Bearer {seating.issue(table.gm)}", "Accept-Encoding": "gzip"}
    entries = Entry.objects.visible_to(table.gm).filter(quiet=False).count()
    exports, imports = [], []
    for _ in range(repeats):
        file = line.ask(f"/api/v1/campaigns/{table.gm.campaign_id}/export", key).showing("Hero North")
        made = line.ask("/api/v1/campaigns/import", {"Content-Type": "application/json"}, file.body)
        if Entry.objects.filter(campaign_id=json.loads(made.body)["id"]).count() < entries:
            raise WrongReply("The import lost some of the log")
        exports.append(file.seconds)
        imports.append(made.seconds)
    return {"export": statistics.median(exports), "import": statistics.median(imports), "entries": entries}
