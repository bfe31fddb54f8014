// The drawer opens when a reply fills it. Closing a dialog gives the focus back to whatever opened it, if that is still there.
import { hasUnsentText } from "../forms/fields.js";
import { emit, on } from "../net/events.js";
import { element } from "./element.js";
import { markFocus } from "./focus.js";
import { placeNotice, takeStatusOut } from "./notice.js";

export const drawer = document.getElementById("drawer");
let returnFocus;
// Counts what the drawer has held, so that a late reply can tell whether it still holds the same.
export let drawerTurn = 0;

export function openDrawer({ same = false } = {}) {
  if (!same) drawerTurn++;
  if (!drawer.open && drawer.firstElementChild) {
    returnFocus = markFocus();
    drawer.showModal();
  }
  placeNotice();
}

// A drawer that another one leads to starts at its top, wherever the button was.
let heading;
on("umf:filled", () => {
  const now = drawer.querySelector("#drawer-title")?.textContent;
  if (now !== heading) drawer.scrollTop = 0;
  heading = now;
});

// The head of a drawer that the page draws by itself.
export function drawerHead(...words) {
  const close = element("button", { type: "button", class: "btn btn-quiet", "data-close": true }, "Close");
  const pause = { type: "button", class: "btn btn-quiet drawer-pause", "data-presses-x-card": true, title: "X-card: pause the game" };
  return element("div", { class: "drawer-head" }, element("div", {}, ...words), close, element("button", pause, "Pause"));
}

export function fillDrawer(title, note, ...parts) {
  const head = drawerHead(element("h2", { id: "drawer-title" }, title), note && element("p", { class: "hint" }, note));
  const keepFocus = drawer.open && markFocus();
  takeStatusOut();
  drawer.replaceChildren(head, ...parts);
  openDrawer();
  if (keepFocus) keepFocus();
}

export function closeDrawer() {
  if (drawer.open) drawerTurn++;
  drawer.close();
  returnFocus?.();
  placeNotice();
}

drawer.addEventListener("close", () => {
  if (drawer.open) return;
  drawerTurn++;
  emit("umf:closing", { dialog: drawer });
  placeNotice();
  drawer.replaceChildren();
  returnFocus?.();
  returnFocus = null;
});

// A phone's keyboard covers the foot of the page without making it shorter. A pinch shrinks the same viewport.
function clearKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = Math.abs(scale - 1) < 0.01 ? Math.max(0, innerHeight - height) : 0;
  drawer.style.setProperty("--covered", `${covered}px`);
  drawer.style.setProperty("--covered-below", `${Math.max(0, covered - offsetTop)}px`);
  return covered > 0;
}

visualViewport.addEventListener("scroll", clearKeyboard);
visualViewport.addEventListener("resize", () => {
  if (clearKeyboard() && drawer.contains(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  // On something that sends a request, data-close waits for the reply.
  if (event.target.closest("button[data-close][type=button]:not([hx-post])")) closeDrawer();
});

drawer.addEventListener("pointerdown", (event) => {
  const { left, right, top, bottom } = drawer.getBoundingClientRect();
  const outside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  if (event.target !== drawer || !outside || hasUnsentText(drawer)) return;
  drawer.addEventListener("click", closeDrawer, { once: true });
});
