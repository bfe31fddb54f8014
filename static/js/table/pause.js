// The X-card: while the page's marker says that the table is paused, a dialog covers everything.
import { placeNotice } from "../ui/notice.js";

const dialog = document.getElementById("pause");

function follow() {
  const paused = document.getElementById("paused").dataset.paused === "true";
  // A drawer that opened since would lie on top.
  const buried = document.activeElement.closest("#drawer");
  if (dialog.open && (!paused || buried)) dialog.close();
  if (paused && !dialog.open) dialog.showModal();
  placeNotice();
}

if (dialog) {
  // An open drawer makes the page's own X-card inert.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-presses-x-card]")) document.querySelector("[data-x-card]").click();
  });
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("close", follow);
  document.addEventListener("umf:updated", follow);
  follow();
}
