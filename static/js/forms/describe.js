// What is stored about a write besides its request: which form it came from, and words to show a person.
const TEXTS = "textarea, input[type=text]";

const tidy = (text) => text?.replace(/\s+/g, " ").trim() ?? "";

export const textsOf = (form) => [...form.elements].filter((field) => field.matches(TEXTS));

// Names a form across reloads and tabs, by what it is about.
export function scopeOf(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]:not([name=changed])")];
  const about = form.dataset.about ?? hidden.map(({ name, value }) => `${name}=${value}`);
  const first = form.querySelector("input:not([type=hidden]), textarea, select");
  return [form.getAttribute("hx-post"), form.getAttribute("id"), about, first?.name].join(" ");
}

export const nameOf = (control) => control && tidy(control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent);

function labelOf({ form, source, submitter }) {
  if (!form) return nameOf(source);
  const field = textsOf(form)[0] ?? form.querySelector("input:not([type=hidden]), select");
  const name = form.matches("[data-autosave], [data-reset]") ? nameOf(field) : nameOf(submitter);
  const heading = tidy(form.closest("dialog")?.querySelector("h2")?.textContent);
  return [heading, name].filter(Boolean).join(": ") || nameOf(field);
}

export function describe(job) {
  const { key, url, body, form, source } = job;
  const typed = form ? textsOf(form).map((field) => field.value.trim()) : [];
  const files = body instanceof FormData ? [...body.values()].map((value) => value.name) : [];
  return {
    key,
    url,
    body,
    label: (labelOf(job) || "A change").slice(0, 80),
    text: [...typed, ...files].filter(Boolean).join("\n"),
    page: location.pathname,
    urgent: source.matches("[data-urgent]"),
  };
}
