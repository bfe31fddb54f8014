"""A thread that arrives from a list can belong to an NPC, and be hidden by nothing but that."""

from campaigns.models import Thread
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.support.factories import ThreadFactory


def test_a_merge_keeps_a_hidden_persons_own_threads_hidden(gm, owner, campaign):
    mole, anna = add(gm, "The mole"), add(gm, "Anna", revealed=True)
    ThreadFactory(campaign=campaign, owner=mole, text="Sells the party out")
    merged = do(gm, "merge_people", subject=mole.id, into=anna.id)
    assert (Thread.objects.get().owner, list(Thread.objects.visible_to(owner))) == (anna, [])
    do(gm, "undo", entry=merged.id)
    assert Thread.objects.values_list("owner", "secret").get() == (mole.id, False)
