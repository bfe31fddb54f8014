"""Moment 35: the basement has no signal."""

from playwright.sync_api import expect

from tests.browser.idle import idle


def the_basement_has_no_signal(group):
    joe, gm = group.tough, group.gm
    context, address = joe.page.context, joe.page.url
    hp, most = map(int, joe("#hp .vital-value").inner_text().split("/"))
    context.set_offline(True)
    for button in ("Lose 1 HP", "Lose 1 HP", "Lose 1 HP", "Heal 1 HP"):
        joe.press(button)
    expect(joe("#hp [data-pending]")).to_have_text(str(hp - 2))
    joe.tab("Me")
    joe.write("Notes", "The boiler is warm, and it is switched off.")
    joe.tab("Table")
    joe.write("Add a thread", "Who feeds the boiler?", "Enter")
    joe.sees("#unsent", "Offline", "6 changes waiting", "Who feeds the boiler?")
    joe.page.close()
    gm.go("To the table")
    gm.lacks("#tonight-threads", "boiler")

    context.set_offline(False)
    joe.page = context.new_page()
    joe.page.taps = 0
    with joe.within(0, "the signal returns"):
        joe.page.goto(address)
        idle(joe.page)
    joe.hp_is(f"{hp - 2} / {most}")
    expect(joe("#shared-notes")).to_have_value("The boiler is warm, and it is switched off.")
    gm.sees(group.row("Joe"), f"{hp - 2}/{most}")
    expect(gm("#tonight-threads .tonight-text").filter(has_text="Who feeds the boiler?")).to_have_count(1)
    newest = ["Who feeds the boiler?", "healed 1", "lost 1 HP", "lost 1 HP", "lost 1 HP"]
    for place, words in enumerate(newest):
        expect(gm("#log > li").nth(place)).to_contain_text(words)


MOMENTS = (the_basement_has_no_signal,)
