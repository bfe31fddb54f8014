from django.db.models.expressions import RawSQL
from django.db.models.functions import Upper
from django.utils import timezone

from campaigns.changes.snapshots import snapshot
from campaigns.models import Entry, Seat, Thread, Todo
from campaigns.prepared import Prepared, PreparedForSeat, insert, update


def test_a_prepared_query_gives_what_the_orm_gives(gm, owner, stranger, django_assert_num_queries):
    def seats(campaign_id):
        return Seat.objects.filter(campaign_id=campaign_id).select_related("campaign__pack").order_by("name")

    def read(found):
        return [(snapshot(seat), snapshot(seat.campaign), seat.campaign.pack) for seat in found]

    prepared = Prepared(seats)
    for campaign_id, count in ((gm.campaign_id, 2), (stranger.campaign_id, 1), ("' OR 1=1 --", 0)):
        expected = read(seats(campaign_id))
        with django_assert_num_queries(1):
            assert read(prepared(campaign_id)) == expected
        assert len(expected) == count


def test_a_query_prepared_for_a_seat_gives_each_seat_its_own_rows(gm, owner, teammate, spectator, stranger):
    for author, text, secret in ((gm, "open", False), (gm, "GM's", True), (owner, "Olive's", True)):
        Thread.objects.create(campaign=gm.campaign, author=author, text=text, secret=secret)
    Todo.objects.create(campaign=gm.campaign, text="owed")
    threads = PreparedForSeat(lambda seat: Thread.objects.visible_to(seat).annotate(loud=Upper("text")))
    todos = PreparedForSeat(Todo.objects.visible_to)
    seen = [{row.loud for row in threads(seat)} for seat in (gm, owner, teammate, spectator, stranger)]
    assert seen == [{"OPEN", "GM'S", "OLIVE'S"}, {"OPEN", "OLIVE'S"}, {"OPEN"}, {"OPEN"}, set()]
    assert [len(todos(seat)) for seat in (gm, owner, stranger)] == [1, 0, 0]


def test_a_percent_sign_survives_being_prepared(gm):
    found = Prepared(lambda name: Seat.objects.filter(name=name).annotate(left=RawSQL("7 %% 4", [])))("GM")
    assert [seat.left for seat in found] == [3]


def test_rows_written_directly_read_back_as_the_orm_wrote_them(gm):
    fields = {"campaign": gm.campaign, "text": '100% "Zoë"', "data": {"a": [None, "%s"]}, "created": timezone.now()}
    saved, inserted = Entry.objects.create(seq=1, **fields), Entry(seq=2, **fields)
    insert(inserted)
    assert snapshot(Entry.objects.get(seq=2)) == {**snapshot(saved), "id": inserted.id, "seq": 2}
    assert Entry.objects.filter(undo__isnull=True).count() == 2
    inserted.undo, inserted.seat, inserted.text = [{"b": 1}], gm, "not saved"
    update(inserted, {"undo", "seat_id"})
    stored = Entry.objects.order_by("seq").values_list("undo", "seat", "text")
    assert list(stored) == [(None, None, saved.text), ([{"b": 1}], gm.id, saved.text)]
