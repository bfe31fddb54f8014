from django.urls import URLPattern, URLResolver, include, path

from exchange import offline
from exchange.api import site
from exchange.views import discord, files, imports, lists

urlpatterns: list[URLPattern | URLResolver] = [
    path(site.PREFIX, site.routes()),
    path("c/<campaign_id>/", include("exchange.homebrew.urls")),
    path("c/<campaign_id>/files", files.Files.view(), name="files"),
    path("c/<campaign_id>/files/export", files.export_campaign, name="export_campaign"),
    path("c/<campaign_id>/files/vault", files.export_vault, name="export_vault"),
    path("c/<campaign_id>/files/character", imports.import_character, name="import_character"),
    path("c/<campaign_id>/files/character/preview", imports.preview_character, name="preview_character"),
    path("c/<campaign_id>/files/list", lists.bring_in, name="bring_in_list"),
    path("c/<campaign_id>/files/list/preview", lists.look_over, name="look_over_list"),
    path("c/<campaign_id>/files/npcs.csv", lists.export_npcs, name="export_npcs"),
    path("c/<campaign_id>/files/threads.csv", lists.export_threads, name="export_threads"),
    path("c/<campaign_id>/files/discord", discord.state, name="discord_state"),
    path("ch/<character_id>/export", files.export_character, name="export_character"),
    path("import", imports.import_campaign, name="import_campaign"),
    path("import/preview", imports.preview_campaign, name="preview_campaign"),
    path("", include("exchange.paper.urls")),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("worker.js", offline.worker),
    path("offline/", offline.shelf),
    path("offline/seats", offline.seats),
    path("offline/rules/<slug:game>", offline.rule_pages),
]
