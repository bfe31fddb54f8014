"""The home screen, and what static/offline/worker.js needs in order to keep pages for when there is no signal."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.seats.access import seats_on_device
from rules import library
from rules.reference.links import rule_url
from umfsite.assets import styles

_NIGHT = "#0b0f17"
_LISTED = ("paths", "playbooks", "articles", "tables", "spells", "gear", "gm_lists", "foe_tiers")
# What a kept page may load.
_ASSETS = ("css/*/*.css", "img/*.svg", "js/*/*.js")
_READER = "js/offline/reader.js"
_FONTS = ("fonts/fonts.css", "fonts/lora.woff2", "fonts/lora-italic.woff2", "fonts/montserrat.woff2")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "UMF",
        "description": "Character sheets and a campaign table for your group.",
        "start_url": "/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A stub that loads the service worker. It stands at the root, as a worker controls only the pages under it."""
    folder = settings.ASSETS / "static"
    paths = {path for kind in _ASSETS for path in folder.glob(kind)} - set(styles.parts(folder))
    found = sorted(path.relative_to(folder).as_posix() for path in paths)
    given = {
        "assets": [static(name) for name in (*found, *_FONTS)],
        "reader": static(_READER),
    }
    script = f"const SITE = {json.dumps(given)};\nimportScripts({json.dumps(static('offline/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    """The list of kept pages, shown in place of any page that wasn't kept."""
    return render(request, "offline/shelf.html")


@require_safe
def seats(request: HttpRequest) -> HttpResponse:
    """The seats that this device still holds. The worker wipes what it kept for any other."""
    return JsonResponse({"seats": [seat.id for seat in seats_on_device(request) if not seat.campaign.deleted_at]})


@require_safe
def rule_pages(request: HttpRequest, game: str) -> HttpResponse:
    rules = library.named(game)
    pages = {rule_url(rules, section, one).partition("#")[0] for section in _LISTED for one in rules.sections[section]}
    pages.add(reverse("rules-terms", args=[game]))
    return JsonResponse({"pages": [*sorted(pages), reverse("rules-credits"), reverse("rules", args=[game])]})
