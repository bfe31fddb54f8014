"""Finding a revealable row by its id alone."""

from campaigns.models import Revealable, Seat
from campaigns.models.audience import revealable_models
from rules.common.refusal import missing


def find_revealable(seat: Seat, pk: str) -> Revealable:
    """The row of any revealable kind that an id from outside names, or a 404."""
    for model in revealable_models().values():
        if row := model.objects.visible_to(seat).filter(pk=pk).first():
            return row
    raise missing()
