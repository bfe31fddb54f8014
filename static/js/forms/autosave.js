// A form marked data-autosave submits itself: a choice at once, a text after a pause or on leaving it.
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
}

export function saveAll() {
  for (const form of [...waiting.keys()]) save(form);
}

document.addEventListener("input", (event) => {
  const form = formOf(event);
  if (!form) return;
  forget(form);
  waiting.set(form, setTimeout(() => form.checkValidity() && save(form), PAUSE));
});
// Two texts put together wait for their reader, and are saved when the reader moves on.
document.addEventListener("umf:merged", (event) => formOf(event) && waiting.set(formOf(event), 0));
document.addEventListener("submit", (event) => forget(event.target));
for (const name of ["change", "focusout"]) document.addEventListener(name, (event) => save(formOf(event)));
document.addEventListener("visibilitychange", saveAll);
