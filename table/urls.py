from django.urls import path

from table.views import drawers, gm, journal, sessions, safety, search, threads, ties

urlpatterns = [
    path("c/<campaign_id>/", gm.TablePage.view(), name="table"),
    path("c/<campaign_id>/presence", gm.presence, name="presence"),
    path("c/<campaign_id>/secret-dice", drawers.secret_dice, name="secret_dice"),
    path("c/<campaign_id>/log/<entry_id>/deal", drawers.deal, name="deal_damage"),
    path("c/<campaign_id>/party/<character_id>", drawers.character, name="party_member"),
    path("c/<campaign_id>/party/<character_id>/miss", drawers.miss, name="on_a_miss"),
    path("people/<subject_id>/attack", drawers.attack, name="attack"),
    path("c/<campaign_id>/start-session", sessions.StartPage.view(), name="start_session"),
    path("c/<campaign_id>/end-session", sessions.EndPage.view(), name="end_session"),
    path("c/<campaign_id>/journal", journal.SessionPage.view(), name="journal"),
    path("c/<campaign_id>/journal/sessions/<int:number>", journal.SessionPage.view(), name="session"),
    path("c/<campaign_id>/journal/sessions/<int:number>/edit", journal.edit_session, name="edit_session"),
    path("c/<campaign_id>/journal/notes", journal.add_note, name="add_note"),
    path("c/<campaign_id>/journal/notes/<note_id>", journal.NotePage.view(), name="note"),
    path("c/<campaign_id>/journal/notes/<note_id>/edit", journal.edit_note, name="edit_note"),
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
