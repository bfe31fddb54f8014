from django.urls import include, path

from characters.urls import of_one_character
from umfsite.web import connection_check, errors, health, offline

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("readyz", health.readyz, name="readyz"),
    # Routes are tried in order. Most taps go here, and any other request passes these in one step.
    path("ch/<character_id>/", include(of_one_character)),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("table.urls")),
    path("", include("rules.urls")),
    path("", include("exchange.urls")),
    path("check", connection_check.check, name="check_setup"),
    path("check/stream", connection_check.stream, name="check_stream"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("worker.js", offline.worker),
    path("offline/", offline.shelf, name="offline_shelf"),
    path("offline/seats", offline.seats),
    path("offline/rules/<slug:game>", offline.rule_pages),
]
