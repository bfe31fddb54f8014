import html
import re
from collections import Counter
from math import inf

import pytest

from campaigns.models import Subject
from table.demo.script import start_demo

LINK = re.compile(r'(?:href|hx-get)="(/(?:c|ch|people|rules/kult)/[^"#]*)')
UMF_WORDS = re.compile(
    r"\b(HP|talents?|spells?|sunset|playbook|weight|(?<!Deal )damage|impulse|debilit\w+|Level up"
    r"|dreads?|desires|entanglements?)\b",
    re.I,
)
WHICH_ROW = re.compile(r"[0-9a-f]{12,}|=[^&]*")
ELSEWHERE = re.compile(r"export|\.pdf|/files|/homebrew|/events|/stream|/portrait|/pictures/|/rules/kult/.+/.")


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("of_each_kind", [2, pytest.param(inf, marks=pytest.mark.slow)])
def test_every_page_of_the_demo_draws_in_kults_colours_and_words(db, browser_of, of_each_kind):
    gm, kinds = start_demo("kult"), Counter()
    client, waiting, seen, faults = browser_of(gm), [gm.campaign.url], set(), {}
    others = list(Subject.objects.filter(kind="character").exclude(name="Marta Voss").values_list("id", flat=True))
    while waiting:
        url = waiting.pop()
        if url in seen or ELSEWHERE.search(url) or any(one in url for one in others):
            continue
        seen.add(url)
        kinds[kind := WHICH_ROW.sub("", url)] += 1
        if kinds[kind] > of_each_kind:
            continue
        reply = client.get(url, follow=True)
        words = UMF_WORDS.findall(re.sub(r"<[^>]*>", " ", reply.text))
        if reply.status_code >= 400 or words or 'data-game="umf"' in reply.text:
            faults[url] = reply.status_code, words
        if "/generators" not in url:
            waiting += map(html.unescape, LINK.findall(reply.text))
    assert faults == {}
    assert {"level-up", "wounds", "stat-block", "attributes"} <= {url.rpartition("/")[2] for url in seen}


def test_the_way_in_has_kults_colours(campaign, client):
    assert 'data-game="kult"' in client.get(f"/join/{campaign.join_code}").text


def test_the_game_is_called_unofficial_where_it_is_chosen(db, client):
    assert "Unofficial: you need the rulebook" in client.get("/").text


def test_the_api_deals_harm_and_takes_an_advancement(owner, marta, program_of):
    def act(**body):
        return program_of(owner).post(f"/api/v1/characters/{marta}/actions", body, "application/json")

    assert act(type="level_up", option="active", attribute="soul").status_code == 409
    act(type="xp", amount=5)
    assert act(type="level_up", option="active", attribute="soul").json()["character"]["attributes"]["soul"] == -1
    act(type="harm", amount=3)
    assert act(type="roll", stat="fortitude", faces=[5, 5]).json()["entry"]["roll"]["total"] == 8
