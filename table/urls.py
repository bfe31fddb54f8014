from django.urls import path

from table.views import safety, search, threads, ties

urlpatterns = [
    path("c/<campaign_id>/search", search.search, {"template": "search/drawer.html"}, name="search"),
    path("c/<campaign_id>/search/hits", search.search, {"template": "search/hits.html"}, name="search_hits"),
    path("c/<campaign_id>/homebrew-rule/<path:key>", search.HomebrewRulePage.view(), name="homebrew_rule"),
    path("c/<campaign_id>/safety/", safety.SafetyPage.view(), name="safety"),
    path("c/<campaign_id>/safety/limits", safety.act, {"action": "add_limit"}, name="add_limit"),
    path("c/<campaign_id>/safety/pause", safety.act, {"action": "pause"}, name="pause"),
    path("c/<campaign_id>/safety/resume", safety.act, {"action": "resume"}, name="resume"),
    path("c/<campaign_id>/people/ties", ties.TiesPage.view(), name="ties"),
    path("c/<campaign_id>/threads", threads.ThreadsPage.view(), name="threads"),
    path("threads/<thread_id>/edit", threads.edit, name="edit_thread"),
]
