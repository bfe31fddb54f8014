// The drawer opens when a reply fills it. Closing a dialog gives the focus back to whatever opened it.
import { hasUnsentText } from "./fields.js";
import { placeNotice } from "./notice.js";

export const drawer = document.getElementById("drawer");

export function openDrawer() {
  if (!drawer.open && drawer.firstElementChild) drawer.showModal();
  placeNotice();
}

export function closeDrawer() {
  drawer.close();
  placeNotice();
}

drawer.addEventListener("close", () => {
  if (drawer.open) return;
  placeNotice();
  drawer.replaceChildren();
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
