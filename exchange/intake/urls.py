from django.urls import path

from exchange.intake import pages, views

urlpatterns = [
    path("c/<campaign_id>/imports", pages.UploadPage.view(), name="upload"),
    path("c/<campaign_id>/imports/begin", views.begin, name="begin_import"),
    path("imports", pages.upload_page, name="new_upload"),
    path("imports/begin", views.begin, name="begin_new_import"),
    path("imports/<job_id>", pages.job_page, name="import_job"),
    path("imports/<job_id>/pieces/<int:offset>", views.receive),
    path("imports/<job_id>/choose", views.choose),
    path("imports/<job_id>/go", views.go),
    path("imports/<job_id>/list", views.preview_list, name="look_over_import"),
    path("imports/<job_id>/open", views.open_campaign),
    path("imports/<job_id>/drop", views.drop),
]
