// Keeps a board drawn through every update, and sends what is done on it through the outbox.
import { on } from "../net/events.js";
import { enqueue } from "../net/outbox.js";
import { writesOf } from "../net/writes.js";
import { attach, fit, zoom } from "./camera.js";
import { cards, drawAll } from "./drawing.js";

const ZOOM_STEP = 1.25;
// The places of the cards that are in the reader's hand, by id.
export const held = new Map();
let showsTheories = true;

export function send(formId, fields) {
  const form = document.getElementById(formId);
  if (!form) return;
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.requestSubmit(form.querySelector("button"));
}

export function drop(id) {
  if (held.has(id)) send("move-card", { card: id, ...held.get(id) });
  held.delete(id);
}

// A card stays where it was dropped while its move waits for a signal, also after a reload.
function unsentMoves() {
  const waiting = writesOf(document.body.dataset.seat).filter(({ refusal, body }) => !refusal && typeof body === "string");
  const moves = waiting.map(({ body }) => new URLSearchParams(body)).filter((move) => move.get("type") === "move_card");
  return moves.map((move) => [move.get("card"), { x: Number(move.get("x")), y: Number(move.get("y")) }]);
}

// Reading a board stores nothing, so the page asks once for the cards that it has been shown to stay where they are.
// The reader did nothing, so the request isn't stored, and they aren't told if it fails.
let askedToKeep;

function keepNewCards() {
  const [drawn, form] = [[...cards.keys()].join(), document.getElementById("keep-cards")];
  if (drawn === askedToKeep || !form) return;
  askedToKeep = drawn;
  const body = String(new URLSearchParams(new FormData(form)));
  const onReply = (reply) => reply || (askedToKeep = null);
  enqueue({ method: "POST", url: form.getAttribute("hx-post"), body, background: true, onReply });
}

function draw() {
  const board = document.querySelector("[data-board]");
  if (!board?.offsetParent) return cards.clear();
  drawAll(board, new Map([...unsentMoves(), ...held]));
  attach(board);
  keepNewCards();
  board.querySelector(".board-world").classList.toggle("hides-theories", !showsTheories);
  board.querySelector("#board-theories")?.setAttribute("aria-pressed", showsTheories);
}

const BUTTONS = {
  in: () => zoom(ZOOM_STEP),
  out: () => zoom(1 / ZOOM_STEP),
  fit: () => fit(),
  theories() {
    showsTheories = !showsTheories;
    draw();
  },
};

document.addEventListener("click", ({ target }) => BUTTONS[target.closest("[data-board-does]")?.dataset.boardDoes]?.());
for (const name of ["umf:updated", "umf:refused", "umf:discarded"]) on(name, draw);
addEventListener("resize", draw);
document.fonts.ready.then(draw);
draw();

// The server knows nothing of these, and a morph that took them off would make the board flash.
htmx.registerExtension("umf-board", {
  htmx_before_morph_attr: (element, { attrName }) => !(["style", "d"].includes(attrName) && element.closest(".board-view")),
});
