from django.urls import path

from table.own_game import views

urlpatterns = [
    path("own-game", views.start, name="start_own_game"),
    path("own-game/check", views.preview_start, name="preview_own_game"),
    path("c/<campaign_id>/game.yaml", views.download_game, name="download_game"),
    path("c/<campaign_id>/game/check", views.preview_version, name="preview_game_version"),
    path("c/<campaign_id>/game/replace", views.replace, name="replace_game"),
]
