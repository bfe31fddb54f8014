// Hands the service worker what is worth reading without a signal. Over plain HTTP browsers have no such worker.
import { on } from "../net/events.js";
import { hasEnded } from "../net/writes.js";

const SETTLE = 400;
const { campaign, seat } = document.body.dataset;
let timer;
// A tab that was fetched ahead, until the worker is ready for it.
let ahead;
let keepAhead = () => {};

function snapshot(page) {
  const copy = page.documentElement.cloneNode(true);
  // The content security policy refuses a style in markup.
  copy.removeAttribute("style");
  // What was typed is not in the markup.
  const typed = page.querySelectorAll("textarea");
  copy.querySelectorAll("textarea").forEach((area, index) => (area.textContent = typed[index].value));
  for (const passing of copy.querySelectorAll("dialog, #undo-bar, #status, meta[name=csrf-token]")) passing.remove();
  return `<!doctype html>${copy.outerHTML}`;
}

function begin({ active: first }, workers) {
  const tell = (message) => (workers.controller ?? first).postMessage(message);

  function keep({ page, path }) {
    if ("keep" in page.body.dataset && !hasEnded(seat)) tell({ sheet: { seat, path, html: snapshot(page) } });
  }

  function keepSheet(path = location.pathname) {
    timer = clearTimeout(timer);
    keep({ page: document, path });
  }

  function keepHandouts() {
    if (seat && !hasEnded(seat)) tell({ handouts: { seat, campaign } });
  }

  keepHandouts();
  // The cards are redrawn whenever what this seat knows has changed.
  on("umf:updated", ({ text }) => text?.includes('hx-target="#reveals"') && keepHandouts());
  const { game, ownGame } = document.documentElement.dataset;
  // The worker keeps only rules that anybody may read.
  if (ownGame === undefined && (seat || /^\/rules\/(?!credits\/)./.test(location.pathname))) tell({ game });
  keepSheet();
  keepAhead = () => ahead && keep(ahead);
  keepAhead();
  on("umf:switching", ({ path }) => timer && keepSheet(path));
  for (const name of ["umf:updated", "umf:discarded"]) on(name, () => (timer ??= setTimeout(keepSheet, SETTLE)));
  document.addEventListener("visibilitychange", () => timer && keepSheet());
}

async function start(workers) {
  await workers.register("/worker.js");
  begin(await workers.ready, workers);
}

on("umf:fetched", (fetched) => {
  ahead = fetched;
  keepAhead();
});
on("umf:seat-ended", ({ seat: ended }) => navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ ended })));

// A browser may refuse, as some do in private windows, and all else works without it.
if ("serviceWorker" in navigator) addEventListener("load", () => start(navigator.serviceWorker).catch(() => {}));
