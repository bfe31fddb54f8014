// A form marked data-autosave submits itself: a choice at once, a text after a pause or on leaving it.
import { setBusy } from "../net/busy.js";

const PAUSE = 700;
const waiting = new Map();

const formOf = (event) => (event.target.form?.matches("[data-autosave]") ? event.target.form : null);

function save(form) {
  if (waiting.has(form) && form.isConnected) form.requestSubmit();
  forget(form);
}

function forget(form) {
  clearTimeout(waiting.get(form));
  waiting.delete(form);
  setBusy("typing", [...waiting.values()].some(Boolean));
}

function saveOnLeaving(form) {
  forget(form);
  waiting.set(form, 0);
}

export function saveAll() {
  for (const form of [...waiting.keys()]) save(form);
}

document.addEventListener("input", (event) => {
  const form = formOf(event);
  if (!form) return;
  forget(form);
  waiting.set(form, setTimeout(() => (form.checkValidity() ? save(form) : saveOnLeaving(form)), PAUSE));
  setBusy("typing", true);
});
document.addEventListener("submit", (event) => forget(event.target));
for (const name of ["change", "focusout"]) document.addEventListener(name, (event) => save(formOf(event)));
for (const name of ["visibilitychange", "umf:closing"]) document.addEventListener(name, saveAll);
