"""Somebody at any of the three browsers, who waits as Playwright would before each step."""

import os
import time
from pathlib import Path

from marionette_driver.errors import JavascriptException
from playwright.sync_api import Error
from selenium.common import WebDriverException

PATIENCE = 60
# A script that meets a page in the middle of being left raises one of these.
LEAVING = (Error, JavascriptException, WebDriverException)
# It also notes the page's own errors, where they outlast the page.
FIND = """(selector, words) => {
  window.noting ??= ["error", "unhandledrejection"].map((name) =>
    addEventListener(name, (event) => sessionStorage.setItem("fault", event.message ?? event.reason)));
  if (document.readyState !== "complete" || document.body.hasAttribute("data-busy")) return null;
  const says = (one) => [one.value, one.ariaLabel, one.innerText].join(" ").replace(/\\s+/g, " ").includes(words);
  return [...document.querySelectorAll(selector)].find((one) => one.checkVisibility() && says(one));
}"""
AIM = f"""(selector, words) => {{
  const found = ({FIND})(selector, words);
  if (!found) return null;
  const {{ left, top, width, height }} = found.getBoundingClientRect();
  const point = [Math.round(left + width / 2), Math.round(top + height / 2)];
  if (found.contains(document.elementFromPoint(...point))) return point;
  found.scrollIntoView({{ block: "center" }});
  return null;
}}"""
# Nothing is moving, and each icon has come from its file.
IS_DRAWN = """() => !document.getAnimations().length && [...document.querySelectorAll("svg:has(> use)")].every(
  (icon) => !icon.checkVisibility() || icon.getBBox().width + icon.getBBox().height > 0)"""


class Person:
    def __init__(self, browser):
        self.browser = browser

    def until(self, condition, what):
        deadline, trouble = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if value := condition():
                    return value
            except LEAVING as error:
                trouble = error
            time.sleep(0.05)
        self.photograph("failure")
        page = self.browser.run("() => [location.href, sessionStorage.fault, document.body.innerText].join('\\n')")
        raise AssertionError(f"Never {what}, at {page}") from trouble

    def finds(self, script, *arguments):
        """The first true value of a script."""
        return self.until(lambda: self.browser.run(script, *arguments), f"true: {script[:80]} {arguments}")

    def sees(self, selector, words=""):
        self.finds(f"(...given) => Boolean(({FIND})(...given))", selector, words)

    def middle(self, selector, words=""):
        """Where a control is, once it is uncovered and has stopped moving."""
        places = [None]

        def at_rest():
            places.append(self.browser.run(AIM, selector, words))
            return places[-1] == places[-2] and places[-1]

        return self.until(at_rest, f"in reach: {selector} {words}")

    def press(self, selector, words=""):
        self.browser.press(self.middle(selector, words))

    def write(self, selector, text):
        self.press(selector)
        self.finds("(selector) => document.activeElement.matches(selector)", selector)
        self.browser.type(text)

    def height(self, selector):
        return self.browser.run("(selector) => document.querySelector(selector).offsetHeight", selector)

    def looks_over(self, name):
        """Holds a screen to what every screen must be."""
        self.sees("body")
        self.finds(IS_DRAWN)
        self.photograph(name)
        state = """() => ({
          tooWide: document.documentElement.scrollWidth > document.documentElement.clientWidth,
          calledOld: document.getElementById("old-browser").checkVisibility(),
          fault: sessionStorage.getItem("fault"),
        })"""
        assert self.browser.run(state) == {"tooWide": False, "calledOld": False, "fault": None}, name

    def photograph(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.photograph(Path(folder, f"{type(self.browser).__name__}-{name}.png"))
