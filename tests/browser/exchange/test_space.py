from playwright.sync_api import expect

from campaigns.models import Campaign, Entry
from rules.common.sizes import GB
from tests.campaigns.pictures.verbs import add_handout
from tests.exchange.archive.zips import unpacked


def test_a_warned_gm_takes_an_archive_and_makes_room(gm, desktop, phone):
    add_handout(gm, "Card")
    Campaign.objects.update(size=int(4.18 * GB), size_seq=gm.campaign.seq)
    screen = desktop(gm, gm.campaign.url)
    expect(screen.get_by_text("has used 83% of its space")).to_be_visible()
    screen.get_by_role("link", name="Make room").click()
    expect(screen.locator("#space")).to_contain_text("of 5 GB is used")
    Campaign.objects.update(size=0)
    with screen.expect_download() as saved:
        screen.get_by_role("link", name="Download the archive").click()
    assert sum(name.startswith("pictures/") for name in unpacked(saved.value.path().read_bytes())) == 1

    screen.locator("#space summary").click()
    screen.get_by_label("Nothing done so far").check()
    with screen.expect_navigation():
        screen.get_by_role("button", name="Clear the history").click()
    expect(screen.locator("#space li", has_text="History")).to_contain_text("0 KB")
    expect(screen.get_by_text("of its space")).to_have_count(0)
    assert not Entry.objects.filter(undo__isnull=False).exists()
