from django.urls import include, path

from table.board import views as board_views
from table.cases import views as case_views
from table.demo import views as demo_views
from table.gm_screen import drawer_views, thread_views, watch_views
from table.gm_screen import views as gm_screen_views
from table.journal import editor_views, shelf_views
from table.journal import views as journal_views
from table.search import views as search_views
from table.sessions import views as session_views
from table.settings import views as settings_views
from table.tabs import views as tab_views
from table.tv import views as tv_views

urlpatterns = [
    path("c/<campaign_id>/", gm_screen_views.TablePage.view(), name="table"),
    path("demo", demo_views.start, name="demo"),
    path("c/<campaign_id>/demo", demo_views.switch, name="switch_demo"),
    path("c/<campaign_id>/settings", settings_views.SettingsPage.view(), name="settings"),
    path("c/<campaign_id>/pitch", settings_views.pitch, name="pitch"),
    path("c/<campaign_id>/restore", settings_views.restore, name="restore_campaign"),
    path("c/<campaign_id>/watch", tv_views.TvPage.view(), name="watch"),
    path("c/<campaign_id>/spectator-link", watch_views.spectator_link, name="spectator_link"),
    path("c/<campaign_id>/view-as", watch_views.view_as, name="view_as"),
    path("c/<campaign_id>/view-as/stop", watch_views.stop_viewing, name="stop_viewing"),
    path("c/<campaign_id>/presence", gm_screen_views.presence, name="presence"),
    path("c/<campaign_id>/table/finds", drawer_views.finds, name="finds_drawer"),
    path("c/<campaign_id>/table/generator", drawer_views.generator, name="quick_generator"),
    path("c/<campaign_id>/table/mission", drawer_views.mission, name="mission_drawer"),
    path("c/<campaign_id>/table/threads", drawer_views.threads, name="threads_drawer"),
    path("c/<campaign_id>/secret-dice", drawer_views.secret_dice, name="secret_dice"),
    path("c/<campaign_id>/party/<character_id>", drawer_views.character, name="party_member"),
    path("c/<campaign_id>/party/<character_id>/miss", drawer_views.miss, name="on_a_miss"),
    path("c/<campaign_id>/start-session", session_views.StartPage.view(), name="start_session"),
    path("c/<campaign_id>/end-session", session_views.EndPage.view(), name="end_session"),
    path("c/<campaign_id>/case", case_views.CasePage.view(), name="case"),
    path("c/<campaign_id>/cases", case_views.CasesPage.view(), name="cases"),
    path("c/<campaign_id>/cases/<case_id>", case_views.CasePage.view(), name="one_case"),
    path("c/<campaign_id>/cases/<case_id>/edit", case_views.edit_case, name="edit_case"),
    path("c/<campaign_id>/cases/<case_id>/board", case_views.CaseBoardPage.view(), name="case_board"),
    path("c/<campaign_id>/cases/<case_id>/board/list", board_views.as_list, name="case_board_list"),
    path("c/<campaign_id>/cases/<case_id>/pin", board_views.pin, name="pin_to_case"),
    path("c/<campaign_id>/cases/<case_id>/connect", board_views.connect, name="connect_cards"),
    path("c/<campaign_id>/leads/<lead_id>", case_views.edit_lead, name="edit_lead"),
    path("c/<campaign_id>/connections/<connection_id>", board_views.edit_connection, name="edit_connection"),
    path("c/<campaign_id>/board", board_views.CityBoardPage.view(), name="city_board"),
    path("c/<campaign_id>/board/list", board_views.as_list, name="city_board_list"),
    path("c/<campaign_id>/board/find", board_views.find, name="find_on_board"),
    path("c/<campaign_id>/badges", tab_views.badges, name="badges"),
    path("c/<campaign_id>/journal", journal_views.SessionPage.view(), name="journal"),
    path("c/<campaign_id>/journal/sessions/<int:number>", journal_views.SessionPage.view(), name="session"),
    path("c/<campaign_id>/journal/sessions/<int:number>/edit", journal_views.edit_session, name="edit_session"),
    path("c/<campaign_id>/journal/notes", journal_views.add_note, name="add_note"),
    path("c/<campaign_id>/journal/notes/<note_id>", journal_views.NotePage.view(), name="note"),
    path("c/<campaign_id>/journal/notes/<note_id>/edit", journal_views.edit_note, name="edit_note"),
    path("c/<campaign_id>/journal/notes/<note_id>/versions", shelf_views.versions, name="note_versions"),
    path("c/<campaign_id>/journal/notes/<note_id>/as-player", shelf_views.read_as, name="read_as"),
    path("c/<campaign_id>/journal/find", shelf_views.find, name="find_page"),
    path("c/<campaign_id>/journal/folder", shelf_views.folder, name="folder"),
    path("c/<campaign_id>/editor/complete", editor_views.complete, name="complete_link"),
    path("c/<campaign_id>/editor/preview", editor_views.preview, name="preview_text"),
    path("c/<campaign_id>/editor/pictures", editor_views.attach, name="attach_picture"),
    path("c/<campaign_id>/search", search_views.search, {"template": "search/drawer.html"}, name="search"),
    path("c/<campaign_id>/search/hits", search_views.search, {"template": "search/hits.html"}, name="search_hits"),
    path("c/<campaign_id>/homebrew-rule/<path:key>", search_views.HomebrewRulePage.view(), name="homebrew_rule"),
    # The board's address in the first release.
    path("c/<campaign_id>/people/ties", board_views.CityBoardPage.view(), name="ties"),
    path("c/<campaign_id>/threads", thread_views.ThreadsPage.view(), name="threads"),
    path("threads/<thread_id>/edit", thread_views.edit, name="edit_thread"),
    path("", include("table.own_game.urls")),
    path("c/<campaign_id>/", include("table.fights.urls")),
    path("c/<campaign_id>/", include("table.homebrew.urls")),
]
