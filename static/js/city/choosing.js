// On a wide City page, a name opens its dossier in the side pane, and the tree and the pins follow it.
import { on } from "../net/events.js";
import { announce } from "../ui/announce.js";
import { element } from "../ui/element.js";

const wide = matchMedia("(width >= 1100px)");
const DOSSIER = /^\/people\/([^/]+)\/dossier$/;

// Sends the page's form with one choice changed.
export function choose(name, value) {
  const form = document.getElementById("city-choices");
  const button = element("button", { hidden: true, name, value });
  form.append(button);
  form.requestSubmit(button);
  button.remove();
}

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("#city [hx-get]");
    const id = link?.getAttribute("hx-get").match(DOSSIER)?.[1];
    if (!id || !wide.matches || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    choose("at", id);
    // The focus stays where it was, so nothing else tells a screen reader of the pane.
    announce(`The dossier pane shows ${(link.querySelector("b") ?? link).textContent.trim()}.`);
  },
  true,
);

on("umf:uploaded", ({ reply }) => reply?.map && document.getElementById("city-choices") && choose("map", reply.map));

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-ticks-all]")) return;
  const boxes = [...target.closest("form").querySelectorAll("[name=ids]")];
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes.filter((one) => one.checked !== ticked)) box.click();
});
