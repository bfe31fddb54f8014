// What is typed in a form that a button sends is kept on the device, until it is sent or its user discards it.
import { emit, on } from "../net/events.js";
import { device } from "../net/storage.js";
import { button, element } from "../ui/element.js";
import { baseOf, setBase } from "./bases.js";
import { scopeOf, textsOf } from "./describe.js";
import { editedFields, revert } from "./fields.js";

const DRAFTED = "form[hx-post]:not([data-autosave], [data-needs-signal], [data-roll])";
const { seat } = document.body.dataset;
// Each form's storage key. A morph can hand a form to another subject.
const keys = new WeakMap();
// The forms that have been changed since they were last sent.
const unsent = new WeakSet();

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const isFilled = (field) => (isTick(field) ? field.checked : field.value.trim() !== "");
const keyOf = (form) => `${seat}/draft/${scopeOf(form)}`;

function keep(form) {
  if (!seat || !form?.matches(DRAFTED)) return;
  unsent.add(form);
  const fields = editedFields(form).filter((field) => field.type !== "file");
  const isTyped = textsOf(form).some((field) => fields.includes(field) && field.value !== field.defaultValue);
  const values = fields.map((field) => ({ name: field.name, value: field.value, checked: field.checked, was: baseOf(field) }));
  device.set(keyOf(form), isTyped ? { values } : null);
}

function forget(form) {
  unsent.delete(form);
  device.set(keyOf(form), null);
  form.querySelector(".draft-note")?.remove();
}

function restore(form, { values }) {
  for (const { name, value, checked, was } of values) {
    const field = [...form.elements].find((one) => one.name === name && one.type !== "hidden" && (!isTick(one) || one.value === value));
    if (!field || (field.type === "radio" && !checked)) continue;
    Object.assign(field, isTick(field) ? { checked } : { value });
    // The draft must not overwrite what somebody else has written since.
    setBase(field, was);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  // An adding form starts empty, so its draft can't pass for something saved.
  if (form.matches("[data-reset]")) return;
  const discard = () => {
    revert(form);
    forget(form);
    emit("umf:form-saved");
  };
  const words = "This holds what you typed earlier and didn't save.";
  const note = element("p", { class: "notice tone-lamp draft-note" }, words, button("Discard", discard, "btn btn-quiet"));
  (form.querySelector(".drawer-body") ?? form).prepend(note);
}

function restoreAll() {
  for (const form of seat ? document.querySelectorAll(DRAFTED) : []) {
    const key = keyOf(form);
    const before = keys.get(form);
    if (before === key) continue;
    keys.set(form, key);
    if (!editedFields(form).length) {
      if (device.get(key)) restore(form, device.get(key));
    } else if (before && unsent.has(form)) {
      // The typing has stayed in the form, so its draft moves with it.
      device.set(before, null);
      keep(form);
    }
  }
}

// Sends each changed data-send-on-leave form that is complete. The others stay as drafts.
export function sendFinished(within) {
  for (const form of within.querySelectorAll("form[data-send-on-leave]")) {
    const answered = [...form.querySelectorAll("[data-either]")].every((group) => [...group.querySelectorAll("input")].some(isFilled));
    const texts = textsOf(form).filter((field) => !field.closest("[data-either]"));
    const hasText = !form.matches("[data-reset]") || texts.some(isFilled);
    if (unsent.has(form) && answered && hasText && form.checkValidity()) form.requestSubmit();
  }
}

// On the window, to run after a write-in and an option have put each other out.
addEventListener("input", ({ target }) => keep(target.form));
// From here on the outbox looks after it, unless a refusal hands it back.
on("umf:job", ({ job }) => job.stored && job.form?.matches(DRAFTED) && forget(job.form));
on("umf:refused", ({ job, write, dealtWith }) => write && dealtWith && keep(job.form));
on("umf:closing", ({ dialog }) => sendFinished(dialog));
on("umf:updated", restoreAll);
addEventListener("DOMContentLoaded", restoreAll);
