from django.urls import URLPattern, URLResolver, path

from characters.views import acting, rolling

urlpatterns: list[URLPattern | URLResolver] = [
    path("ch/<character_id>/do", acting.do, name="sheet_do"),
    path("ch/<character_id>/use", acting.use, name="use"),
    path("ch/<character_id>/roll", rolling.roll, name="roll"),
]
