// The one message box. A passing message covers a standing one ("Not saved"), which returns afterwards.
import { markFocus } from "./focus.js";

const box = document.getElementById("notice");
let standing = null;
let passing = null;
let timer;

function draw() {
  const message = passing ?? standing;
  const keepFocus = markFocus();
  box.replaceChildren();
  keepFocus();
  if (!message) return;
  box.className = message.calm ? "tone-lamp" : "";
  const words = box.appendChild(document.createElement("p"));
  words.appendChild(document.createElement("b")).textContent = message.title;
  words.append(" ", message.text);
  for (const [label, onclick] of Object.entries(message.buttons)) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });
    button.className = box.childElementCount === 1 ? "btn" : "btn btn-quiet";
    box.append(button);
  }
  placeNotice();
}

// A modal dialog makes everything outside it inert.
export function placeNotice() {
  const parent = document.querySelector("dialog[open]") ?? document.body;
  if (box.parentNode !== parent) parent.append(box);
}

export function say(title, text = "", { calm = false } = {}) {
  passing = { title, text, calm, buttons: { OK: hush } };
  clearTimeout(timer);
  if (calm) timer = setTimeout(hush, 3000);
  draw();
}

export function hush() {
  if (!passing) return;
  passing = null;
  draw();
}

export function stand(message) {
  standing = message;
  passing = null;
  draw();
}
