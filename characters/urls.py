from django.urls import URLPattern, URLResolver, path

from characters.builder import choice_views, level_views, picker_views, solo_views
from characters.builder import views as builder_views
from characters.concepts import views as concept_views
from characters.joining import views as joining_views
from characters.rolls import views as roll_views
from characters.rolls import waiting
from characters.sheet import action_views, drawer_views, intent_views, party_views
from characters.sheet import views as sheet_views

# Under ch/<character_id>/.
of_one_character = [
    path("", sheet_views.SheetPage.view(), name="sheet"),
    path("open/<slug:name>", drawer_views.drawer, name="sheet_drawer"),
    path("intents", intent_views.IntentsPage.view(), name="intents"),
    path("do", action_views.do, name="sheet_do"),
    path("use", action_views.use, name="use"),
    path("roll", roll_views.roll, name="roll"),
    path("rolls", waiting.summaries, name="roll_summaries"),
    path("build/<step>", builder_views.Builder.view(), name="builder"),
    path("add-move", picker_views.AddMove.view(), name="add_move"),
    path("take", choice_views.take, name="take_move"),
    path("choices", choice_views.choices, name="move_choices"),
    path("level-up", level_views.LevelUp.view(), name="level_up"),
    path("level-up/take", choice_views.take_for_level, name="level_move"),
]
urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<campaign_id>/party", party_views.PartyPage.view(), name="party"),
    path("c/<campaign_id>/mine", party_views.MyCharactersPage.view(), name="my_characters"),
    path("c/<campaign_id>/sheet", party_views.my_sheet, name="my_sheet"),
    path("c/<campaign_id>/new", concept_views.ConceptsPage.view(), name="new_character"),
    path("c/<campaign_id>/new/concept/<path:key>", concept_views.ConceptPage.view(), name="concept"),
    path("c/<campaign_id>/new/make", concept_views.make, name="make_from_concept"),
    path("c/<campaign_id>/new/playbooks", builder_views.PlaybooksPage.view(), name="playbooks"),
    path("c/<campaign_id>/begin", builder_views.begin, name="begin_character"),
    path("solo", solo_views.start, name="solo"),
    path("join/<code>", joining_views.invitation, name="join"),
    path("join/<code>/mine", joining_views.which_is_mine, name="which_is_mine"),
    path("join/<code>/ready", joining_views.ready_characters, name="ready_characters"),
    path("join/<code>/take", joining_views.take, name="take_character"),
    path("join/<code>/cover/<picture_id>", joining_views.cover, name="join_cover"),
    path("join/<code>/portrait/<subject_id>", joining_views.portrait, name="join_portrait"),
    path("join/<code>/bring", solo_views.bring, name="bring"),
]
