// A save that overlapped somebody else's waits in the outbox. With its form gone, it is settled in the drawer.
import { saveAll } from "../forms/autosave.js";
import { keyOf } from "../forms/bases.js";
import { comparison } from "../forms/comparison.js";
import { scopeOf } from "../forms/describe.js";
import { on } from "../net/events.js";
import { addWrite, supersede } from "../net/outbox.js";
import { findWrite, newKey, withField, writesOf } from "../net/writes.js";
import { closeDrawer, drawer, fillDrawer } from "../ui/drawer.js";
import { element } from "../ui/element.js";

const { seat } = document.body.dataset;

export const isConflict = (write) => Boolean(write?.refusal?.pieces && write.body);

const inItsForm = ({ scope }) => [...document.querySelectorAll("form [data-comparison]")].find((one) => scopeOf(one.closest("form")) === scope);

export function showConflict(write) {
  const shown = inItsForm(write);
  if (shown && drawer.contains(shown) === drawer.open) return shown.querySelector("blockquote").focus();
  const choose = (how) => {
    closeDrawer();
    // Another tab may have settled it.
    if (!findWrite(write)) return;
    const body = withField(write.body, `keep.${keyOf(write.refusal.field)}`, how);
    addWrite({ ...write, key: newKey(), body, refusal: null, sent: null, follows: null }, { changes: true, waited: true });
    supersede(write);
  };
  saveAll();
  fillDrawer("Two versions", write.label, element("div", { class: "drawer-body drawer-wide" }, comparison(write.refusal, choose)));
}

// It never takes the place of something that the reader is doing.
function offer(write) {
  const isFree = !drawer.open && !document.hidden && !document.activeElement.matches("textarea, input");
  if (isFree && isConflict(write) && !inItsForm(write)) showConflict(write);
}

on("umf:refused", ({ write, dealtWith }) => write && !dealtWith && offer(findWrite(write)));
// The comparison may have come just as Done was pressed.
on("umf:closing", () => {
  const unsettled = writesOf(seat).find((write) => isConflict(write) && drawer.contains(inItsForm(write) ?? null));
  if (unsettled) queueMicrotask(() => offer(findWrite(unsettled)));
});
