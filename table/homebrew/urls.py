from django.urls import path

from table.homebrew import concept_views, editors, views

urlpatterns = [
    path("homebrew", views.HomebrewPage.view(), name="homebrew"),
    path("homebrew/pack.yaml", views.download_pack, name="download_pack"),
    path("homebrew/check", views.check_upload, name="check_pack"),
    path("homebrew/upload", views.upload, name="upload_pack"),
    path("homebrew/concept-from/<character_id>", concept_views.save_as_concept, name="save_as_concept"),
    path("homebrew/wording", editors.WordingEditor.view(), name="reword"),
    path("homebrew/wording/preview", editors.preview_wording, name="preview_wording"),
    path("homebrew/wording/save", editors.save_wording, name="save_wording"),
    path("homebrew/<slug:section>/new", editors.Editor.view(), name="new_rule"),
    path("homebrew/<slug:section>/edit/<path:key>", editors.Editor.view(), name="edit_rule"),
    path("homebrew/<slug:section>/delete/<path:key>", views.confirm_delete, name="confirm_delete_rule"),
    path("homebrew/<slug:section>/preview", editors.preview_rule, name="preview_rule"),
    path("homebrew/<slug:section>/save", editors.save_rule, name="save_rule"),
]
