from django.urls import include, path

urlpatterns = [
    path("", include("rules.urls")),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("table.urls")),
    path("", include("exchange.urls")),
]
