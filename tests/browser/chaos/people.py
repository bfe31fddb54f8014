"""A person at the table: a device, its tabs and its line."""

import json
from pathlib import Path

from campaigns.seats import seating
from campaigns.seats.access import DEVICE_COOKIE
from tests.browser.chaos.handles import PARTS
from tests.browser.chaos.line import Line

HANDS = f"{Path(__file__).with_name('hands.js').read_text()}giveHands({json.dumps(PARTS)});"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


class Person:
    def __init__(self, chromium, server, seat, paths, screen, host="127.0.0.1"):
        self.seat, self.name, self.paths = seat, seat.name, paths
        self.line = Line(server.port)
        self.others = []
        self.is_offline = False
        self.errors = []
        # Texts that a page gave back because the server wouldn't take them.
        self.handed_back = []
        self.device = self._device(chromium, f"http://{host}:{self.line.server_port}", screen)
        self.device.expose_function("handedBack", lambda text: self.handed_back.append(text))
        # It shares no storage with the device, and its line is good.
        self.fresh = self._device(chromium, server.url, screen).new_page()
        self.tabs = []
        self.open_tab(paths[0])

    def _device(self, chromium, address, screen):
        context = chromium.new_context(base_url=address, reduced_motion="reduce", service_workers="block", **screen)
        context.add_cookies([{"name": DEVICE_COOKIE, "value": seating.issue(self.seat, "device"), "url": address}])
        context.add_init_script(HANDS)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        return context

    @property
    def tab(self):
        """The one in front."""
        return self.tabs[-1]

    def open_tab(self, path):
        self.tabs.append(self.device.new_page())
        self.tab.goto(path)

    def close_tab(self):
        tab = self.tabs.pop()
        with tab.expect_event("close"):
            tab.close(run_before_unload=True)

    def set_offline(self, is_offline):
        self.is_offline = is_offline
        self.device.set_offline(is_offline)
        if is_offline:
            self.line.cut_streams()

    def mend(self):
        self.line.mend()
        if self.is_offline:
            self.set_offline(False)

    def hands(self, verb, argument=None):
        return self.tab.evaluate(f"argument => hands.{verb}(argument)", argument)

    def leave(self):
        self.device.close()
        self.fresh.context.close()
        self.line.close()
