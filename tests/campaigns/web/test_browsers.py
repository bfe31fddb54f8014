"""A browser inside another app has cookies of its own, so the pages that give a seat warn of it."""

import pytest

IOS = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
ANDROID = "Mozilla/5.0 (Linux; Android 14; Pixel 8{}) AppleWebKit/537.36 Chrome/126.0.0.0 Mobile Safari/537.36"
WARNING, HINT = "open inside another app", "Inside a chat app?"


@pytest.mark.parametrize(
    ("agent", "said"),
    [
        (IOS + "Mobile/15E148 Instagram 339.0.3.12.91", WARNING),
        (IOS + "Mobile/15E148 Safari/604.1 [FBAN/FBIOS;FBAV/470.0]", WARNING),
        (IOS + "Mobile/15E148", WARNING),
        (ANDROID.format("; wv"), WARNING),
        (IOS + "Version/17.5 Mobile/15E148 Safari/604.1", HINT),
        (ANDROID.format(""), None),
        ("", None),
    ],
)
def test_what_each_browser_is_told(client, campaign, agent, said):
    for path in (f"/join/{campaign.join_code}", "/key", "/"):
        page = client.get(path, headers={"User-Agent": agent}).text
        assert (WARNING in page, HINT in page) == (said == WARNING, said == HINT and path != "/")
