// Fetches the scripts that few pages need, when an element asks for them with data-needs.
import { button } from "../ui/element.js";
import { say } from "../ui/notice.js";
import { setBusy } from "./busy.js";
import { on } from "./events.js";

const SCRIPTS = {
  board: () => import("../board/gestures.js"),
  city: () => import("../city/choosing.js"),
  editor: () => Promise.all([import("../editor/toolbar.js"), import("../editor/completion.js"), import("../editor/preview.js")]),
  map: () => import("../city/map.js"),
  tv: () => import("../table/tv.js"),
  zoom: () => import("../pictures/zoom.js"),
};
// Markup waits this long for its scripts, and is then shown without them.
const PATIENCE = 2000;
const asked = new Map();
const loaded = new Set();

// A stylesheet that lies within a view goes with it. The copy stays, so the view is styled as soon as it is back.
function keepStyles(link) {
  return new Promise((onload, onerror) => document.head.append(Object.assign(link.cloneNode(), { onload, onerror })));
}

async function load(name, styles) {
  setBusy(`loading ${name}`, true);
  try {
    // A script may measure what it lays out.
    if (styles) await keepStyles(styles);
    await SCRIPTS[name]();
    loaded.add(name);
  } catch {
    // A browser remembers a script that failed, and doesn't ask again until the next page.
    say("Part of this page didn't load.", "Reload it when you have a signal.", { offer: button("Reload", () => location.reload()) });
  }
  setBusy(`loading ${name}`, false);
}

function ask(one) {
  const name = one.dataset.needs;
  if (!asked.has(name)) asked.set(name, load(name, one.querySelector(":scope > link")));
  return asked.get(name);
}

const unmet = (root) => [...root.querySelectorAll("[data-needs]")].filter(({ dataset }) => !loaded.has(dataset.needs));

export const isReady = (root) => unmet(root).length === 0;

export async function loadFor(root) {
  if (!isReady(root)) await Promise.race([Promise.all(unmet(root).map(ask)), new Promise((giveUp) => setTimeout(giveUp, PATIENCE))]);
}

// For a reply that is about to be shown, so that its controls work from the first tap.
export async function loadForMarkup(html) {
  const isNew = Object.keys(SCRIPTS).some((name) => !asked.has(name) && html.includes(`data-needs="${name}"`));
  if (isNew) await loadFor(Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

on("umf:updated", () => loadFor(document));
loadFor(document);
