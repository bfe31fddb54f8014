"""Finding the row behind a picture, and the picture behind a scene."""

from django.apps import apps
from django.db.models import Q

from campaigns.models import Campaign, Pictured, Row, Seat, Subject
from rules.common.refusal import missing

COVER = "campaign"


def holder_model(name: str) -> type[Row]:
    """The model that an address names, if its rows can hold a picture."""
    for model in apps.get_models():
        if model._meta.model_name == name and issubclass(model, Pictured) and issubclass(model, Row):
            return model
    raise missing()


def shows(seat: Seat, holder: str, row_id: str, picture_id: str) -> bool:
    """Whether the seat may see that row, and the row holds that picture now."""
    if holder == COVER:
        return seat.campaign_id == row_id and seat.campaign.cover_id == picture_id
    return holder_model(holder).objects.visible_to(seat).filter(Q(pk=row_id, picture=picture_id)).exists()


def backdrop(seat: Seat, scene: Pictured | None = None, place: Subject | None = None) -> Pictured | Campaign:
    """Whose picture stands behind a scene: its own, its place's if the seat knows the place, or the campaign's.

    For a campaign with no cover, the `picture` macro draws the skyline.
    """
    if scene and scene.picture_id:
        return scene
    if place and place.picture_id and (seat.is_gm or Subject.objects.visible_to(seat).filter(pk=place.pk).exists()):
        return place
    return seat.campaign
