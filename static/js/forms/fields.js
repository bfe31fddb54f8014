// What a person has entered outranks what the server sends, until the server has it.
const FIELDS = "input, textarea, select";
const edits = new WeakMap();
// The version of each form's text as the server last gave it, whatever version is being edited.
const storedVersions = new WeakMap();
let typingIn = null;

const isText = (field) => field.matches("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");
const isHeld = (field) => edits.has(field) || field === typingIn;
const fieldsOf = (element) => (element.matches(FIELDS) ? [element] : [...element.querySelectorAll(FIELDS)]);

export const hasUnsentText = (element) => fieldsOf(element).some((field) => isText(field) && edits.has(field));
export const editedFields = (form) => [...form.elements].filter((field) => edits.has(field));
export const hasEdits = (element) => fieldsOf(element).some((field) => edits.has(field));
// `release` is what `sending` gave.
export const hasEditsSince = (form, release) => editedFields(form).some((field) => release?.sent.get(field) !== edits.get(field));

const versionOf = (form) => form.querySelector("[name=version]");
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");

document.addEventListener("input", ({ target }) => {
  // Choosing one radio button changes its whole group.
  const group = target.type === "radio" ? fieldsOf(target.form ?? document.body) : [target];
  for (const field of group) if (field.name === target.name) edits.set(field, Symbol());
  if (isText(target)) typingIn = target;
  clearRefusal(target.form);
});
document.addEventListener("focusout", () => (typingIn = null));
document.addEventListener("submit", ({ target }) => {
  if (!target.matches("[data-autosave]")) typingIn = null;
});

// Returns a function to call once the server has these edits; it tells whether nothing was typed meanwhile.
export function sending(element) {
  const sent = new Map(fieldsOf(element).map((field) => [field, edits.get(field)]));
  const release = () => {
    const same = [...sent].filter(([field, edit]) => !edits.has(field) || edits.get(field) === edit);
    for (const [field] of same) edits.delete(field);
    return same.length === sent.size;
  };
  return Object.assign(release, { sent });
}

// Puts a request's values back in its form, as edits that the server hasn't got.
export function fillIn(form, body) {
  const values = new URLSearchParams(body);
  if (versionOf(form) && values.has("version")) editFrom(form, values.get("version"));
  for (const field of fieldsOf(form).filter(({ type }) => !["hidden", "file"].includes(type))) {
    const given = values.getAll(field.name);
    if (isTick(field)) field.checked = given.includes(field.value);
    else if (given.length && field.value !== given.at(-1)) field.value = given.at(-1);
    edits.set(field, Symbol());
  }
}

// The server now holds these values, so they are what the form goes back to if later edits are discarded.
export function markSaved(form, body, version) {
  const values = new URLSearchParams(body);
  if (version && versionOf(form)) storedVersions.set(form, (versionOf(form).value = version));
  for (const field of fieldsOf(form).filter((one) => edits.has(one) && !one.options)) {
    if (isTick(field)) field.defaultChecked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.defaultValue = values.get(field.name);
  }
}

// Back to what the server is last known to hold.
export function revert(form) {
  if (form.contains(typingIn)) typingIn = null;
  for (const field of fieldsOf(form)) edits.delete(field);
  HTMLFormElement.prototype.reset.call(form);
  if (versionOf(form) && storedVersions.has(form)) versionOf(form).value = storedVersions.get(form);
}

// A draft or an unsent write edits on from another version than the one that the form was drawn with.
export function editFrom(form, version) {
  if (!storedVersions.has(form)) storedVersions.set(form, versionOf(form).value);
  versionOf(form).value = version;
}

// A tick that the server turned down must not look saved.
export function revertChoices(element) {
  for (const field of fieldsOf(element).filter((field) => !isText(field))) {
    edits.delete(field);
    if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
    else field.checked = field.defaultChecked;
  }
}

export function clearRefusal(form) {
  for (const note of form?.querySelectorAll("[data-refusal]") ?? []) note.remove();
  for (const field of form?.querySelectorAll("[aria-errormessage]") ?? []) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

// Returns false where the form shows no such field.
export function showRefusal(form, error) {
  const named = (field) => field.type !== "hidden" && (field.name === error.field || error.field?.startsWith(`${field.name}.`));
  const field = form?.isConnected && [...form.elements].find(named);
  for (let fold = field?.closest?.("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (!field || !field.getClientRects().length) return false;
  clearRefusal(form);
  const note = Object.assign(document.createElement("p"), { className: "field-error", textContent: error.message });
  note.id = `refusal-${Date.now()}`;
  note.setAttribute("role", "alert");
  note.dataset.refusal = "";
  if (error.code === "stale") showBoth(field, note, error);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  (field.closest(".inline-field, .chips, .choices, .toggles, label") ?? field).after(note);
  if (!form.matches("[data-autosave]")) field.focus();
  return true;
}

function showBoth(field, note, { theirs, version }) {
  storedVersions.set(field.form, (versionOf(field.form).value = version));
  field.defaultValue = theirs;
  if (field.matches("textarea")) {
    const { selectionStart, selectionEnd } = field;
    field.value += `\n\n${theirs}`;
    field.setSelectionRange(selectionStart, selectionEnd);
    note.append(" Theirs is below yours: keep what you want.");
    field.dispatchEvent(new Event("umf:merged", { bubbles: true }));
  } else {
    note.append(` Theirs: “${theirs}”. Save again to replace it.`);
  }
}

// Leaves what a field shows alone, and notes what the server holds.
function noteStored(field, drawn) {
  if (field.name === "version") storedVersions.set(field.form, drawn.value);
  else if (isText(field) && field.type !== "file") field.defaultValue = drawn.defaultValue;
  return false;
}

htmx.registerExtension("umf-fields", {
  htmx_before_morph_node(old, { newNode }) {
    if (old.matches("form") && old.id === newNode.id && old.querySelector("[data-refusal]")) return false;
    if (!old.matches(FIELDS)) return true;
    if (old.name !== newNode.name) edits.delete(old);
    else if (isHeld(old)) return noteStored(old, newNode);
    // A text being typed keeps the version that it started from, or it would overwrite the newer one unasked.
    else if (old.name === "version" && old.form && fieldsOf(old.form).some((field) => isText(field) && isHeld(field))) return noteStored(old, newNode);
    if (old.name === "version" && old.form) storedVersions.delete(old.form);
    // Once a person has touched a field, its attributes no longer decide what it shows.
    if (old.matches("[type=checkbox], [type=radio]")) old.checked = newNode.checked;
    else if (old.matches("select")) queueMicrotask(((value) => () => (old.value = value))(newNode.value));
    else if (old.type !== "file" && old.value !== newNode.value) old.value = newNode.value;
    return true;
  },
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "open" && element.matches("details")),
});
