// Files reach an upload input in three ways: picked, dropped or pasted.
import { emit } from "../net/events.js";
import { say } from "../ui/notice.js";
import { upload } from "./uploads.js";

const INPUT = "input[data-upload]";
let marked;

function take(input, files) {
  if (files.length > 1 && !input.multiple) return say("One at a time.", "There is room for one picture here.");
  const isAlone = files.length === 1;
  for (const file of files) upload(input.dataset.upload, file, (reply) => emit("umf:uploaded", { reply, isAlone, input }));
}

// The field under the pointer or with the focus, else the drawer's, else the one that takes files from the whole page.
function inputFor(target) {
  const near = target.closest?.("[data-drop]")?.querySelector(INPUT);
  const dialog = document.querySelector("#drawer[open]");
  // An editor takes only what lands on it.
  const loose = `${INPUT}:not(.editor *)`;
  const all = (dialog ?? document).querySelectorAll(loose);
  return near ?? (all.length === 1 ? all[0] : document.querySelector(`${loose}[multiple]`));
}

function mark(input) {
  marked?.removeAttribute("data-dropping");
  marked = input && (input.matches("[multiple]:not(.editor *)") ? document.body : input.closest("[data-drop]"));
  marked?.setAttribute("data-dropping", "");
}

// A file input of any other kind takes its own drops.
const carriesFiles = ({ dataTransfer, target }) => dataTransfer.types.includes("Files") && !target.matches?.("input[type=file]");
// Dragging one of the page's own pictures offers it as a file too.
let isOwnDrag = false;
document.addEventListener("dragstart", () => (isOwnDrag = true));
document.addEventListener("dragend", () => (isOwnDrag = false));

document.addEventListener("dragover", (event) => {
  const input = !isOwnDrag && carriesFiles(event) && inputFor(event.target);
  if (input) event.preventDefault();
  mark(input || null);
});
document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || mark(null));

document.addEventListener("drop", (event) => {
  mark(null);
  const input = !isOwnDrag && carriesFiles(event) && inputFor(event.target);
  if (!input) return;
  event.preventDefault();
  take(input, [...event.dataTransfer.files]);
});

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor copies a picture of the text along with the text.
  if (!files.length || (types.includes("text/plain") && event.target.matches("textarea, input:not([type=file])"))) return;
  const input = inputFor(event.target);
  if (!input) return;
  event.preventDefault();
  take(input, [...files]);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches(INPUT)) return;
  take(target, [...target.files]);
  // The same file may be picked again.
  target.value = "";
});
