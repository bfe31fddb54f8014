// What a person has entered outranks what the server sends, until the server has it.
const FIELDS = "input, textarea, select";
const edits = new WeakMap();
let typingIn = null;

const isText = (field) => field.matches("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");
const isHeld = (field) => edits.has(field) || field === typingIn;
const fieldsOf = (element) => (element.matches(FIELDS) ? [element] : [...element.querySelectorAll(FIELDS)]);

export const hasUnsentText = (element) => fieldsOf(element).some((field) => isText(field) && edits.has(field));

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
  const sent = fieldsOf(element).map((field) => [field, edits.get(field)]);
  return () => {
    const same = sent.filter(([field, edit]) => edits.get(field) === edit);
    for (const [field] of same) edits.delete(field);
    return same.length === sent.length;
  };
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
  field.form.querySelector("[name=version]").value = version;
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

htmx.registerExtension("umf-fields", {
  htmx_before_morph_node(old, { newNode }) {
    if (old.matches("form") && old.id === newNode.id && old.querySelector("[data-refusal]")) return false;
    if (!old.matches(FIELDS)) return true;
    if (old.name !== newNode.name) edits.delete(old);
    else if (isHeld(old)) return false;
    // A text being typed keeps the version that it started from, or it would overwrite the newer one unasked.
    else if (old.name === "version" && old.form && fieldsOf(old.form).some((field) => isText(field) && isHeld(field))) return false;
    // Once a person has touched a field, its attributes no longer decide what it shows.
    if (old.matches("[type=checkbox], [type=radio]")) old.checked = newNode.checked;
    else if (old.matches("select")) queueMicrotask(((value) => () => (old.value = value))(newNode.value));
    else if (old.type !== "file" && old.value !== newNode.value) old.value = newNode.value;
    return true;
  },
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "open" && element.matches("details")),
});
