// The text as it will read, under its box.
import { setBusy } from "../net/busy.js";
import { announce } from "../ui/announce.js";
import { element } from "../ui/element.js";
import { ask, boxOf, ownOf } from "./box.js";

const PAUSE = 400;
let timer;

const previewOf = (box) => ownOf(box).querySelector(".editor-preview");

async function draw(box) {
  const text = box.value;
  const hasPassages = Boolean(box.closest(".editor").querySelector("[data-format=secret]"));
  setBusy("previewing", true);
  const reply = await ask("editor/preview", { method: "POST", body: new URLSearchParams({ text, has_passages: hasPassages }) });
  setBusy("previewing", false);
  const preview = box.value === text && previewOf(box);
  if (!preview) return;
  if (reply?.ok) preview.innerHTML = reply.text;
  else preview.replaceChildren(element("p", { class: "hint" }, reply?.error.message ?? "A preview needs a connection."));
}

document.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-format=preview]") && boxOf(target);
  if (!box) return;
  announce(previewOf(box) ? "The preview is closed." : "The preview is open, after the text.");
  if (previewOf(box)) return previewOf(box).remove();
  ownOf(box).append(element("section", { class: "editor-preview", "aria-label": "Preview" }));
  draw(box).then(() => previewOf(box)?.scrollIntoView({ block: "nearest" }));
});

for (const name of ["input", "redrawn"]) {
  document.addEventListener(name, ({ target }) => {
    if (!target.matches(".editor textarea") || !previewOf(target)) return;
    clearTimeout(timer);
    timer = setTimeout(() => draw(target), PAUSE);
  });
}
