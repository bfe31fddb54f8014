// A page comes back, after a sleep, a reload or a visit to another tab, on the same pane at the same scroll position.
import { tab } from "../net/storage.js";

// The controls that show a pane of this page. The other tabs lead to other pages.
const PANES = "button[data-show-tab], a[data-show-tab][href^='#']";
const ASKED_FOR = { "#play": "play", "#me": "story" };
const { body } = document;
let key;
let place;

export function rememberPlace() {
  place.tab = body.dataset.tab;
  place.scroll[place.tab] = scrollY;
  tab.set(key, place);
}

function show(wanted) {
  const controls = [...document.querySelectorAll(PANES)];
  const names = controls.map(({ dataset }) => dataset.showTab);
  const name = [wanted, place.tab, body.dataset.tab, names[0]].find((one) => names.includes(one));
  if (name) body.dataset.tab = name;
  for (const control of controls.filter((one) => one.closest(".tabbar"))) {
    const isLink = control.matches("a");
    control.setAttribute("aria-current", control.dataset.showTab === name && (isLink ? "page" : true));
  }
  scrollTo(0, place.scroll[name] ?? 0);
}

function recall() {
  key = `place-${location.pathname}`;
  place = tab.get(key) ?? { scroll: {} };
}

// For when the address has changed and its page has been put in.
export function returnToPlace(pane) {
  recall();
  show(pane);
}

recall();
if (document.querySelector(PANES)) history.scrollRestoration = "manual";
if (history.scrollRestoration === "manual") show(ASKED_FOR[location.hash]);
if (location.hash in ASKED_FOR) history.replaceState(null, "", location.pathname + location.search);
addEventListener("pagehide", rememberPlace);
document.addEventListener("visibilitychange", rememberPlace);
document.addEventListener("click", (event) => {
  const control = event.target.closest(PANES);
  if (!control) return;
  const pane = control.dataset.showTab;
  event.preventDefault();
  rememberPlace();
  // Play and Me share an address, and Back still steps between them.
  if (control.matches("a") && pane !== body.dataset.tab) {
    history.replaceState({ pane: body.dataset.tab }, "");
    history.pushState({ pane }, "");
  }
  show(pane);
});
