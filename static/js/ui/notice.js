// The one message box, and the place of #status, which holds it. Pages are told how much room messages take.
import { button, element } from "./element.js";
import { markFocus } from "./focus.js";

const CALM = 3000;
const status = document.getElementById("status");
const box = document.getElementById("notice");
let timer;

// A modal dialog makes everything outside it inert.
export function placeNotice() {
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (status.parentNode !== parent) parent.append(status);
}

// For before the drawer's contents are replaced.
export function takeStatusOut() {
  if (status.parentNode !== document.body) document.body.append(status);
}

export function say(title, text = "", { calm = false, offer = null } = {}) {
  hush();
  if (calm) timer = setTimeout(hush, CALM);
  box.className = calm ? "tone-lamp" : "";
  box.append(element("p", {}, element("b", {}, title), " ", text), button("OK", hush, "btn btn-quiet"));
  if (offer) box.lastChild.before(offer);
  placeNotice();
}

export function hush() {
  clearTimeout(timer);
  if (!box.firstChild) return;
  const keepFocus = markFocus();
  box.replaceChildren();
  keepFocus();
}

function publishHeight(name, of) {
  if (of) new ResizeObserver(() => document.documentElement.style.setProperty(name, `${of.offsetHeight}px`)).observe(of);
}

publishHeight("--status", status);
publishHeight("--notices", document.getElementById("page-notices"));
