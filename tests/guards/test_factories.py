"""Every model has a factory, and the factories make rows that the product would."""

import pytest
from django.apps import apps
from django.forms.models import model_to_dict
from factory.django import DjangoModelFactory

from campaigns.models import Campaign, Row
from campaigns.seats import seating
from rules import library
from tests.support import cast, factories

FACTORIES = {
    factory._meta.model: factory
    for factory in vars(factories).values()
    if isinstance(factory, type) and issubclass(factory, DjangoModelFactory) and not factory._meta.abstract
}


def test_every_model_has_a_factory():
    missing = [model._meta.label for model in apps.get_models() if model not in FACTORIES]
    assert missing == [], "add these to tests/support/factories.py"


@pytest.mark.parametrize("model", FACTORIES, ids=lambda model: model.__name__)
def test_a_factory_needs_no_arguments_and_can_be_called_twice(db, model):
    made = {row.pk for row in FACTORIES[model].create_batch(2)}
    assert model._default_manager.filter(pk__in=made).count() == 2


def test_rows_made_along_the_way_join_the_same_campaign(db):
    rows = [factory() for model, factory in FACTORIES.items() if issubclass(model, Row)]
    assert set(Campaign.objects.all()) == {row.campaign for row in rows}


def test_a_row_cannot_straddle_two_campaigns(campaign):
    with pytest.raises(ValueError, match="subject is in another campaign"):
        factories.SecretFactory(subject=factories.SubjectFactory(campaign=campaign))


def test_the_rules_factories_write_the_pack_format(db):
    pack = factories.PackFactory()
    for model in library.MODELS:
        FACTORIES[model](pack=pack)
    read = library.read_pack("umf", pack.id)
    assert [len(rules) for rules in (read.playbooks, read.paths, read.moves, read.tables)] == [1, 1, 1, 1]


def test_the_cast_is_seated_as_the_product_would_seat_it(db):
    def alike(gm, player):
        unique = ("id", "campaign", "join_code", "created", "active_at")
        return [model_to_dict(row, exclude=unique) for row in (gm.campaign, gm, player)]

    ours, real = cast.gm("kult"), seating.start_campaign("Night Shift", "kult")
    assert alike(ours, cast.owner(ours.campaign)) == alike(real, seating.add_seat(real.campaign, "Olive"))
