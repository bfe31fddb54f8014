from django.urls import path

from campaigns.city import list_views
from campaigns.city import views as city_views
from campaigns.clues import views as clue_views
from campaigns.dates import views as date_views
from campaigns.deleted import views as deleted_views
from campaigns.handouts import offline_views
from campaigns.handouts import views as handout_views
from campaigns.live import views as live_views
from campaigns.maps import views as map_views
from campaigns.missions import generator_views
from campaigns.missions import views as mission_views
from campaigns.people import views as people_views
from campaigns.pictures import views as picture_views
from campaigns.recaps import views as recap_views
from campaigns.reveals import views as reveal_views
from campaigns.safety import views as safety_views
from campaigns.scenes import views as scene_views
from campaigns.seats import home_views, join_views
from campaigns.seats import views as seat_views
from campaigns.space import views as space_views
from campaigns.whispers import views as whisper_views

urlpatterns = [
    # Routes are tried in order, and these are the busiest.
    path("c/<campaign_id>/do", live_views.do, name="do"),
    path("c/<campaign_id>/refresh", live_views.refresh, name="refresh"),
    path("c/<campaign_id>/stream", live_views.stream, name="stream"),
    path("c/<campaign_id>/log", live_views.LogPage.view(), name="log"),
    path("c/<campaign_id>/log/older", live_views.older_entries, name="older_entries"),
    path("pictures/<holder>/<row_id>/new", picture_views.upload, name="upload_picture"),
    path("pictures/<holder>/<row_id>/<picture_id>", picture_views.picture, name="picture"),
    path("c/<campaign_id>/deleted", deleted_views.DeletedPage.view(), name="deleted"),
    path("c/<campaign_id>/next-session", date_views.edit, name="edit_date"),
    path("c/<campaign_id>/next-session.ics", date_views.calendar, name="calendar"),
    path("c/<campaign_id>/looked", recap_views.looked, name="looked"),
    path("c/<campaign_id>/space", space_views.usage, name="space"),
    path("c/<campaign_id>/space/clear", space_views.clear, name="clear_history"),
    path("", home_views.home, name="home"),
    path("start", home_views.start, name="start"),
    path("key", join_views.private_link, name="private_link"),
    path("join/<code>/seat", join_views.take_seat, name="take_seat"),
    path("join/<code>/claim", join_views.claim, name="claim"),
    path("claims/<claim_id>", join_views.waiting, name="waiting"),
    path("c/<campaign_id>/invite", seat_views.invite, name="invite"),
    path("c/<campaign_id>/seats", seat_views.SeatsPage.view(), name="seats"),
    path("c/<campaign_id>/seats/<seat_id>/choose", seat_views.choose, name="choose_seat"),
    path("c/<campaign_id>/seats/<seat_id>/keys", seat_views.make_key, name="make_key"),
    path("c/<campaign_id>/seats/<seat_id>/remove", seat_views.removal, name="remove_seat"),
    path("c/<campaign_id>/seats/<seat_id>/demote", seat_views.removal, {"template": "demotion"}, name="demote_seat"),
    path("c/<campaign_id>/credentials/<credential_id>/revoke", seat_views.revocation, name="revoke_credential"),
    path("c/<campaign_id>/sign-out", seat_views.sign_out, name="sign_out"),
    path("c/<campaign_id>/missions", mission_views.MissionsPage.view(), name="missions"),
    path("c/<campaign_id>/missions/<mission_id>", mission_views.MissionPage.view(), name="mission"),
    path("c/<campaign_id>/missions/<mission_id>/edit", mission_views.edit_mission, name="edit_mission"),
    path("c/<campaign_id>/beats/<beat_id>", mission_views.edit_beat, name="edit_beat"),
    path("c/<campaign_id>/scenes", scene_views.ScenesPage.view(), name="scenes"),
    path("c/<campaign_id>/scenes/new", scene_views.new, name="new_scene"),
    path("c/<campaign_id>/scenes/<scene_id>", scene_views.ScenePage.view(), name="scene"),
    path("c/<campaign_id>/scenes/<scene_id>/edit", scene_views.edit, name="edit_scene"),
    path("c/<campaign_id>/gm-moves", mission_views.gm_moves, name="gm_moves"),
    path("c/<campaign_id>/generators", generator_views.GeneratorsPage.view(), name="generators"),
    path("c/<campaign_id>/generators/roll", generator_views.roll, name="roll_generator"),
    path("c/<campaign_id>/city", city_views.CityPage.view(), name="city"),
    path("c/<campaign_id>/city/new", city_views.new, name="new_in_city"),
    path("c/<campaign_id>/maps/upload", map_views.upload, name="upload_map"),
    path("c/<campaign_id>/maps/<map_id>", map_views.edit, name="edit_map"),
    path("c/<campaign_id>/maps/<map_id>/pin", map_views.new_pin, name="new_pin"),
    path("c/<campaign_id>/people", list_views.PeoplePage.view(), name="people"),
    path("c/<campaign_id>/people/add", city_views.add, name="add_person"),
    path("c/<campaign_id>/people/merge", people_views.merge, name="merge_people"),
    path("people/<subject_id>", city_views.DossierPage.view(), name="person"),
    path("people/<subject_id>/dossier", city_views.dossier, name="dossier"),
    path("people/<subject_id>/harm", people_views.drawer, {"name": "harm"}, name="harm_person"),
    path("people/<subject_id>/numbers", people_views.drawer, {"name": "edit_numbers"}, name="person_numbers"),
    path("people/<subject_id>/merge", people_views.drawer, {"name": "merge"}, name="merge_person"),
    path("people/<subject_id>/portrait", people_views.portrait, name="portrait"),
    path("people/<subject_id>/portrait/new", people_views.upload_portrait, name="upload_portrait"),
    path("c/<campaign_id>/who-knows/<row_id>", reveal_views.who_knows, name="who_knows"),
    path("c/<campaign_id>/tell/<row_id>", reveal_views.tell, name="tell_others"),
    path("c/<campaign_id>/whisper", whisper_views.compose, name="whisper"),
    path("c/<campaign_id>/handouts", handout_views.HandoutsPage.view(), name="handouts"),
    path("c/<campaign_id>/handouts/new", handout_views.new, name="new_handout"),
    path("c/<campaign_id>/handouts/upload", handout_views.upload, name="upload_handout"),
    path("c/<campaign_id>/handouts/to-keep", offline_views.to_keep, name="handouts_to_keep"),
    path("c/<campaign_id>/handouts/<handout_id>", handout_views.OneHandoutPage.view(), name="handout"),
    path("c/<campaign_id>/handouts/<handout_id>/edit", handout_views.edit, name="edit_handout"),
    path("c/<campaign_id>/handouts/<handout_id>/upload", handout_views.replace_pages, name="replace_handout"),
    path("c/<campaign_id>/handouts/<handout_id>/copy", offline_views.copy, name="handout_copy"),
    path("c/<campaign_id>/clues", clue_views.CluesPage.view(), name="clues"),
    path("c/<campaign_id>/clues/<clue_id>", clue_views.edit, name="edit_clue"),
    path("c/<campaign_id>/safety/", safety_views.SafetyPage.view(), name="safety"),
    path("c/<campaign_id>/safety/limits", safety_views.act, {"action": "add_limit"}, name="add_limit"),
    path("c/<campaign_id>/safety/pause", safety_views.act, {"action": "pause"}, name="pause"),
    path("c/<campaign_id>/safety/resume", safety_views.act, {"action": "resume"}, name="resume"),
]
