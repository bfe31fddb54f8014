from django.urls import path

from rules.reference import views

urlpatterns = [
    path("rules/", views.games, name="rules-games"),
    path("rules/credits/", views.credits_page, name="rules-credits"),
    path("rules/pack.schema.json", views.pack_schema, name="pack_schema"),
    path("rules/<slug:game>/", views.index, name="rules"),
    path("rules/<slug:game>/hits/", views.hits, name="rules-hits"),
    path("rules/<slug:game>/terms/", views.terms, name="rules-terms"),
    path("rules/<slug:game>/paths/<path:key>/", views.one, {"section": "paths"}, name="rules-path"),
    path("rules/<slug:game>/playbooks/<path:key>/", views.one, {"section": "playbooks"}, name="rules-playbook"),
    path("rules/<slug:game>/articles/<path:key>/", views.one, {"section": "articles"}, name="rules-article"),
    path("rules/<slug:game>/tables/<path:key>/", views.one, {"section": "tables"}, name="rules-table"),
    path("rules/<slug:game>/spells/", views.every, {"section": "spells"}, name="rules-spells"),
    path("rules/<slug:game>/gear/", views.every, {"section": "gear"}, name="rules-gear"),
    path("rules/<slug:game>/gm/", views.every, {"section": "gm_lists"}, name="rules-gm"),
    path("rules/<slug:game>/npc-moves/", views.every, {"section": "foe_tiers"}, name="rules-foes"),
]
