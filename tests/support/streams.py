"""Reading what a page's stream carries."""

import json
import re


def updates_in(sent):
    return [json.loads(data) for data in re.findall(rb"^event: update\nid: \w+\ndata: (.+)\n\n", sent, re.MULTILINE)]
