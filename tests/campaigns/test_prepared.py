from campaigns.models import Seat
from campaigns.prepared import Prepared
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
