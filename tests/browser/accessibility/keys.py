"""Moving by the Tab key, and listening to the live region."""

import pytest

from tests.browser.accessibility.audit import CHECKS, settled

LISTEN = """() => {
  const region = document.getElementById("announcer");
  window.heard = [];
  const audible = () => (document.querySelector(":modal") ?? document.body).contains(region);
  const note = () => region.textContent && audible() && heard.push(region.textContent);
  new MutationObserver(note).observe(region, { childList: true });
}"""
WALK = """(goal) => {
  window.walk = { faults: [], arrived: goal === document.activeElement };
  onkeyup = () => {
    if (document.activeElement !== document.body) walk.faults.push(...audit.focused());
    walk.arrived = goal === document.activeElement;
  };
  return goal.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
}"""


def reach(control):
    """Tabs to the control. At every stop on the way the focus has to be in plain view."""
    page = control.page
    settled(page)
    page.evaluate(f"{CHECKS};0")
    key = control.first.evaluate(WALK)
    for _ in range(150):
        if page.evaluate("walk.arrived"):
            assert page.evaluate("walk.faults") == []
            return
        page.keyboard.press(key)
    pytest.fail(f"The Tab key never reaches {control}")


def press(control, key="Enter"):
    reach(control)
    control.page.keyboard.press(key)
    settled(control.page)


def button(page, name):
    return page.get_by_role("button", name=name).first


def heard(page, count):
    page.wait_for_function(f"() => heard.length >= {count}")
    return page.evaluate("heard")
