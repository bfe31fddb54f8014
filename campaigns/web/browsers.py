"""Whether a page is open inside another app, whose browser has cookies of its own and so keeps a seat to itself."""

import re

from django.http import HttpRequest

# Android's web view, and the apps that name themselves.
_APPS = re.compile(r"; wv\)|FBAN/|FB_IAB/|Instagram|Snapchat|MicroMessenger|LinkedInApp|musical_ly|\b(Line|GSA)/")


def in_app(request: HttpRequest) -> bool:
    agent = request.headers.get("User-Agent", "")
    # On iOS every real browser calls itself Safari, and a bare web view doesn't.
    return bool(_APPS.search(agent)) or (on_ios(request) and "Safari/" not in agent)


def on_ios(request: HttpRequest) -> bool:
    """There the sheet that some apps open links in can't be told from Safari, and still has its own cookies."""
    return bool(re.search("iPhone|iPad", request.headers.get("User-Agent", "")))
