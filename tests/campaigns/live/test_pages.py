import json
import re

from campaigns.changes import log
from campaigns.changes.actions import Undo
from campaigns.changes.perform import perform
from campaigns.models import Thread
from campaigns.threads.actions import AddThread
from tests.support import cast


def open_page(client, path):
    """The headers that the page's requests would carry."""
    cursor = re.search(r'data-cursor="(\w+)"', client.get(path).text)[1]
    return {"HX-Request": "true", "HX-Current-URL": f"http://testserver{path}", "UMF-Cursor": cursor}


def targets(response):
    return re.findall(r'<hx-partial hx-target="([^"]+)"', response.text)


def test_an_action_answers_with_its_entry_the_undo_bar_and_the_new_cursor(campaign, owner_client):
    headers = open_page(owner_client, f"{campaign.url}log")
    response = owner_client.post(f"{campaign.url}do", {"type": "add_thread", "text": "<b>A debt"}, headers=headers)
    assert targets(response) == ["#log-empty", "#log", "#news", "#undo-bar"]
    assert "&lt;b&gt;A debt" in response.text
    again = owner_client.get(f"{campaign.url}refresh", headers={**headers, "UMF-Cursor": response["UMF-Entries"]})
    assert again.text == ""


def test_a_secret_moves_no_players_page_or_cursor(gm, campaign, owner_client, gm_client):
    path = f"{campaign.url}log"
    mine, theirs = open_page(gm_client, path), open_page(owner_client, path)
    perform(gm, AddThread(text="The butler", secret=True))
    assert "The butler" in gm_client.get(f"{campaign.url}refresh", headers=mine).text
    response = owner_client.get(f"{campaign.url}refresh", headers=theirs)
    assert (response.text, response.get("UMF-Entries")) == ("", None)
    assert open_page(owner_client, path) == theirs
    assert owner_client.get(f"{campaign.url}stream?after=start").text == ""


def test_an_undo_strikes_the_entry_through_on_other_pages(owner, campaign, teammate_client):
    entry = cast.act(owner, cast.make(owner), "xp", amount=1)
    headers = open_page(teammate_client, f"{campaign.url}log")
    perform(owner, Undo(entry=entry.id))
    response = teammate_client.get(f"{campaign.url}refresh", headers=headers)
    assert targets(response) == [f"#entry-{entry.id}", "#news"]
    assert "is-undone" in response.text


def test_a_page_far_behind_is_drawn_again_and_the_log_pages_back_to_its_start(gm, campaign, gm_client):
    headers = open_page(gm_client, f"{campaign.url}log")
    for number in range(40):
        perform(gm, AddThread(text=f"Clue {number}."))
    newest = gm_client.get(f"{campaign.url}refresh", headers=headers).text
    older = gm_client.get(re.search(r'hx-get="([^"]+older[^"]+)"', newest)[1]).text
    assert re.findall(r"<span>\s*Thread added: Clue (\d+)", newest + older) == [str(n) for n in range(39, -1, -1)]


def test_a_refresh_takes_two_queries(gm, campaign, owner_client, django_assert_num_queries):
    headers = open_page(owner_client, f"{campaign.url}log")
    for text in "abc":
        perform(gm, AddThread(text=text))
    with django_assert_num_queries(2):
        assert "Thread added: c" in owner_client.get(f"{campaign.url}refresh", headers=headers).text


def test_a_stream_resumes_after_its_cursor(gm, owner):
    first, _, *missed = (perform(gm, AddThread(text=text, secret=text == "b")) for text in "abcd")
    data = re.findall(r"^data: (.+)", log.stream(owner, first.id).text, re.MULTILINE)
    assert [json.loads(line)["id"] for line in data] == [entry.id for entry in missed]


def test_a_refusal_is_json_for_htmx_and_a_page_otherwise(campaign, owner_client):
    blank = {"type": "add_thread", "text": " "}
    response = owner_client.post(f"{campaign.url}do", blank, headers={"HX-Request": "true"})
    assert response.status_code == 422
    assert response.json() == {"error": {"code": "invalid", "message": "This needs filling in.", "field": "text"}}
    assert "<h1" in owner_client.post(f"{campaign.url}do", blank).text
    assert not Thread.objects.exists()


def test_next_never_leaves_the_site(campaign, owner_client):
    for onward, expected in (("/rules/", "/rules/"), ("//elsewhere.invalid/", campaign.url)):
        response = owner_client.post(f"{campaign.url}do", {"type": "add_thread", "text": "a", "_next": onward})
        assert response["Location"] == expected
