// On the TV, what has just happened is large for a while. The body's data-fresh says what.
import { on } from "../net/events.js";

const SECONDS = { roll: 20, reveal: 30, handout: 120 };
// The server's time of the newest moment met so far. What an undo brings back is older, and stays small.
let newest = null;
let timer;

function follow() {
  if (!document.getElementById("tv-moment")) return;
  const moment = document.querySelector("[data-moment]");
  const at = moment ? Date.parse(moment.dataset.at) : 0;
  if (newest === null || at > newest) {
    // A TV's clock may be wrong, so it is asked only about what was there when the page opened.
    const age = newest === null ? Math.max(0, Date.now() - at) : 0;
    newest = at;
    freshen(moment?.dataset.moment, age);
  } else if (at < newest) freshen();
}

function freshen(kind, age = 0) {
  clearTimeout(timer);
  const left = kind ? SECONDS[kind] * 1000 - age : 0;
  document.body.dataset.fresh = left > 0 ? kind : "";
  if (left > 0) timer = setTimeout(freshen, left);
}

on("umf:updated", follow);
follow();
