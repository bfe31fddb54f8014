// What has been folded away on the GM's table and beside a sheet. Each device remembers its own.
import { on } from "../net/events.js";
import { device } from "../net/storage.js";

const { body } = document;
const folded = new Set(device.get("folded") ?? []);
// Here the side panes open one at a time, as the page's tabs.
const narrow = matchMedia("(width < 1100px)");
const tabFor = (name) => narrow.matches && document.querySelector(`.tabbar [data-show-tab="${name}"]`);

function remember(name, isFolded) {
  if (isFolded) folded.add(name);
  else folded.delete(name);
  device.set("folded", [...folded]);
}

function draw() {
  if (!document.querySelector("[data-fold]")) return;
  body.dataset.folded = [...folded].join(" ");
  for (const button of document.querySelectorAll("[data-fold]")) {
    const name = button.dataset.fold;
    button.ariaExpanded = tabFor(name) ? body.dataset.tab === name : !folded.has(name);
  }
  for (const details of document.querySelectorAll("details[data-remember]")) details.open = !folded.has(details.id);
  const [count, waiting] = [document.getElementById("waiting-count"), document.querySelectorAll(".owed :is(.item, .notice)")];
  if (!count) return;
  count.hidden = !waiting.length;
  count.firstElementChild.textContent = waiting.length;
}

document.addEventListener("click", (event) => {
  const details = event.target.closest("details[data-remember] > summary")?.parentElement;
  // It opens or closes only after this event.
  if (details) return remember(details.id, details.open);
  const name = event.target.closest("[data-fold]")?.dataset.fold;
  if (!name) return;
  if (tabFor(name)) tabFor(body.dataset.tab === name ? "stage" : name).click();
  else remember(name, !folded.has(name));
  draw();
});
narrow.addEventListener("change", draw);
on("umf:updated", draw);
draw();
