from campaigns.changes.perform import perform
from campaigns.maps.actions import AddMap
from campaigns.models import Map
from campaigns.pictures.intake import take_picture
from tests.campaigns.people.verbs import picture
from tests.support.cast import do


def add_map(gm, name, picture_id=None):
    entry = perform(gm, AddMap(name=name, picture=picture_id or take_picture(picture(), None).id))
    return Map.objects.get(pk=entry.data["thing"])


def fact(gm, model, action, /, to=None, **fields):
    """Takes an action, and gives the id of the row that it made, revealed to these readers."""
    before = list(model.objects.values_list("pk", flat=True))
    do(gm, action, **fields)
    made = model.objects.exclude(pk__in=before).get()
    if to:
        do(gm, "reveal", id=made.id, to=to)
    return made.id
