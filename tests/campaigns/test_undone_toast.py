"""The toast of a change whose subject goes when it is undone."""

from tests.support.cast import HTMX, do


def test_a_player_who_undoes_a_new_thread_is_told_so(owner, owner_client, campaign):
    added = do(owner, "add_thread", text="A debt")
    headers = {**HTMX, "HX-Current-URL": f"{campaign.url}log", "UMF-Cursor": added.id}
    reply = owner_client.post(f"{campaign.url}do", {"type": "undo", "entry": added.id}, headers=headers)
    assert "Undone." in reply.text.partition(f"#undo-bar:has(#last-{added.id})")[2]
