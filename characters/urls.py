from django.urls import URLPattern, URLResolver, path

from characters.views import acting, rolling, sheet, sheet_drawers, sheet_party

urlpatterns: list[URLPattern | URLResolver] = [
    path("c/<campaign_id>/party", sheet_party.PartyPage.view(), name="party"),
    path("c/<campaign_id>/sheet", sheet_party.my_sheet, name="my_sheet"),
    path("ch/<character_id>/", sheet.SheetPage.view(), name="sheet"),
    path("ch/<character_id>/open/<slug:name>", sheet_drawers.drawer, name="sheet_drawer"),
    path("ch/<character_id>/do", acting.do, name="sheet_do"),
    path("ch/<character_id>/use", acting.use, name="use"),
    path("ch/<character_id>/roll", rolling.roll, name="roll"),
]
