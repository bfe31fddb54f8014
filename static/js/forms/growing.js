// Makes text boxes grow with their text where CSS can't. It sets `rows`, since a kept page may hold no style in its markup.
import { on } from "../net/events.js";
import { element } from "../ui/element.js";

const COPIED = ["fontFamily", "fontSize", "fontStyle", "fontWeight", "letterSpacing", "lineHeight", "paddingLeft", "paddingRight", "tabSize"];
// The width and the text that each box was last fitted to.
const fitted = new WeakMap();
let frame;

// A copy is measured, because shrinking the box itself would move the page.
function fit(box) {
  const text = box.value || box.placeholder;
  const state = `${box.clientWidth} ${text}`;
  if (!box.clientWidth || fitted.get(box) === state) return;
  fitted.set(box, state);
  const [style, copy] = [getComputedStyle(box), element("div", { class: "editor-measure" }, "x")];
  for (const name of COPIED) copy.style[name] = style[name];
  copy.style.width = `${box.clientWidth}px`;
  document.body.append(copy);
  const line = copy.getBoundingClientRect().height;
  // An empty last line counts too.
  copy.textContent = `${text}\u200b`;
  box.rows = Math.round(copy.getBoundingClientRect().height / line);
  copy.remove();
}

// This also tells when a box comes out from behind a tab or a fold.
const watcher = new ResizeObserver(fitSoon);

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => document.querySelectorAll("textarea").forEach(fit));
}

function watchAll() {
  watcher.disconnect();
  for (const box of document.querySelectorAll("textarea")) watcher.observe(box);
  fitSoon();
}

if (!CSS.supports("field-sizing", "content")) {
  for (const name of ["input", "redrawn", "reset", "umf:outbox"]) on(name, fitSoon);
  for (const name of ["umf:updated", "focusin"]) on(name, watchAll);
  document.fonts.ready.then(watchAll);
  htmx.registerExtension("umf-growing", { htmx_before_morph_attr: (_, { attrName }) => attrName !== "rows" });
}
