// Hands the service worker what is worth reading without a signal. Over plain HTTP browsers have no such worker.
const SETTLE = 400;
const { seat, keep } = document.body.dataset;
let timer;
let shutOut = false;

function snapshot() {
  const copy = document.documentElement.cloneNode(true);
  // What was typed is not in the markup.
  const typed = document.querySelectorAll("textarea");
  copy.querySelectorAll("textarea").forEach((area, index) => (area.textContent = typed[index].value));
  for (const passing of copy.querySelectorAll("dialog, #undo-bar, #notice, meta[name=csrf-token]")) passing.remove();
  return `<!doctype html>${copy.outerHTML}`;
}

function begin({ active: first }, workers) {
  const tell = (message) => (workers.controller ?? first).postMessage(message);

  function keepSheet() {
    timer = clearTimeout(timer);
    if (!shutOut) tell({ sheet: { seat, path: location.pathname, html: snapshot() } });
  }

  document.addEventListener("umf:shut-out", () => {
    shutOut = true;
    tell({ shutOut });
  });
  if (seat || /^\/rules\/(?!credits\/)./.test(location.pathname)) tell({ game: document.documentElement.dataset.game });
  if (keep === undefined) return;
  keepSheet();
  document.addEventListener("umf:updated", () => (timer ??= setTimeout(keepSheet, SETTLE)));
  document.addEventListener("visibilitychange", () => timer && keepSheet());
}

async function start(workers) {
  await workers.register("/worker.js");
  begin(await workers.ready, workers);
}

// A browser may refuse, as some do in private windows, and all else works without it.
if ("serviceWorker" in navigator) addEventListener("load", () => start(navigator.serviceWorker).catch(() => {}));
