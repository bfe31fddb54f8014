// A form that edits something stored sends what its user changed, and the text that each edit began from.
import { on } from "../net/events.js";
import { baseOf, keyOf, settlementOf } from "./bases.js";
import { textsOf } from "./describe.js";
import { editedFields, markSaved } from "./fields.js";

const EDITS = "[data-changes], [data-autosave]:not([data-write-in])";
// The key of each form's latest write.
const latest = new WeakMap();

export function markChanges(form, body, submitter) {
  if (!form?.matches(EDITS)) return;
  const named = new Set([...body.getAll("changed"), ...editedFields(form).map(({ name }) => name), submitter?.name]);
  const saysWhich = form.matches("[data-changes]");
  // An action can't do without a required text. Where it equals `was`, the stored one stays.
  const texts = textsOf(form).filter((field) => !saysWhich || named.has(field.name) || field.required);
  for (const field of texts) {
    const bases = texts.filter(({ name }) => name === field.name).map(baseOf);
    body.set(`was.${keyOf(field.name)}`, bases.filter(Boolean).join("\n"));
    if (settlementOf(field)) body.set(`keep.${keyOf(field.name)}`, settlementOf(field));
  }
  if (!saysWhich) return;
  body.set("changed", "");
  for (const name of named) if (name) body.append("changed", name);
  if (form.dataset.changes === "named") return;
  for (const field of form.querySelectorAll("input:not([type=hidden]), textarea, select")) {
    if (!named.has(field.name) && !texts.includes(field)) body.delete(field.name);
  }
}

// pending.js does the same for a form that saves itself.
const isSentByHand = (form) => form?.matches("[data-changes]:not([data-autosave])");

on("umf:job", ({ job: { form, write } }) => {
  if (!write || !isSentByHand(form)) return;
  write.buildsOn = latest.get(form);
  latest.set(form, write.key);
});
on("umf:saved", ({ job: { form }, write }) => isSentByHand(form) && markSaved(form, write.body));
