// Whether the reader is in the middle of something that nothing but the X-card may break into.
const AFTER_TOUCH = 400;
const AFTER_TAP = 60;
// A resting thumb mustn't keep a page behind.
const LONGEST_PRESS = 2000;
const AFTER_KEY = 3000;
const TEXT_BOX = "textarea, select, input:not([type=checkbox], [type=radio], [type=file], [type=button], [type=submit])";
let fingers = 0;
let mouseDown = false;
let touched = -Infinity;
let typed = -Infinity;

function listen(names, listener) {
  for (const name of names) addEventListener(name, listener, { capture: true, passive: true });
}

// Scrolling cancels a pointer while the finger is still down, so fingers are counted by their touches.
listen(["touchstart", "touchend", "touchcancel"], ({ touches }) => {
  fingers = touches.length;
  touched = performance.now();
});
listen(["pointerdown", "pointerup", "pointercancel"], ({ type }) => {
  mouseDown = type === "pointerdown";
  touched = performance.now();
});
// A button that is let go outside the window, or over a menu, is never reported.
listen(["pointermove"], ({ buttons }) => (mouseDown &&= buttons > 0));
listen(["input", "focusin"], () => (typed = performance.now()));

function isTyping() {
  const box = document.activeElement;
  if (!box?.matches(TEXT_BOX)) return false;
  // The cursor stays in a box whose line has been sent.
  return (box.value !== "" && !box.matches("select")) || performance.now() - typed < AFTER_KEY;
}

const isPressing = (since) => fingers > 0 || mouseDown || performance.now() - touched < since;

// Rows never shift under a finger: other people's changes wait until it has lifted, and its tap has landed.
export async function fingersLifted() {
  const end = performance.now() + LONGEST_PRESS;
  while (isPressing(AFTER_TAP) && performance.now() < end) await new Promise((wake) => setTimeout(wake, AFTER_TAP));
}

export function isOccupied() {
  const pressing = isPressing(AFTER_TOUCH);
  // A request under way may be about to open a roll.
  const waits = document.hidden || document.body.hasAttribute("data-busy");
  return pressing || waits || isTyping() || Boolean(document.querySelector("dialog[open], details.menu[open]"));
}
