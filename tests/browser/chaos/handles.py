"""All that this test knows of the pages' markup. A control is found by what it sends, so that it can be redrawn."""


def form_of(action):
    return f"form:has([name=type][value={action}])"


def button_of(*actions):
    return ":is({})".format(", ".join(f"""[hx-vals*='"type": "{action}"']""" for action in actions))


def opener_of(*drawers):
    return ":is({})".format(", ".join(f"[hx-get*='/open/{drawer}']" for drawer in drawers))


SHARED_NOTES = f"{form_of('write_sheet_note')}:has([name=private][value=false i])"
ONE_MORE = ":is([data-adds-to], [aria-label$=': one more'])"

# A selector, and words that the control has to hold. With the drawer open, only its controls can be reached.
CONTROLS = {
    "text": [f":is({SHARED_NOTES}, {form_of('edit_note')}, {form_of('edit_thread')}) textarea"],
    "new thread": [f"{form_of('add_thread')} [name=text]"],
    "save thread": [f"{form_of('edit_thread')} [type=submit]"],
    "delete thread": [button_of("delete_thread")],
    "tap": [f"[hx-post^='/ch/']{button_of('xp', 'heal', 'forward')}{ONE_MORE}"],
    "sheet drawer": [opener_of("xp", "bonuses", "damage")],
    "dice drawer": [opener_of("dice")],
    # The first two threads, so that two people often have the same one open.
    "editor": ["[hx-get*='/notes/'][hx-get$='/edit'], li:nth-child(-n+2) [hx-get^='/threads/'][hx-get$='/edit']"],
    "stat": ["[hx-get*='/roll?stat=']"],
    "old roll": ["#log [hx-get*='/roll?entry=']"],
    "roll": ["button[name=go]"],
    "roll later": ["button", "Roll when the signal returns"],
    "cancel roll": ["button", "Cancel the roll"],
    "dice": ["#free-dice [name=dice]"],
    "undo": [button_of("undo")],
    "keep both": ["[data-comparison] button", "Keep both"],
    # The Rules tab shows nothing of the campaign.
    "tab": ["nav a[data-show-tab]:not([data-show-tab=rules])"],
    "close": [".drawer-head [data-close]"],
}

PARTS = {
    # What is compared with a fresh page, besides the log's rows and the drawer.
    "page": ["main", "#undo-bar"],
    "rows": "#log > [id^=entry-]",
    # What is random, or belongs to one device.
    "unlike": "#status, #announcer, #log, #connected, #generator-quick, noscript, svg, [name=tray], [name=dice]",
    "drawnByPage": "#waiting-roll, .drawer-body > [role=alert]",
    "handedBack": "[id^=kept-text]",
    # These never show on a phone, whatever the tab.
    "wideOnly": ".wide-only",
}
UNSENT_BAR = "#unsent"
