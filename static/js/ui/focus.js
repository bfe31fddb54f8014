// When the control with the focus disappears, the focus goes to something near it and not back to the top.
// A text field is left out: on a phone it would bring up the keyboard.
const CONTROLS = "a[href], button, summary, [type=checkbox], [type=radio], [tabindex='0']";

const usable = (element) =>
  element?.isConnected && !element.matches(":disabled") && (element.checkVisibility?.() ?? element.getClientRects().length);

// Notes where the focus is. Call what it returns once the page has changed.
export function markFocus() {
  const held = document.activeElement;
  if (held === document.body) return () => {};
  const byKeyboard = held.matches(":focus-visible");
  const frame = held.closest("dialog, #undo-bar");
  const landing = frame?.querySelector("[data-landing]");
  const controls = [...document.querySelectorAll(CONTROLS)];
  const follows = (other) => held.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
  const nearby = [...controls.filter(follows), ...controls.filter((other) => !follows(other)).reverse()];
  const around = [];
  for (let parent = held.parentElement; parent; parent = parent.parentElement) around.push(parent);

  function* heirs() {
    yield held;
    const arrived = frame?.querySelector("[data-landing]");
    if (arrived !== landing) yield arrived;
    yield held.id && document.getElementById(held.id);
    for (const parent of around.filter((one) => one.isConnected)) {
      yield* nearby.filter((other) => parent.contains(other));
      yield* parent.querySelectorAll(CONTROLS);
    }
  }

  return () => {
    const lost = () => document.activeElement.matches("body, dialog") || !usable(document.activeElement);
    for (const heir of heirs()) {
      if (!lost()) return;
      if (heir && usable(heir)) heir.focus({ preventScroll: !byKeyboard });
    }
  };
}
