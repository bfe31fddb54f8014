// A generator's result exists only on its page, so the server lists what has been kept and the page finds its own.
import { on } from "../net/events.js";

function mark(form, isKept) {
  for (const part of form.querySelectorAll("[data-if-kept]")) part.hidden = part.dataset.ifKept !== String(isKept);
}

on("umf:updated", () => {
  const kept = document.getElementById("kept")?.dataset.results.split(" ");
  const form = document.getElementById("keep-page");
  if (kept && form) mark(form, kept.includes(form.elements.result.value));
});

// Away from the generators' page there is no list, and the refusal is the news.
on("umf:refused", ({ job, status }) => status === 409 && job.form?.querySelector("[data-if-kept]") && mark(job.form, true));
