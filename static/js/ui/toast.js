// The reader's last change floats over the page with its Undo, and fades unless it is hovered or has the focus.
import { on } from "../net/events.js";
import { tab } from "../net/storage.js";

const LIFE = 8000;
const toast = document.getElementById("undo-bar");
const memory = `${document.body.dataset.seat}/toast`;
let shown = toast.matches(".is-faded") ? gist() : tab.get(memory);
let timer;

// A page that catches up is sent the last change again, and that is no news.
function gist() {
  const line = toast.querySelector("[id^=last-]");
  return line && `${line.id} ${line.textContent.replace(/\s+/g, " ")}`;
}

// A finger leaves :hover behind it, and a tap leaves the focus.
const isHeld = () => toast.querySelector(":focus-visible") || (matchMedia("(hover: hover)").matches && toast.matches(":hover"));

function fade() {
  // The time to undo a roll begins when its drawer no longer covers the toast.
  if (isHeld() || document.querySelector("dialog[open]")) return fadeLater();
  toast.classList.add("is-faded");
  // Only now, since a change that leads to another page may show here for an instant first.
  tab.set(memory, shown);
}

function fadeLater() {
  clearTimeout(timer);
  if (gist()) timer = setTimeout(fade, LIFE);
}

// On a short phone it covers the scene strip and none of the rolls. Holds that wrap push the strip down.
function place() {
  const strip = document.querySelector(".sheet-scene");
  if (strip?.offsetParent) toast.style.setProperty("--strip", `${strip.offsetTop}px`);
}

function follow() {
  place();
  if (gist() === shown || !gist()) return;
  shown = gist();
  toast.classList.remove("is-faded");
  fadeLater();
}

toast.classList.toggle("is-faded", Boolean(shown) && gist() === shown);
follow();
on("umf:updated", follow);
on("click", place);
on("umf:closing", fadeLater);
on("umf:seat-ended", ({ seat }) => tab.set(`${seat}/toast`, null));
for (const name of ["pointerleave", "focusout"]) toast.addEventListener(name, fadeLater);
