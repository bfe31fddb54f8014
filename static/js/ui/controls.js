// Copy buttons and menus.
import { say } from "./notice.js";

// The clipboard API is missing over plain HTTP, so this copies from a selection.
function copy(button) {
  const source = button.dataset.copyFrom && document.querySelector(button.dataset.copyFrom);
  const box = Object.assign(document.createElement("textarea"), { className: "visually-hidden", readOnly: true });
  box.value = source ? (source.value ?? source.textContent) : button.dataset.copy;
  button.after(box);
  box.select();
  box.setSelectionRange(0, box.value.length);
  const copied = document.execCommand("copy");
  box.remove();
  button.focus();
  if (copied) say("Copied.", "", { calm: true });
  else say("Not copied.", "Select the text and copy it by hand.");
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-copy-from]");
  if (button) copy(button);
  const menu = target.closest("details.menu");
  // The chosen item is about to be hidden, and a drawer needs somewhere to return the focus to.
  if (menu && !target.closest("summary")) menu.querySelector("summary").focus();
  closeMenus(target.closest("summary") && menu);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());
// An open menu would cover whatever the Tab key reaches next.
document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeMenus(target.closest("details.menu")));
