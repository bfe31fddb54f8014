from django.urls import path

from campaigns.views import live

urlpatterns = [
    path("c/<campaign_id>/do", live.do, name="do"),
    path("c/<campaign_id>/refresh", live.refresh, name="refresh"),
    path("c/<campaign_id>/stream", live.stream, name="stream"),
    path("c/<campaign_id>/log", live.LogPage.view(), name="log"),
    path("c/<campaign_id>/log/older", live.older_entries, name="older_entries"),
]
