// What a person has entered outranks what the server sends, until the server has it.
import { baseOf, forgetBase, keyOf, noteSaved, noteStored, setBase } from "./bases.js";
import { replaceText } from "./cursor.js";

const FIELDS = "input, textarea, select";
const edits = new WeakMap();
let typingIn = null;
let composing = false;

const isText = (field) => field.matches("textarea, input:not([type=checkbox], [type=radio], [type=hidden])");
// A long text takes in other people's edits whenever its own are saved. A short one waits until it is left.
const isHeld = (field) => edits.has(field) || (field === typingIn && (composing || !field.matches("textarea")));
const fieldsOf = (element) => (element.matches(FIELDS) ? [element] : [...element.querySelectorAll(FIELDS)]);

export const hasUnsentText = (element) => fieldsOf(element).some((field) => isText(field) && edits.has(field));
export const editedFields = (form) => [...form.elements].filter((field) => edits.has(field));
export const hasEdits = (element) => fieldsOf(element).some((field) => edits.has(field));
// `release` is what `sending` gave.
export const hasEditsSince = (form, release) => editedFields(form).some((field) => release?.sent.get(field) !== edits.get(field));

const isSent = (field, values) => !values.has("changed") || values.getAll("changed").includes(field.name);
const isTick = (field) => field.matches("[type=checkbox], [type=radio]");

document.addEventListener("input", ({ target }) => {
  // Choosing one radio button changes its whole group.
  const group = target.type === "radio" ? fieldsOf(target.form ?? document.body) : [target];
  for (const field of group) if (field.name === target.name) edits.set(field, Symbol());
  if (isText(target)) typingIn = target;
});
document.addEventListener("focusout", ({ target }) => {
  typingIn = null;
  if (target.matches?.(FIELDS) && !document.body.hasAttribute("data-busy")) showStored(target);
});
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", () => (composing = false));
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
  for (const field of fieldsOf(form).filter(({ type }) => !["hidden", "file"].includes(type))) {
    if (!isSent(field, values)) continue;
    if (values.has(`was.${keyOf(field.name)}`)) setBase(field, values.get(`was.${keyOf(field.name)}`));
    const given = values.getAll(field.name);
    if (isTick(field)) field.checked = given.includes(field.value);
    // Even the same value is set, or the box would take the server's next text for its own.
    else if (given.length) field.value = given.at(-1);
    edits.set(field, Symbol());
  }
}

// The server now holds these values, so they are what the form goes back to if later edits are discarded.
export function markSaved(form, body) {
  const values = new URLSearchParams(body);
  form.querySelector("[data-comparison]")?.remove();
  for (const field of fieldsOf(form).filter((one) => edits.has(one) && !one.options && isSent(one, values))) {
    if (isTick(field)) field.defaultChecked = values.getAll(field.name).includes(field.value);
    else if (values.getAll(field.name).length === 1) noteSaved(field, values.get(field.name));
  }
}

// Lets go of texts that were held while somebody else's change came in.
export function showStored(element) {
  for (const field of fieldsOf(element)) {
    if (isText(field) && !isHeld(field) && baseOf(field) !== field.defaultValue) follow(field, field.defaultValue);
  }
}

function follow(field, text) {
  const before = field.value;
  // Until its value has been set, a box would take a new default for its value, and lose its cursor.
  if (field.defaultValue !== text) field.value = before;
  field.defaultValue = text;
  forgetBase(field);
  if (before === text) return;
  replaceText(field, text);
  field.dispatchEvent(new Event("redrawn", { bubbles: true }));
}

// Back to what the server is last known to hold.
export function revert(form) {
  if (form.contains(typingIn)) typingIn = null;
  for (const field of fieldsOf(form)) {
    edits.delete(field);
    forgetBase(field);
  }
  form.querySelector("[data-comparison]")?.remove();
  HTMLFormElement.prototype.reset.call(form);
}

// A tick that the server turned down must not look saved.
export function revertChoices(element) {
  for (const field of fieldsOf(element).filter((field) => !isText(field))) {
    edits.delete(field);
    if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
    else field.checked = field.defaultChecked;
  }
}

// Gives false, to leave what the field shows alone.
function hold(field, drawn) {
  if (drawn && isText(field) && field.type !== "file") noteStored(field, drawn.defaultValue);
  return false;
}

htmx.registerExtension("umf-fields", {
  htmx_before_morph_node(old, { newNode }) {
    if (!old.matches(FIELDS)) return true;
    if (old.name !== newNode.name) edits.delete(old);
    else if (isHeld(old) || hasEdits(old.closest("[data-either]") ?? old)) return hold(old, newNode);
    else if (old === document.activeElement && old.matches("textarea, [type=text], [type=search]")) {
      follow(old, newNode.defaultValue);
      return false;
    }
    forgetBase(old);
    // Once a person has touched a field, its attributes no longer decide what it shows.
    if (isTick(old)) old.checked = newNode.checked;
    else if (old.matches("select")) queueMicrotask(((value) => () => (old.value = value))(newNode.value));
    else if (old.type !== "file" && old.value !== newNode.value) {
      old.value = newNode.value;
      old.dispatchEvent(new Event("redrawn", { bubbles: true }));
    }
    return true;
  },
  htmx_before_morph_attr: (element, { attrName }) => !(attrName === "open" && element.matches("details")),
});
