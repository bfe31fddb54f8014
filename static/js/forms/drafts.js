// A form that adds something (data-reset) keeps what is half typed in it, until it is sent or the tab is closed.
import { tab } from "../net/storage.js";

const ADDING = "form[data-reset][id]";
const restored = new WeakSet();

const isChosen = (field) => field.type === "radio" && field.checked;
const isTyped = (field) => field.matches("textarea, [type=text]") && field.value.trim() !== "";

function keyOf(form) {
  const about = [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);
  return ["draft", document.body.dataset.seat, form.id, ...about].join("-");
}

function restore() {
  for (const form of document.querySelectorAll(ADDING)) {
    if (restored.has(form)) continue;
    restored.add(form);
    for (const [name, value] of tab.get(keyOf(form)) ?? []) {
      const field = [...form.elements].find((one) => one.name === name && (one.type !== "radio" || one.value === value));
      if (!field) continue;
      Object.assign(field, field.type === "radio" ? { checked: true } : { value });
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

// One marked data-send-on-leave is sent as the page is left, if it has its text and every data-either has an answer.
export function sendFinished() {
  const answered = (group) => [...group.querySelectorAll("input")].some((field) => isChosen(field) || isTyped(field));
  for (const form of document.querySelectorAll("form[data-send-on-leave]")) {
    const whole = isTyped(form.elements.text) && [...form.querySelectorAll("[data-either]")].every(answered);
    if (whole && tab.get(keyOf(form))) form.requestSubmit();
  }
}

// On the window, to run after a write-in and an option have put each other out.
addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(ADDING)) return;
  const filled = [...form.elements].filter((field) => isChosen(field) || isTyped(field));
  tab.set(keyOf(form), filled.some(isTyped) ? filled.map(({ name, value }) => [name, value]) : null);
});
// From here on the queue of requests looks after it.
document.addEventListener("htmx:config:request", ({ detail }) => {
  const { form } = detail.ctx.request;
  if (form?.matches(ADDING)) tab.set(keyOf(form), null);
});
document.addEventListener("umf:updated", restore);
addEventListener("DOMContentLoaded", restore);
