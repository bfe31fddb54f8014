from django.urls import URLPattern, URLResolver, path

from exchange.api import site
from exchange.views import files

urlpatterns: list[URLPattern | URLResolver] = [
    path(site.PREFIX, site.routes()),
    path("c/<campaign_id>/files", files.Files.view(), name="files"),
]
