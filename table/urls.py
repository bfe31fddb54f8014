from django.urls import path

from table.views import ties

urlpatterns = [
    path("c/<campaign_id>/people/ties", ties.TiesPage.view(), name="ties"),
]
