"""One request to Discord. The address holds the token, so no exception or log line may carry it out of here."""

import json
import logging
import math
import re
from typing import Any, NamedTuple
from urllib.parse import quote

from django.conf import settings

from campaigns.web.address import base_url
from exchange.discord.models import Post, Webhook
from exchange.discord.pictures import webp_of
from rules.common.sizes import KB

DISCORD = "https://discord.com/api/v10"
_TIMEOUT = (3.0, 5.0)
_MAX_REPLY = 64 * KB
_LONGEST_WAIT = 24 * 3600.0
_NO_LINK_PREVIEWS = 1 << 2
_FILE_NAME = "picture.webp"

# Its warnings quote the address.
logging.getLogger("urllib3").setLevel(logging.CRITICAL)


class Answer(NamedTuple):
    status: int  # 0 where there was none
    message: str = ""
    code: object = None  # Discord's own, for an error
    wait: float = 0  # seconds that Discord wants before the next request
    everywhere: bool = False  # and that goes for every webhook


def send(webhook: Webhook, post: Post) -> Answer:
    """Posts, edits or deletes, whichever makes the message say what it should."""
    import requests
    import urllib3
    from requests_hardened import Config, HTTPSession

    url = f"{settings.DISCORD_STAND_IN or DISCORD}/webhooks/{webhook.number}/{webhook.token}"
    method, query = "POST", {"wait": "true"}
    if post.message:
        method, query, url = "PATCH" if post.text else "DELETE", {}, f"{url}/messages/{post.message}"
    if webhook.thread:
        query["thread_id"] = webhook.thread
    body = _body(post) if post.text else {}
    config = Config(
        ip_filter_enable=True,
        ip_filter_allow_loopback_ips=bool(settings.DISCORD_STAND_IN),
        never_redirect=True,
        default_timeout=_TIMEOUT,
        # Discord may block a request that doesn't give an address and a version in this form.
        user_agent_override=f"DiscordBot ({quote(base_url(), safe=':/[]')}, 1) UMF",
    )
    try:
        with HTTPSession(config) as session:
            # A proxy would take the request past the check on where it goes.
            session.trust_env = False
            with session.request(method, url, params=query, stream=True, **body) as reply:
                return _answer(reply.status_code, reply.headers, reply.raw.read(_MAX_REPLY, decode_content=True))
    except (requests.RequestException, urllib3.exceptions.HTTPError, OSError):
        return Answer(0)


def _body(post: Post) -> dict[str, Any]:
    """The request's body, as arguments for requests. A message with a file goes as a form, with its JSON in a field."""
    message: dict[str, Any] = {"content": post.text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    webp = webp_of(post.picture)
    if webp or post.message:
        # An edit keeps just the attachments that it lists, so a picture that has been replaced goes.
        message["attachments"] = [{"id": 0, "filename": _FILE_NAME}] if webp else []
    if not webp:
        return {"json": message}
    return {"data": {"payload_json": json.dumps(message)}, "files": {"files[0]": (_FILE_NAME, webp, "image/webp")}}


def _answer(status: int, headers: Any, content: bytes) -> Answer:
    try:
        fields = dict(json.loads(content))
    except (ValueError, TypeError):
        fields = {}
    waits = [headers.get("X-RateLimit-Reset-After")] if headers.get("X-RateLimit-Remaining") == "0" else []
    if status == 429:
        waits += [fields.get("retry_after"), headers.get("Retry-After")]
    message = str(fields.get("id", ""))
    everywhere = status == 429 and bool(fields.get("global") or headers.get("X-RateLimit-Global") or not fields)
    wait = max(map(_seconds, waits), default=0)
    message = message if re.fullmatch(r"[0-9]{1,24}", message) else ""
    return Answer(status, message, code=fields.get("code"), wait=wait, everywhere=everywhere)


def _seconds(value: Any) -> float:
    try:
        seconds = float(value)
    except (TypeError, ValueError):
        return 0
    return min(seconds, _LONGEST_WAIT) if math.isfinite(seconds) else 0
