// A control dims under a finger, and stays dim until what it asked for has come, been refused or failed.
// The look is an animation and not an attribute, so no redraw takes it off and no kept copy of the page holds it.
import { isBusy } from "../net/busy.js";
import { on } from "../net/events.js";

// A middling grey shows in both themes, and the opacity on a picture and in forced colours.
const DIM = { opacity: 0.7, boxShadow: "inset 0 0 0 100vmax rgb(128 128 128 / 40%)" };
const CHOICE = "[type=checkbox], [type=radio]";
// A finger's click comes a moment after it lifts.
const UNTIL_CLICK = 100;
// A link may turn out to be a download, or its reader may choose to stay, and no event tells of either.
const UNTIL_NEXT_PAGE = 5000;
const awaitingReply = [];
const awaitingPage = [];
// The press that is under way: its look, its clicks and submits, and whether it has made a request.
let press = null;
let timer;

function controlAt(target) {
  const label = target.closest("label");
  if (label?.control?.matches(CHOICE)) return label.control.disabled ? null : label;
  return target.closest(`:is(a[href], button, summary, ${CHOICE}):not(:disabled, [aria-disabled=true])`);
}

function begin({ target }) {
  end();
  const control = controlAt(target);
  if (control) press = { look: control.animate(DIM, { fill: "forwards" }), events: [], hasAsked: false };
}

function endIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(end, delay);
}

function end() {
  clearTimeout(timer);
  if (press?.hasAsked && isBusy("sending")) awaitingReply.push(press.look);
  else if (press?.events.some(leavesPage)) awaitPage(press.look);
  else press?.look.cancel();
  press = null;
}

function leavesPage({ type, target, defaultPrevented, ctrlKey, metaKey, shiftKey, altKey }) {
  if (defaultPrevented || ctrlKey || metaKey || shiftKey || altKey) return false;
  if (type === "submit") return !target.matches("[method=dialog], [target]");
  const link = target.closest("a[href]:not([download], [target])");
  return link?.origin === location.origin && !(link.hash && link.pathname === location.pathname);
}

function awaitPage(look) {
  awaitingPage.push(look);
  setTimeout(() => look.cancel(), UNTIL_NEXT_PAGE);
}

// What an event has done is known only when every listener has had it.
function follow(event) {
  // A key makes a click with no press before it.
  if (!press && event.type === "click" && event.isTrusted) begin(event);
  press?.events.push(event);
  if (press) endIn(0);
}

addEventListener("pointerdown", (event) => event.button === 0 && begin(event), true);
addEventListener("pointerup", () => endIn(UNTIL_CLICK), true);
for (const name of ["pointercancel", "contextmenu"]) addEventListener(name, end, true);
for (const name of ["click", "submit"]) addEventListener(name, follow, true);
on("umf:job", ({ job }) => press?.events.length && !job.background && (press.hasAsked = true));
on("umf:idle", () => {
  for (const look of awaitingReply.splice(0)) {
    if (isBusy("leaving")) awaitPage(look);
    else look.cancel();
  }
});
// Back may bring the page out of the browser's memory, just as it was left.
addEventListener("pagehide", () => {
  end();
  for (const look of [...awaitingReply.splice(0), ...awaitingPage.splice(0)]) look.cancel();
});
