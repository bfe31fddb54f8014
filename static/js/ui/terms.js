// A dotted word opens a card with its one sentence, which the link carries as "Name: sentence".
// The card is a dialog of its own, so it can lie over a drawer and outlasts a redraw of what is under it.
import { element } from "./element.js";
import { markFocus } from "./focus.js";

const MARGIN = 12;
const name = element("h2", { id: "term-name", class: "title-card" });
const sentence = element("p", { id: "term-sentence", class: "prose" });
const close = element("button", { type: "button", class: "btn btn-quiet btn-icon", "aria-label": "Close" }, "×");
const labels = { "aria-labelledby": name.id, "aria-describedby": sentence.id };
const card = element("dialog", { id: "term", class: "teaching", ...labels }, name, sentence, close);
let word, returnFocus;

// Under the word, or over it where there is no room.
function place() {
  if (!card.open || !word.isConnected) return;
  const { left, right, top, bottom } = word.getClientRects()[0] ?? word.getBoundingClientRect();
  const [middle, width, height] = [(left + right) / 2, card.offsetWidth, card.offsetHeight];
  const x = Math.max(MARGIN, Math.min(middle - width / 2, document.documentElement.clientWidth - width - MARGIN));
  const isOver = bottom + height + 2 * MARGIN > innerHeight && top > height + 2 * MARGIN;
  card.classList.toggle("is-over", isOver);
  Object.assign(card.style, { left: `${x}px`, top: `${isOver ? top - height - MARGIN : bottom + MARGIN}px` });
  card.style.setProperty("--tip", `${Math.max(MARGIN, Math.min(middle - x, width - MARGIN))}px`);
}

function show(link) {
  word = link;
  const colon = link.title.indexOf(": ");
  name.textContent = link.title.slice(0, colon);
  sentence.textContent = link.title.slice(colon + 2);
  // Safari doesn't focus a link that is tapped.
  link.focus({ preventScroll: true });
  returnFocus = markFocus();
  document.body.append(card);
  card.showModal();
  place();
}

function hide() {
  card.close();
  returnFocus?.();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.term");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(link);
});

card.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (target === close) return hide();
  const { left, right, top, bottom } = card.getBoundingClientRect();
  if (target !== card || (x >= left && x <= right && y >= top && y <= bottom)) return;
  hide();
  // A tap outside only closes the card, unless it is on another word or on Pause.
  const under = document.elementFromPoint(x, y)?.closest("a.term, [data-x-card], [data-presses-x-card]");
  if (under !== word) under?.click();
});
card.addEventListener("cancel", (event) => {
  event.preventDefault();
  hide();
});
for (const event of ["scroll", "resize"]) addEventListener(event, place, { capture: true, passive: true });
document.addEventListener("umf:updated", place);
for (const event of ["umf:closing", "umf:switching", "umf:seat-ended"]) document.addEventListener(event, () => card.close());
