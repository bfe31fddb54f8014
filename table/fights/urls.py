from django.urls import path

from table.fights import block_views, builder_views, views

urlpatterns = [
    path("foes/add", views.add, name="add_someone"),
    path("foes/<foe_id>/attack", views.attack, name="attack"),
    path("foes/<foe_id>/stat-block", block_views.block, name="stat_block"),
    path("foes/<foe_id>/aim", block_views.aim, name="aim_foe_move"),
    path("foes/<group_id>/edit", views.edit, name="edit_foes"),
    path("foes/<group_id>/harm/<int:member>", views.harm, name="harm_foe"),
    path("threats/build", builder_views.builder, name="build_threat"),
    path("threats/preview", builder_views.preview, name="preview_threat"),
    path("log/<entry_id>/deal", views.deal, name="deal_damage"),
    path("aids/<slug:name>", block_views.aid, name="gm_aid"),
]
