from django.urls import URLPattern, URLResolver, include, path

from exchange.api import site
from exchange.archive import views as archive_views
from exchange.discord import views as discord_views
from exchange.exporters import views as export_views
from exchange.importers import views as import_views

urlpatterns: list[URLPattern | URLResolver] = [
    path(site.PREFIX, site.routes()),
    path("c/<campaign_id>/files", export_views.Files.view(), name="files"),
    path("c/<campaign_id>/files/export", export_views.export_campaign, name="export_campaign"),
    path("c/<campaign_id>/files/archive", export_views.export_archive, name="export_archive"),
    path("c/<campaign_id>/files/vault", export_views.export_vault, name="export_vault"),
    path("c/<campaign_id>/files/character", archive_views.import_character, name="import_character"),
    path("c/<campaign_id>/files/character/preview", archive_views.preview_character, name="preview_character"),
    path("c/<campaign_id>/files/list", import_views.bring_in, name="bring_in_list"),
    path("c/<campaign_id>/files/list/preview", import_views.look_over, name="look_over_list"),
    path("c/<campaign_id>/files/npcs.csv", import_views.export_npcs, name="export_npcs"),
    path("c/<campaign_id>/files/threads.csv", import_views.export_threads, name="export_threads"),
    path("c/<campaign_id>/files/discord", discord_views.state, name="discord_state"),
    path("ch/<character_id>/export", export_views.export_character, name="export_character"),
    path("import", archive_views.import_campaign, name="import_campaign"),
    path("", include("exchange.intake.urls")),
    path("", include("exchange.exporters.paper.urls")),
]
