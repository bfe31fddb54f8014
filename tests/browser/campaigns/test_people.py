from playwright.sync_api import expect

from campaigns.models import Clue, Subject
from tests.browser.idle import idle, settled
from tests.browser.reveals.verbs import close_card
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do, hero_north


def test_the_gm_writes_someone_up_and_reveals_them_piece_by_piece(gm, owner, desktop, phone):
    add(gm, "The Dig", kind="place", revealed=True)
    screen, player = desktop(gm, f"{gm.campaign.url}city"), phone(owner, f"{gm.campaign.url}city")
    screen.get_by_role("button", name="Add to the city").click()
    screen.get_by_label("Name", exact=True).fill("Anna Forth")
    screen.keyboard.press("Enter")
    screen.wait_for_url("**edit=all")
    settled(screen).get_by_label("Look", exact=True).fill("Never takes off her coat.")
    screen.get_by_label("Impulse").fill("To get out")
    for button, secret in (("Add: Secret", "She died on Tuesday."), ("Add a secret", "She has the key.")):
        screen.get_by_role("button", name=button).click()
        screen.get_by_label("A new secret").fill(secret)
        screen.keyboard.press("Enter")
        expect(screen.get_by_label("A new secret")).to_have_count(0)
    upload = screen.get_by_label("Choose a portrait")
    upload.set_input_files({"name": "anna.png", "mimeType": "image/png", "buffer": b"words"})
    expect(screen.get_by_text("isn't a picture")).to_be_visible()
    upload.set_input_files({"name": "anna.png", "mimeType": "image/png", "buffer": picture()})
    expect(screen.get_by_alt_text("Portrait of Anna Forth")).to_have_js_property("naturalWidth", 40)
    screen.get_by_role("button", name="Add: Ties").click()
    screen.get_by_label("Anna Forth…").fill("haunts")
    screen.get_by_label("Whom, or what").select_option(label="The Dig")
    screen.get_by_role("button", name="Tie them").click()
    idle(screen).get_by_role("button", name="Done").click()
    expect(screen.locator("#dossier").get_by_role("textbox")).to_have_count(0)

    def reveal_to_all(button):
        screen.get_by_role("button", name=button, exact=True).click()
        screen.get_by_role("button", name="All", exact=True).click()
        expect(screen.locator(".dossier-panel")).to_have_count(0)

    reveal_to_all("Reveal: Anna Forth haunts The Dig")
    reveal_to_all("Reveal to: Anna Forth")
    close_card(player, "Anna Forth")
    reveal_to_all("Reveal to: She died on Tuesday.")
    close_card(player, "Anna Forth")
    player.get_by_role("link", name="Anna Forth").tap()
    for words in ("Never takes off her coat.", "She died on Tuesday.", "Anna Forth haunts The Dig"):
        expect(player.locator("#drawer")).to_contain_text(words)
    assert not any(words in player.content() for words in ("She has the key", "To get out"))
    player.locator("#drawer").get_by_role("link", name="The Dig").tap()
    expect(player.locator("#drawer-title")).to_have_text("The Dig")
    player.get_by_role("button", name="Add: Note").tap()
    player.get_by_label("Your note").fill("Fresh earth by the gate.")
    player.get_by_role("button", name="Add the note").tap()
    screen.locator("#dossier").get_by_role("link", name="The Dig").click()
    expect(screen.locator("#remarks")).to_contain_text("Fresh earth by the gate.")


def test_damage_from_the_pad_then_a_merge_and_its_undo(gm, phone):
    elliot, twin = add(gm, "Elliot"), add(gm, "Eliot")
    page = phone(gm, f"/people/{twin.id}?edit=all")
    page.get_by_label("Max HP").fill("12")
    page.get_by_label("Armor").fill("1")
    page.get_by_role("button", name="Save the numbers").tap()
    page.get_by_role("button", name="− HP").tap()
    page.get_by_role("button", name="4", exact=True).tap()
    expect(page.locator(".meter .number")).to_have_text("9")
    page.get_by_role("button", name="Merge").tap()
    page.get_by_label("is the same as").select_option(elliot.id)
    page.locator("#drawer").get_by_role("button", name="Merge").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Elliot")
    expect(page.locator(".meter .number")).to_have_text("9")
    # The heading is drawn before the new page's scripts have run.
    page.wait_for_load_state()
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".meter")).to_have_count(0)
    assert Subject.objects.filter(pk=twin.id).exists()


def test_a_players_thread_is_used_up_restored_and_made_secret(gm, owner, desktop, phone):
    screen, player = desktop(gm, f"{gm.campaign.url}threads"), phone(owner, f"{gm.campaign.url}threads")
    player.get_by_label("Jot down a thread").fill("A brass key")
    player.keyboard.press("Enter")
    screen.get_by_role("button", name="Use up: A brass key").click()
    expect(player.locator("#thread-list s")).to_have_text("A brass key")
    screen.get_by_role("button", name="Restore: A brass key").click()
    expect(player.locator("#thread-list s")).to_have_count(0)
    player.locator("#thread-list").get_by_role("button", name="A brass key").tap()
    player.get_by_role("textbox", name="Thread", exact=True).fill("A silver key")
    player.locator("#drawer").get_by_role("checkbox").check()
    player.get_by_role("button", name="Save").tap()
    expect(screen.locator("#thread-list li")).to_contain_text(["A silver key"])
    expect(screen.locator("#thread-list .tone-secret")).to_have_text("Secret")


def test_those_ticked_for_a_reveal_stay_ticked_while_the_table_changes(gm, owner, desktop, elsewhere):
    hero = hero_north(owner)
    do(gm, "add_clue", text="No clapper")
    screen = desktop(gm, gm.campaign.url)
    screen.get_by_role("button", name="Reveal: No clapper").click()
    chip = screen.locator("#drawer .chip")
    chip.click()
    elsewhere(owner, "rename_character", character=hero, name="Hero South")
    expect(chip).to_contain_text("Hero South")
    expect(chip.get_by_role("checkbox")).to_be_checked()
    screen.locator("#drawer").get_by_role("button", name="Reveal", exact=True).click()
    expect(chip).to_have_count(0)
    assert Clue.objects.visible_to(owner).count() == 1
