// "/" opens the search drawer; the arrow keys walk its hits, and Enter takes the first.
import { isBusy } from "../net/busy.js";
import { closeDrawer } from "./drawer.js";

const links = () => [...document.querySelectorAll("#search-hits a")];

function step(event, finder) {
  const stops = [finder.querySelector("input"), ...links()];
  event.preventDefault();
  stops[stops.indexOf(document.activeElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

// The hits for the last letters typed may still be on their way.
function openFirst() {
  if (isBusy("sending")) setTimeout(openFirst, 20);
  else links()[0]?.click();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const finder = target.closest(".finder");
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (finder && ["ArrowDown", "ArrowUp"].includes(key)) step(event, finder);
  if (finder && key === "Enter" && target.matches("input")) openFirst();
  if (key !== "/" || target.closest("input, textarea, select") || document.querySelector("dialog[open]")) return;
  const button = document.querySelector("[data-search]");
  if (button) event.preventDefault();
  button?.click();
});

// A hit on the page that is already open only scrolls it.
document.addEventListener("click", ({ target }) => target.closest("#search-hits a") && setTimeout(closeDrawer));
