"""Three browsers behind the same few verbs. Playwright can drive only its own builds of Firefox and WebKit."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from PIL import ImageGrab
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKService

from tests.support import programs
from tests.support.servers import free_port

# WebDriver's name for the key.
ENTER = "\ue007"
# Firefox's own defaults for automation stop its updates and reports. With no DNS, nothing else gets out either.
FIREFOX_PREFS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "app.update.disabledForTesting": True,
    "toolkit.telemetry.enabled": False,
    "ui.prefersReducedMotion": 1,
    # These spare processor time.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "layout.frame_rate": 20,
}


class Chromium:
    def __init__(self, page):
        self.page = page

    def go(self, url):
        self.page.goto(url)

    def run(self, function, *arguments):
        return self.page.evaluate(f"(given) => ({function})(...given)", list(arguments))

    def press(self, start, *onward):
        """The mouse goes down at the first point, and comes up at the last."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for point in onward:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def type(self, text):
        self.page.keyboard.type(text)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def photograph(self, path):
        self.page.screenshot(path=path)


class Firefox:
    def __init__(self, marionette):
        self.marionette = marionette

    def go(self, url):
        self.marionette.navigate(url)

    def run(self, function, *arguments):
        return self.marionette.execute_script(f"return ({function})(...arguments)", arguments, sandbox=None)

    def press(self, start, *onward):
        mouse = self.marionette.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*start).pointer_down()
        for point in onward:
            mouse.pointer_move(*point)
        mouse.pointer_up().perform()

    def type(self, text):
        self.marionette.actions.sequence("key", "keys").send_keys(text.replace("\n", ENTER)).perform()

    def resize(self, width, height):
        self.marionette.set_window_rect(width=width, height=height)

    def photograph(self, path):
        path.write_bytes(self.marionette.screenshot(format="binary", full=False))


class WebKit:
    def __init__(self, driver, display):
        self.driver, self.display = driver, display

    def go(self, url):
        self.driver.get(url)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def press(self, start, *onward):
        actions = ActionChains(self.driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for point in onward:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()

    def type(self, text):
        ActionChains(self.driver, duration=0).send_keys(text.replace("\n", ENTER)).perform()

    def resize(self, width, height):
        self.driver.set_window_size(width, height)

    def photograph(self, path):
        # The driver's own command can hang.
        ImageGrab.grab(xdisplay=self.display).save(path)


@contextmanager
def firefox(folder):
    options = {"app": "fxdesktop", "headless": True, "prefs": FIREFOX_PREFS, "startup_timeout": 180}
    marionette = Marionette(
        bin=programs.firefox(), port=free_port(), workspace=str(folder), gecko_log=str(folder), **options
    )
    try:
        marionette.start_session()
        yield Firefox(marionette)
    finally:
        marionette.cleanup()


@contextmanager
def _screen():
    """A screen that nobody sees. Xvfb picks a free number, and prints it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x940x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    with _screen() as display:
        ours = {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        # With the driver's path given, Selenium never runs the manager that downloads drivers and sends statistics.
        service = WebKitGTKService(
            shutil.which("WebKitWebDriver"), env={**os.environ, **ours}, log_output=str(folder / "webkit.log")
        )
        with WebKitGTK(service=service) as driver:
            yield WebKit(driver, display)
