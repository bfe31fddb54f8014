"""A fragment and a page that share an address are never taken for each other."""

from tests.support import cast


def test_a_cache_can_tell_a_page_from_its_fragment(owner, owner_client):
    address = f"/ch/{cast.hero_north(owner)}/build/moves"
    page, fragment = owner_client.get(address), owner_client.get(address, headers=cast.HTMX)
    assert "HX-Request" in page["Vary"] and "no-store" in fragment["Cache-Control"]


def test_replies_and_refusals_to_the_pages_script_say_that_they_are_ours(campaign, owner_client):
    replies = [cast.post(owner_client, campaign, "add_thread", text=text) for text in ("A debt", "")]
    assert [(reply.status_code, reply["UMF-Reply"]) for reply in replies] == [(200, "true"), (422, "true")]


def test_a_page_whose_seat_is_lost_does_not_carry_on_as_another(campaign, gm, owner_client):
    headers = {**cast.HTMX, "UMF-Seat": gm.id}
    assert owner_client.get(f"{campaign.url}refresh", headers=headers).status_code == 401
    assert (
        owner_client.post(f"{campaign.url}do", {"type": "add_thread", "text": "A"}, headers=headers).status_code == 401
    )
