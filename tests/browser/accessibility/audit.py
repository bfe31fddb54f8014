"""Holds whatever a page is showing to axe, and to the checks in audit.js, at three sizes."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

CHECKS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
# A 1280 by 720 window at 200% zoom lays out as 640 by 360.
SIZES = {"desktop": (1440, 900), "zoomed": (640, 360), "phone": (320, 640)}


def settled(page):
    page.wait_for_load_state()
    page.wait_for_function("() => !('busy' in document.body.dataset)")


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    # A map fits itself to its new size in the next frame.
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def faults(page):
    settled(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script};{CHECKS};document.fonts.ready.then(() => {{}})")
    page.evaluate("audit.unfold()")
    found, offered = [], None
    for size in SIZES:
        resize(page, size)
        lines = page.evaluate("audit.layout()")
        if size != "zoomed":
            lines += page.evaluate("audit.colours()")
        offers = dict(page.evaluate("audit.offers()"))
        offered = offered or offers
        lines += [line for offer, line in offered.items() if offer not in offers]
        found += [f"{size}: {line}" for line in dict.fromkeys(lines)]
    page.emulate_media(forced_colors="active")
    found += [f"forced colours: {line}" for line in dict.fromkeys(page.evaluate("audit.states()"))]
    page.emulate_media(forced_colors="none")
    return found


def open_drawer(page, url):
    """As its button would, but over an emptied page, which is far quicker to lay out at each size."""
    page.evaluate(
        """(url) => {
          document.getElementById("drawer").close();
          document.querySelector("main").replaceChildren();
          const button = document.body.appendChild(document.createElement("button"));
          button.setAttribute("hx-get", url);
          htmx.process(button);
          button.click();
          setTimeout(() => button.remove());
        }""",
        url,
    )
    settled(page)
    assert page.evaluate("document.getElementById('drawer').open"), url
