// A phone wakes, or reloads, on the same tab at the same scroll position.
import { tab } from "../net/storage.js";

const { body } = document;
const key = `place-${location.pathname}`;
const place = tab.get(key) ?? { scroll: {} };

function remember() {
  place.tab = body.dataset.tab;
  place.scroll[place.tab] = scrollY;
  tab.set(key, place);
}

function show(name) {
  body.dataset.tab = name;
  for (const button of document.querySelectorAll(".tabbar [data-show-tab]")) {
    button.setAttribute("aria-current", button.dataset.showTab === name);
  }
  scrollTo(0, place.scroll[name] ?? 0);
}

const first = document.querySelector("[data-show-tab]");
if (first) {
  history.scrollRestoration = "manual";
  show(place.tab ?? body.dataset.tab ?? first.dataset.showTab);
  addEventListener("pagehide", remember);
  document.addEventListener("visibilitychange", remember);
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-show-tab]");
    if (!button) return;
    remember();
    show(button.dataset.showTab);
  });
}

// A card that a person's own tap has brought up is shown to them. One from elsewhere never moves the page.
const cards = () => [...document.querySelectorAll("#waiting > article")];
let known = cards().map(({ id }) => id);
document.addEventListener("umf:updated", ({ detail }) => {
  if (detail?.own) cards().find(({ id }) => !known.includes(id))?.scrollIntoView({ block: "nearest" });
  known = cards().map(({ id }) => id);
});
