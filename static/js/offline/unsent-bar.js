// The bar that says what isn't saved yet, and lists it. It stays away while writes get through promptly.
import { on } from "../net/events.js";
import { discard, trouble, tryAgain } from "../net/outbox.js";
import { allWrites, hasEnded, livesInMemory, writesOf } from "../net/writes.js";
import { button, element } from "../ui/element.js";
import { markFocus } from "../ui/focus.js";
import { isConflict, showConflict } from "./conflicts.js";
import { cancelRoll, showWaitingRoll } from "./waiting-roll.js";

const SLOW = 700;
const { seat } = document.body.dataset;
const bar = document.getElementById("unsent");
const headline = bar.querySelector("summary > span");
const list = bar.querySelector("ul");
let slowTimer;
let slow = false;
let drawn = "";

export const changes = (count) => (count === 1 ? "1 change" : `${count} changes`);

const briefly = ({ label, text }) => (text ? `“${text.length > 60 ? `…${text.slice(-60)}` : text}”` : label);

function words(waiting, refused) {
  if (waiting.some(({ urgent }) => urgent)) return ["The X-card hasn't reached the table.", "It keeps trying."];
  const count = `${changes(waiting.length)} waiting`;
  if (refused.length) {
    const more = [refused.length > 1 && `${refused.length - 1} more refused`, waiting.length && count].filter(Boolean);
    return [more.length ? `Not saved (${more.join(", ")}):` : "Not saved:", `${briefly(refused[0])} · ${refused[0].refusal.message}`];
  }
  const state = { offline: "Offline.", server: "The server isn't saving." }[trouble] ?? "Sending.";
  if (livesInMemory()) return [state, `${count}. Keep this page open.`];
  // A page without a seat may be on show, so it names nothing.
  return [state, seat ? `${count}: ${briefly(waiting.at(-1))}` : `${count}.`];
}

function row(write) {
  const { label, text, refusal, sent, roll, body, page } = write;
  const state = refusal?.message ?? (sent ? "Waiting for an answer. It may have arrived." : "Waiting to be sent.");
  const quote = (words) => words && element("blockquote", { tabindex: 0 }, words);
  const actions = element(
    "div",
    { class: "row" },
    isConflict(write) ? button("Compare", () => showConflict(write)) : refusal && body && button("Try again", () => tryAgain(write)),
    roll && !refusal && button("Show the roll", () => showWaitingRoll(write)),
    text && element("button", { type: "button", class: "btn btn-quiet", "data-copy": text }, "Copy"),
    refusal && page && page !== location.pathname && element("a", { class: "btn btn-quiet", href: page }, "Its page"),
    button("Discard", () => (roll && !refusal ? cancelRoll(write) : discard(write)), "btn btn-quiet"),
  );
  const head = element("p", { class: refusal ? "tone-blood" : "tone-lamp" }, element("b", {}, label), " ", element("small", {}, state));
  return element("li", {}, head, quote(text), actions);
}

function watchSlowness(isWaiting) {
  if (!isWaiting) [slowTimer, slow] = [clearTimeout(slowTimer), false];
  else slowTimer ??= setTimeout(() => ((slow = true), draw()), SLOW);
}

function draw() {
  const writes = seat ? writesOf(seat) : allWrites().filter((write) => !write.refusal && !hasEnded(write.seat));
  const refused = writes.filter(({ refusal }) => refusal);
  // Whoever looks over a shoulder must not learn who played the X-card, unless it is failing to arrive.
  const waiting = writes.filter(({ refusal, urgent }) => !refusal && (!urgent || trouble));
  watchSlowness(waiting.length > 0);
  const shows = refused.length > 0 || (waiting.length > 0 && (slow || trouble !== ""));
  const listed = shows && seat ? [...refused, ...waiting] : [];
  const [title, detail] = shows ? words(waiting, refused) : [];
  const state = JSON.stringify([title, detail, listed.map(({ key, sent, refusal }) => [key, sent, refusal])]);
  if (state === drawn) return;
  drawn = state;
  const keepFocus = markFocus();
  bar.hidden = !shows;
  bar.open &&= shows;
  bar.className = shows && !refused.length ? "is-waiting tone-lamp" : "";
  bar.querySelector("summary > b").hidden = !seat;
  headline.replaceChildren(...(shows ? [element("b", {}, title), " ", detail] : []));
  list.replaceChildren(...listed.map(row));
  keepFocus();
}

on("umf:outbox", draw);
