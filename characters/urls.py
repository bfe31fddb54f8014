from django.urls import URLPattern, URLResolver, path

from characters.views import (
    acting,
    building,
    levelling,
    picker,
    picking,
    rolling,
    sheet,
    sheet_drawers,
    sheet_party,
    solo,
)

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<campaign_id>/party", sheet_party.PartyPage.view(), name="party"),
    path("c/<campaign_id>/sheet", sheet_party.my_sheet, name="my_sheet"),
    path("ch/<character_id>/", sheet.SheetPage.view(), name="sheet"),
    path("ch/<character_id>/open/<slug:name>", sheet_drawers.drawer, name="sheet_drawer"),
    path("ch/<character_id>/do", acting.do, name="sheet_do"),
    path("ch/<character_id>/use", acting.use, name="use"),
    path("ch/<character_id>/roll", rolling.roll, name="roll"),
    path("c/<campaign_id>/new", building.NewCharacterPage.view(), name="new_character"),
    path("c/<campaign_id>/begin", building.begin, name="begin_character"),
    path("ch/<character_id>/build/<step>", building.Builder.view(), name="builder"),
    path("ch/<character_id>/add-move", picker.AddMove.view(), name="add_move"),
    path("ch/<character_id>/take", picking.take, name="take_move"),
    path("ch/<character_id>/choices", picking.choices, name="move_choices"),
    path("ch/<character_id>/level-up", levelling.LevelUp.view(), name="level_up"),
    path("ch/<character_id>/level-up/take", picking.take_for_level, name="level_move"),
    path("solo", solo.start, name="solo"),
    path("join/<code>/bring", solo.bring, name="bring"),
]
