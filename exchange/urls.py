from django.urls import URLPattern, URLResolver, path

from exchange.api import site

urlpatterns: list[URLPattern | URLResolver] = [
    path(site.PREFIX, site.routes()),
]
