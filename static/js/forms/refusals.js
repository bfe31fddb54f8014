// A refusal is shown at the field that it names, and stays there while the form around it is drawn again.
import { element } from "../ui/element.js";
import { settle } from "./bases.js";
import { comparison } from "./comparison.js";

const NOTES = "[data-refusal], [data-comparison]";
// How each note is put in a form, so that the same can be done to a newer drawing of it.
const placings = new WeakMap();
let count = 0;

// Where a box and some buttons share a name, as on the damage pad, it is the box that can be put right.
function fieldNamed(form, name) {
  const named = [...form.elements].filter((field) => field.type !== "hidden" && (field.name === name || name?.startsWith(`${field.name}.`)));
  return named.find((field) => !field.matches("button")) ?? named[0];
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
  const field = form?.isConnected && fieldNamed(form, error.field);
  for (let fold = field?.closest?.("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (!field || !field.getClientRects().length) return false;
  clearRefusal(form);
  if (error.pieces) showComparison(form, field, error);
  else showMessage(form, field, error);
  return true;
}

function add(note, field, place) {
  placings.set(note, { name: field.name, place });
  place(note, field);
}

function showMessage(form, field, { message }) {
  // A morph would replace a note that had an id of its own, and a screen reader would say it again.
  const id = `refusal-${++count}`;
  const words = element("p", { class: "field-error", "data-refusal": true }, element("span", { id, role: "alert" }, message));
  add(words, field, (note, at) => {
    at.setAttribute("aria-invalid", "true");
    at.setAttribute("aria-errormessage", id);
    (at.closest(".inline-field, .chips, .choices, .toggles, .stats") ?? at.closest("label") ?? at).after(note);
  });
  if (!form.matches("[data-autosave]")) field.focus();
}

// It stays while the typing goes on, and whatever is chosen applies to the text as it then stands.
function showComparison(form, field, error) {
  const view = comparison(error, (how) => {
    settle(field, how);
    if (form.getAttribute("hx-trigger") === "change") field.dispatchEvent(new Event("change", { bubbles: true }));
    else form.requestSubmit();
  });
  form.querySelector("[data-comparison]")?.remove();
  add(view, field, (note, at) => at.after(note));
  if (field !== document.activeElement) view.scrollIntoView({ block: "nearest" });
}

// The morph leaves a note alone when the new drawing has its twin in the same place.
function carryOver(note, drawn) {
  const { name, place } = placings.get(note);
  const field = fieldNamed(drawn, name);
  if (!field) return;
  const twin = note.cloneNode(true);
  place(twin, field);
  // If the twin has been put in after all, its buttons do nothing.
  queueMicrotask(() => twin.isConnected && twin.replaceWith(note));
}

document.addEventListener("input", ({ target }) => clearRefusal(target.form));

htmx.registerExtension("umf-refusals", {
  htmx_before_morph_node(old, { newNode }) {
    if (old.matches("form") && old.id === newNode.id) for (const note of old.querySelectorAll(NOTES)) carryOver(note, newNode);
    return true;
  },
});
