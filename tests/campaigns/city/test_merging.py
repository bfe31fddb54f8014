"""What the players know of the city after a merge."""

from campaigns.models import Membership, Remark, Turf, Whereabouts
from tests.campaigns.city.verbs import fact
from tests.campaigns.people.verbs import add
from tests.support.cast import do


def test_a_note_on_someone_hidden_since_does_not_show_who_they_are(gm, owner, hero):
    stranger, mayor = (add(gm, name, revealed=True).id for name in ("The stranger", "The mayor"))
    do(owner, "add_remark", subject=stranger, text="He limps")
    do(gm, "reveal", id=stranger, to="gm")
    merge = do(gm, "merge_people", subject=stranger, into=mayor)
    assert not Remark.objects.visible_to(owner).exists()
    do(gm, "undo", entry=merge.id)
    do(gm, "reveal", id=stranger, to="all")
    assert Remark.objects.visible_to(owner).get().text == "He limps"


def test_a_fact_that_was_known_of_either_is_known_of_the_one_that_stays(gm, owner, hero):
    ann, anna = (add(gm, name, revealed=True).id for name in ("Ann", "Anna"))
    pier, quay = (add(gm, name, kind="place", revealed=True).id for name in ("Pier", "Quay"))
    crew = add(gm, "Crew", kind="faction", revealed=True).id
    for subject, place, to in ((ann, quay, [hero.id]), (anna, pier, None)):
        fact(gm, Whereabouts, "set_whereabouts", to=to, subject=subject, place=pier)
        fact(gm, Membership, "add_member", to=to, faction=crew, subject=subject)
        fact(gm, Turf, "add_turf", to=to, faction=crew, place=place)
    do(gm, "merge_people", subject=ann, into=anna)
    do(gm, "merge_people", subject=quay, into=pier)
    assert [model.objects.get().known_to for model in (Whereabouts, Membership, Turf)] == [[hero.id]] * 3
