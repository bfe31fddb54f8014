"""A person at a screen: what they can press and read, and how many taps it took."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.idle import settled

ADD_BOX = """() => {
  const box = Object.assign(document.createElement("textarea"), { id: "paste" });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
}"""


class Screen:
    def __init__(self, page, who, ledger):
        self.page, self.who, self.ledger = page, who, ledger

    def __call__(self, selector):
        return self.page.locator(selector)

    def settle(self):
        settled(self.page)

    def touch(self, target):
        self.page.wait_for_load_state()
        target.click()
        self.settle()

    def find(self, name, within="body", role="button"):
        """A text matches the start of a name. An open drawer makes the rest of the page inert, as for a person."""
        if within == "body" and self("#drawer[open]").count():
            within = "#drawer"
        return self(within).get_by_role(role, name=re.compile(f"^{re.escape(name)}") if isinstance(name, str) else name)

    def press(self, name, within="body", role="button"):
        self.touch(self.find(name, within, role).first)

    def choose(self, text, within="#drawer"):
        """A toggle, an option or a chip."""
        self.touch(self(within).locator("label, .choice", has_text=text).first)

    def go(self, name, within="body", role="link"):
        """Presses something that leads to another page."""
        self.page.wait_for_load_state()
        with self.page.expect_navigation():
            self.find(name, within, role).first.click()

    def write(self, label, text, then=None, within="body"):
        box = self(within).get_by_label(label, exact=True).first
        self.touch(box)
        box.fill(text)
        if then:
            box.press(then)
            self.settle()

    def tab(self, name):
        self.touch(self(".tabbar > *").filter(has_text=name))

    def unfold(self):
        """Opens the line that a phone folds its prompts into, unless it is open."""
        if self("#unfold").get_attribute("aria-expanded") == "false":
            self.touch(self("#unfold"))

    def menu(self, name):
        self.touch(self("summary").filter(has_text=name).first)

    def close(self):
        self.press("Close", "#drawer")
        expect(self("#drawer")).to_be_hidden()

    def faces(self, *faces):
        """Enters real dice."""
        for row, face in enumerate(faces):
            self.touch(self("#drawer .faces").nth(row).locator(".face").nth(face - 1))

    def sees(self, selector, *texts):
        for text in texts:
            expect(self(selector)).to_contain_text(text, use_inner_text=True, ignore_case=True)
        expect(self(selector)).to_be_visible()

    def lacks(self, selector, text):
        expect(self(selector)).not_to_contain_text(text)

    def hp_is(self, text):
        expect(self("#hp .vital-value")).to_have_text(text)

    def xp_is(self, number):
        expect(self("#xp .vital-value")).to_have_text(re.compile(rf"^{number} /"))

    def copied(self):
        """What was last copied, found as a person would: by pasting it."""
        self.page.evaluate(ADD_BOX)
        self("#paste").press("ControlOrMeta+v")
        return self("#paste").evaluate("box => (box.remove(), box.value)")

    def fits(self):
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width, f"{self.page.url} scrolls sideways"

    def count(self, task, taps, budget):
        self.ledger.append((f"{self.who}: {task}", taps, budget))

    @contextmanager
    def within(self, budget, task):
        before = self.page.taps
        yield
        self.settle()
        self.count(task, self.page.taps - before, budget)
        self.fits()


class Group:
    """A GM on a laptop, and four phones in two sizes and two themes. The moments leave here what later ones need."""

    def __init__(self, desktop, phone, dice, address):
        self.dice, self.ledger, self.link, self.recovery, self.toughs_sheet = dice, [], "", "", ""
        self._desktop, self._phone, self._address = desktop, phone, address
        self.gm = self.laptop("GM")
        self.psychic, self.oracle = self.phone("Psychic", 390, 844), self.phone("Oracle", 390, 844)
        self.vampire, self.tough = self.phone("Vampire", 360, 640), self.phone("Tough", 360, 640)
        for screen in (self.psychic, self.tough):
            screen.page.add_init_script("location.host && localStorage.setItem('umf-theme', 'light')")

    def laptop(self, who):
        return Screen(self._desktop(base_url=self._address), who, self.ledger)

    def phone(self, who, width, height):
        page = self._phone(base_url=self._address, viewport={"width": width, "height": height})
        return Screen(page, who, self.ledger)

    @property
    def players(self):
        return self.psychic, self.vampire, self.oracle, self.tough

    def row(self, name):
        """The selector of a character's row on the GM's table."""
        return f".party-row:has(.member-name:has-text('{name}'))"
