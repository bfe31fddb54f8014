// A dossier goes back to being a page to read once a panel has done its job.
import { hasUnsentText } from "../forms/fields.js";
import { on } from "../net/events.js";

let finished = null;
let shown = null;

// A write that waited may be answered long after its panel was left, or used again.
on("umf:answered", ({ job }) => {
  if (job.changes && !job.waited) finished = job.source?.closest("[data-then-ends]");
});

on("umf:updated", () => {
  if (finished?.isConnected && !hasUnsentText(finished)) finished.querySelector("[data-ends-edit]").click();
  finished = null;
  // The pane is morphed, so it would stay scrolled to where the last dossier was.
  const pane = document.querySelector("#city #dossier");
  const now = document.querySelector("#city-choices [name=at]")?.value;
  if (pane && now !== shown && shown !== null) pane.scrollTop = 0;
  shown = now;
});

document.addEventListener("click", ({ target }) => {
  const prose = !target.closest("a, input") && getSelection().isCollapsed && target.closest(".dossier-notes .prose");
  if (prose) prose.parentElement.querySelector("button")?.click();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".dossier-box input")) return;
  // Enter saves first, and the outbox keeps the order.
  const done = event.target.closest(".dossier-box").querySelector("[data-ends-edit]");
  if (done && event.target.checkValidity()) setTimeout(() => done.click());
});
