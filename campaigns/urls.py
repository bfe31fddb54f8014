from django.urls import path

from campaigns.views import generators, home, joining, live, missions, seats

urlpatterns = [
    path("", home.home, name="home"),
    path("start", home.start, name="start"),
    path("key", joining.private_link, name="private_link"),
    path("join/<code>", joining.invitation, name="join"),
    path("join/<code>/seat", joining.take_seat, name="take_seat"),
    path("join/<code>/claim", joining.claim, name="claim"),
    path("claims/<claim_id>", joining.waiting, name="waiting"),
    path("c/<campaign_id>/invite", seats.invite, name="invite"),
    path("c/<campaign_id>/seats", seats.SeatsPage.view(), name="seats"),
    path("c/<campaign_id>/seats/<seat_id>/choose", seats.choose, name="choose_seat"),
    path("c/<campaign_id>/seats/<seat_id>/keys", seats.make_key, name="make_key"),
    path("c/<campaign_id>/seats/<seat_id>/remove", seats.removal, name="remove_seat"),
    path("c/<campaign_id>/sign-out", seats.sign_out, name="sign_out"),
    path("c/<campaign_id>/missions", missions.MissionsPage.view(), name="missions"),
    path("c/<campaign_id>/missions/<mission_id>", missions.MissionPage.view(), name="mission"),
    path("c/<campaign_id>/missions/<mission_id>/edit", missions.edit_mission, name="edit_mission"),
    path("c/<campaign_id>/beats/<beat_id>", missions.edit_beat, name="edit_beat"),
    path("c/<campaign_id>/gm-moves", missions.gm_moves, name="gm_moves"),
    path("c/<campaign_id>/generators", generators.GeneratorsPage.view(), name="generators"),
    path("c/<campaign_id>/generators/roll", generators.roll, name="roll_generator"),
    path("c/<campaign_id>/do", live.do, name="do"),
    path("c/<campaign_id>/refresh", live.refresh, name="refresh"),
    path("c/<campaign_id>/stream", live.stream, name="stream"),
    path("c/<campaign_id>/log", live.LogPage.view(), name="log"),
    path("c/<campaign_id>/log/older", live.older_entries, name="older_entries"),
]
