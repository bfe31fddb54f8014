"""One side of a comparison with another commit. tests/browser/test_bench.py plays the same round in CI."""

import pytest

from bench import against


@pytest.mark.slow
def test_this_checkout_plays_a_round(tmp_path):
    with against.side("this checkout", against.ROOT, tmp_path / "server", {"UMF_RATE_LIMITS": "off"}) as side:
        side.play(0)
    assert set(against.LIMITED) <= set(side.rounds[0])
