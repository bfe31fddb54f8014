from django.urls import path

from exchange.exporters.paper import views

urlpatterns = [
    path("ch/<character_id>/sheet.pdf", views.sheet, name="sheet_pdf"),
    path("c/<campaign_id>/print", views.drawer, name="print"),
    path("c/<campaign_id>/brief.pdf", views.brief, name="brief_pdf"),
    path("c/<campaign_id>/playbook.pdf", views.playbook, name="playbook_pdf"),
    path("c/<campaign_id>/moves.pdf", views.handout, name="handout_pdf"),
    path("rules/<slug:game>/playbook.pdf", views.playbook, name="rules-playbook-pdf"),
    path("rules/<slug:game>/moves.pdf", views.handout, name="rules-handout-pdf"),
]
