// Keeps each self-saving form in step with its writes in the outbox, whichever page or tab made them.
import { on } from "../net/events.js";
import { supersede } from "../net/outbox.js";
import { allWrites, writesOf } from "../net/writes.js";
import { scopeOf } from "./describe.js";
import { fillIn, hasEditsSince, markSaved, revert, sending } from "./fields.js";
import { clearRefusal, showRefusal } from "./refusals.js";

const { seat } = document.body.dataset;
// For each form: the keys of the writes that it has shown, the newest of them, and how to let go of its fields.
const shown = new WeakMap();
// The forms whose newest write hasn't been answered. One may be out of the page for now, on a tab that was left.
const unanswered = new Set();
// The buttons whose taps are waiting, by key.
const tapped = new Map();

const autosaving = () => [...document.querySelectorAll("form[data-autosave]")];
const showing = (write) => [...unanswered].filter((form) => shown.get(form).keys.has(write.key));

function note(form, { key }) {
  const keys = shown.get(form)?.keys ?? new Set();
  shown.set(form, { keys: keys.add(key), newest: key, release: sending(form) });
  unanswered.add(form);
}

// A save holds every change that the server hasn't got.
// It replaces the one before, unless that one may have arrived: then it follows it.
on("umf:job", ({ job: { form, source, write } }) => {
  if (write && !form && !write.urgent) tapped.set(write.key, source);
  if (!write || !form?.matches("[data-autosave]")) return;
  write.scope = scopeOf(form);
  const before = allWrites().find(({ key }) => key === shown.get(form)?.newest);
  note(form, write);
  if (!before) return;
  write.follows = before.sent && !before.refusal ? before.key : before.follows;
  // Only once the new one is stored, so that the text is never nowhere.
  if (write.follows !== before.key) queueMicrotask(() => supersede(before));
});

on("umf:saved", ({ write }) => {
  for (const form of showing(write)) {
    markSaved(form, write.body);
    if (shown.get(form).newest !== write.key) continue;
    shown.get(form).release();
    unanswered.delete(form);
  }
});

on("umf:discarded", ({ write }) => {
  for (const form of showing(write)) {
    clearRefusal(form);
    revert(form);
    if (shown.get(form).newest === write.key) unanswered.delete(form);
  }
});

function adopt(form, write) {
  const last = shown.get(form);
  if (last?.newest !== write.key) {
    // What is being typed here is never replaced, and a refused tick must not look saved.
    if (hasEditsSince(form, last?.release) || !write.body || (write.refusal && !write.text)) return;
    fillIn(form, write.body);
    note(form, write);
  }
  const state = shown.get(form);
  if (write.refusal && !state.told && !form.querySelector("[data-refusal]")) showRefusal(form, write.refusal);
  state.told = Boolean(write.refusal);
}

function draw() {
  const writes = writesOf(seat);
  for (const form of autosaving()) {
    const scope = writes.length ? scopeOf(form) : null;
    const write = writes.findLast((one) => one.scope === scope);
    if (write) adopt(form, write);
    form.toggleAttribute("data-pending", Boolean(write));
  }
  for (const [key, button] of tapped) {
    const isWaiting = writes.some((write) => write.key === key && !write.refusal);
    button.toggleAttribute("data-pending", isWaiting);
    if (!isWaiting) tapped.delete(key);
  }
}

on("umf:outbox", draw);
on("umf:updated", draw);
