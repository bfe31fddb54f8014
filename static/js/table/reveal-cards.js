// Raises the cards that wait in #reveals, one at a time, and never while the reader is in the middle of something.
import { on } from "../net/events.js";
import { device } from "../net/storage.js";
import { markFocus } from "../ui/focus.js";
import { isOccupied } from "../ui/occupied.js";

const DEAF_FOR = 500;
const LOOK_AGAIN = 200;
const REMEMBERED = 200;
const dialog = document.getElementById("reveal");
// The server's word on a closed card can be long in coming, and another tab may still have that card.
const closedKey = `${document.body.dataset.seat}/closed-cards`;
const closedHere = new Set();
let shown = null;
let returnFocus;
let timer;

function waiting() {
  const closed = new Set([...closedHere, ...(device.get(closedKey) ?? [])]);
  return [...document.querySelectorAll("#reveals > [data-card]")].filter((card) => !closed.has(card.dataset.card));
}

function follow() {
  clearTimeout(timer);
  const cards = waiting();
  const same = cards.find((card) => card.dataset.card === shown?.id);
  if (same?.outerHTML === shown?.html && shown) return coverPage(true);
  if (shown && !same) lower();
  if (!cards.length) return;
  if (same) raise(same);
  else if (isOccupied()) timer = setTimeout(follow, LOOK_AGAIN);
  else raise(cards[0]);
}

function raise(card) {
  const copy = card.cloneNode(true);
  // A tap that was meant for the page, or for the card before, must not answer this one.
  copy.inert = true;
  requestAnimationFrame(() => setTimeout(() => (copy.inert = false), DEAF_FOR));
  shown = { id: card.dataset.card, html: card.outerHTML };
  dialog.replaceChildren(copy);
  dialog.setAttribute("aria-label", [...copy.querySelectorAll("header b, h2")].map((one) => one.textContent.trim()).join(": "));
  // The card is still inert when it takes the focus, so a screen reader would find no words in it.
  dialog.setAttribute("aria-description", [copy.querySelector(".reveal-words p")?.textContent, copy.querySelector("img")?.alt].filter(Boolean).join(" "));
  htmx.process(copy);
  if (!dialog.open) {
    returnFocus = markFocus();
    dialog.show();
  }
  coverPage(true);
  if (!document.querySelector(":modal")) dialog.focus();
}

function lower() {
  shown = null;
  dialog.close();
  dialog.replaceChildren();
  coverPage(false);
  returnFocus?.();
}

function coverPage(covered) {
  document.getElementById("main").inert = covered;
}

function remember(ids) {
  for (const id of ids) closedHere.add(id);
  device.set(closedKey, [...(device.get(closedKey) ?? []), ...ids].slice(-REMEMBERED));
}

const close = () => dialog.querySelector("[data-closes-card]").click();

// A GM who is only looking can close nothing.
if (dialog && !document.getElementById("previewing")) {
  dialog.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-closes-card]");
    if (button) {
      remember(button.dataset.closesCard === "all" ? waiting().map((card) => card.dataset.card) : [shown.id]);
      // The button has to stay on the page until its request has been taken.
      setTimeout(follow);
    } else if (target.closest("a[href], [data-leaves-card]")) close();
  });
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && !dialog.firstElementChild.inert && close());
  on("umf:updated", follow);
  addEventListener("storage", follow);
  follow();
}
