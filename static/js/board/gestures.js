// Moving cards, pulling strings, panning and zooming: by mouse, by touch and by keyboard.
import { announce } from "../ui/announce.js";
import { drop, held, send } from "./board.js";
import { bringIntoView, paintOnlyInView, pan, under, zoom } from "./camera.js";
import { cards, drawThread, idOf, moveCard } from "./drawing.js";

// A press that travels less than this is a tap.
const SLOP = 5;
const [KEY_STEP, LONG_KEY_STEP, AFTER_KEYS] = [10, 60, 400];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const pointers = new Map();
let gesture = null;
let hasJustDragged = false;

const canMove = () => Boolean(document.getElementById("move-card"));
const cardAround = (element) => cards.get(idOf(element?.closest(".board-card") ?? { id: "" }));
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

// A card is looked up each time, since an update may redraw the board or take the card away in mid-drag.
function carry(id, x, y) {
  const card = cards.get(id);
  if (!card) return held.delete(id);
  moveCard(card, x, y);
  held.set(id, { x: card.x, y: card.y });
}

function dragging(card, start) {
  const [grip, { id, x, y }] = [under(start), card];
  let paintAll;
  return {
    move(event) {
      // Each frame of a drag paints the board again, and the view can't move meanwhile.
      paintAll ??= paintOnlyInView([card.element, ...card.lines.flatMap(({ path, words }) => [path, words])]);
      const point = under(event);
      carry(id, x + point.x - grip.x, y + point.y - grip.y);
    },
    end() {
      paintAll?.();
      drop(id);
    },
  };
}

function stringing({ id }) {
  return {
    move: (event) => drawThread(cards.get(id), under(event)),
    end(event) {
      drawThread();
      if (event.type !== "pointerup") return;
      const target = document.elementsFromPoint(event.clientX, event.clientY).map(cardAround).find(Boolean);
      if (target && target.id !== id && target.element.querySelector(".board-plus")) {
        send("join-cards", { source: id, target: target.id });
      }
    },
  };
}

const panning = {
  move(event, last) {
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (other) zoom(distance(event, other) / (distance(last, other) || 1), other);
    else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  },
  end() {},
};

document.addEventListener("pointerdown", (event) => {
  hasJustDragged = false;
  if (event.button || !event.target.closest(".board-view")) return;
  // A release outside the window is never reported.
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  gesture?.end(event);
  const card = pointers.size === 1 && canMove() && cardAround(event.target);
  const kind = !card ? panning : event.target.closest(".board-plus") ? stringing(card) : dragging(card, event);
  gesture = { ...kind, hasMoved: pointers.size > 1 };
});

document.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !gesture || !(gesture.hasMoved ||= distance(event, last) >= SLOP)) return;
  pointers.set(event.pointerId, event);
  gesture.move(event, last);
});

for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size || !gesture) return;
    hasJustDragged = gesture.hasMoved;
    if (gesture.hasMoved) gesture.end(event);
    gesture = null;
  });
}

// A drag that began on a link or a button doesn't press it.
document.addEventListener(
  "click",
  (event) => {
    if (!hasJustDragged || !event.detail || !event.target.closest(".board-view")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
document.addEventListener("dragstart", (event) => event.target.closest?.(".board-view") && event.preventDefault());

// The listener goes on the board alone, since one that can cancel would slow the scrolling of every page.
function wheel(event) {
  event.preventDefault();
  if (event.ctrlKey) zoom(Math.exp(-event.deltaY / 300), event);
  else pan(-event.deltaX, -event.deltaY);
}
document.addEventListener("pointerover", ({ target }) => {
  target.closest(".board-view")?.addEventListener("wheel", wheel, { passive: false });
});

// Coordinates would mean nothing to a listener, so a card is placed by its nearest neighbour.
function sayWhere(id) {
  const card = cards.get(id);
  if (!card) return;
  const far = ({ x, y }) => Math.hypot(x - card.x, y - card.y);
  const [near] = [...cards.values()].filter((other) => other !== card).sort((one, other) => far(one) - far(other));
  if (!near) return announce("Moved.");
  const [across, down] = [card.x - near.x, card.y - near.y];
  const side = Math.abs(across) > Math.abs(down) ? (across > 0 ? "right of" : "left of") : down > 0 ? "below" : "above";
  announce(`Moved. It is ${side} ${near.element.getAttribute("aria-label")}`);
}

function dropByKeys(id) {
  drop(id);
  sayWhere(id);
}

const timers = new Map();
document.addEventListener("keydown", (event) => {
  const card = event.target.matches?.(".board-card") && canMove() && cardAround(event.target);
  if (!card || !ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [across, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? LONG_KEY_STEP : KEY_STEP));
  carry(card.id, card.x + across, card.y + down);
  bringIntoView(card.element);
  clearTimeout(timers.get(card.id));
  timers.set(card.id, setTimeout(dropByKeys, AFTER_KEYS, card.id));
});
document.addEventListener("focusout", ({ target }) => !gesture && target.matches?.(".board-card") && drop(idOf(target)));

document.addEventListener("focusin", ({ target }) => {
  if (!gesture && target.matches?.(".board-view :focus-visible")) bringIntoView(target);
});
