// What happens to typing when its row, its drawer or its page has been deleted or hidden.
import { saveAll } from "../forms/autosave.js";
import { nameOf } from "../forms/describe.js";
import { hasUnsentText } from "../forms/fields.js";
import { on } from "../net/events.js";
import { addWrite } from "../net/outbox.js";
import { tab } from "../net/storage.js";
import { allWrites, newKey } from "../net/writes.js";
import { drawer, fillDrawer } from "./drawer.js";
import { element } from "./element.js";

const GONE = "Someone has deleted or hidden this.";
const { seat } = document.body.dataset;
// When each field was last typed in.
const typedIn = new WeakMap();

const typedFields = (within) =>
  [...within.querySelectorAll("textarea, input[type=text]")].filter((field) => typedIn.has(field) && field.value.trim());

function copyOf(field) {
  const { value, selectionStart, selectionEnd } = field;
  return { label: nameOf(field), value, cursor: field === document.activeElement && [selectionStart, selectionEnd] };
}

function show(message, texts) {
  const boxes = texts.map(({ value }, place) => element("textarea", { id: `kept-text-${place}` }, value));
  const kept = boxes.map((box, place) =>
    element(
      "div",
      { class: "field" },
      element("label", { class: "label", for: box.id }, texts[place].label),
      box,
      element("button", { type: "button", class: "btn", "data-copy-from": `#${box.id}` }, "Copy"),
    ),
  );
  const notice = element("p", { class: "notice tone-blood", role: "alert" }, message, kept.length > 0 && " What you typed is below.");
  fillDrawer("No longer here", "", element("div", { class: "drawer-body stack" }, notice, ...kept));
  for (const [place, { cursor }] of texts.entries()) {
    if (!cursor) continue;
    boxes[place].focus();
    boxes[place].setSelectionRange(...cursor);
  }
}

// Takes the place of what the drawer holds. Gives true if there was typing to keep.
export function showGone(message) {
  const texts = typedFields(drawer).map(copyOf);
  saveAll();
  show(message ?? GONE, texts);
  return texts.length > 0;
}

// Call what this returns once somebody else's change is drawn. Text whose box has gone waits in the unsent bar.
export function watchTyping(since = 0) {
  const isAtRisk = (field) => typedIn.get(field) > since && (hasUnsentText(field) || field === document.activeElement);
  const fields = typedFields(document).filter(isAtRisk);
  const labels = fields.map(nameOf);
  return () => {
    for (const [place, { isConnected, value }] of fields.entries()) {
      if (isConnected || allWrites().some(({ text }) => text?.includes(value.trim()))) continue;
      addWrite({ key: newKey(), body: null, label: labels[place], text: value, refusal: { message: GONE } });
    }
  };
}

document.addEventListener("input", ({ target }) => typedIn.set(target, Date.now()));
// The page is about to be left for the campaign's own, which then says why.
on("umf:page-gone", () => {
  const texts = typedFields(document).map(copyOf);
  const kept = [...drawer.querySelectorAll("[id^=kept-text]")].filter((box) => !typedIn.has(box)).map(copyOf);
  if (drawer.open || texts.length) tab.set(`${seat}/gone`, [...texts, ...kept]);
});
addEventListener("load", () => {
  const texts = tab.get(`${seat}/gone`);
  tab.set(`${seat}/gone`, null);
  if (texts) show("Someone has deleted or hidden the page that you had open.", texts);
});
