from django.db.models.functions import Upper

from campaigns.models import Seat, Thread, Todo
from campaigns.prepared import Prepared, PreparedForSeat
from campaigns.snapshots import snapshot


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
