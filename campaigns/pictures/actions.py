"""Giving a row or the campaign a picture, and taking it away."""

from typing import Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Pictured, Seat, Subject
from campaigns.pictures.queries import COVER, holder_model
from rules.common.inputs import Key
from rules.common.refusal import Refusal, missing


class PictureAction(Action):
    gm_only = True

    # The name of a model, or "campaign" for the cover.
    holder: Key
    row: Key

    def replace(self, change: Change, picture_id: str | None) -> None:
        if self.holder == COVER:
            if self.row != change.campaign.id:
                raise missing()
            change.entry.removal = bool(change.campaign.cover_id and not picture_id)
            change.watch(change.campaign).cover_id = picture_id
            change.save(change.campaign)
            return change.log(f"The campaign has {'a new' if picture_id else 'no'} cover.", quiet=True)
        model = holder_model(self.holder)
        row = change.watch(model.objects.find(change.seat, self.row))
        if not (isinstance(row, Pictured) and row.picture_can_change):
            raise Refusal("A handout's pages are changed together. Replace its file instead.")
        # That lists it under Recently deleted.
        change.entry.removal = bool(row.picture_id and not picture_id)
        row.picture_id = picture_id
        change.save(row)
        # A player's screen may be showing it, so they have to hear. The entry names nothing that could be hidden later.
        is_public = model.objects.visible_to(Seat.onlooker(change.campaign.id)).filter(pk=row.pk).exists()
        text = f"A picture is {'changed' if picture_id else 'removed'}."
        subject = row if isinstance(row, Subject) else None
        return change.log(text, subject=subject, audience="all" if is_public else "gm", quiet=True)


class SetPicture(PictureAction):
    """Has no `type`, so that no request can name it: whoever could give a picture's id could then see that picture."""

    picture: Key

    def apply(self, change: Change) -> None:
        self.replace(change, self.picture)


class RemovePicture(PictureAction):
    type: Literal["remove_picture"] = "remove_picture"

    def apply(self, change: Change) -> None:
        self.replace(change, None)
