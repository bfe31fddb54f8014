"""Reading what a page's stream carries."""

import json
import math
import re
from unittest import mock
from urllib.parse import urlencode

from campaigns.live import feeds


def updates_in(sent):
    return [json.loads(data) for data in re.findall(rb"^event: update\nid: \w+\ndata: (.+)\n\n", sent, re.MULTILINE)]


def opening_of(visitor, table, **asked):
    """What a page's stream opens with. No update is too long, so a guard reads that of every page."""
    with mock.patch.object(feeds, "LONGEST_UPDATE", math.inf):
        stream = visitor.read(f"{table}stream?{urlencode(asked)}")
    assert stream.status_code == 200, asked
    return stream.content
