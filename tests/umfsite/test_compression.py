"""Long pages are compressed by our own code, and short ones by Django's."""

import gzip

import pytest
from django.http import HttpResponse

from umfsite.web.middleware import CompressText


def reply(rf, text, accepts="gzip, deflate"):
    return CompressText(lambda request: HttpResponse(text))(rf.get("/", headers={"Accept-Encoding": accepts}))


@pytest.mark.parametrize("times", [50, 5000])
def test_a_page_arrives_whole_and_its_size_gives_no_secret_away(rf, times):
    text = "<p>Zoë</p>" * times
    replies = [reply(rf, text) for _ in range(20)]
    for one in replies:
        assert gzip.decompress(one.content).decode() == text
        assert (one["Content-Encoding"], one["Vary"]) == ("gzip", "Accept-Encoding")
        assert int(one["Content-Length"]) == len(one.content) < len(text)
    assert len({len(one.content) for one in replies}) > 1
    assert reply(rf, text, accepts="identity").text == text
