// The editor's buttons and keys. Each only types Markdown.
import { on } from "../net/events.js";
import { element } from "../ui/element.js";
import { say } from "../ui/notice.js";
import { addressOf, boxOf, ownOf, write } from "./box.js";

const TABLE = "| Who | What |\n|---|---|\n|  |  |";
// The quote marks, the bullet or number, and the tick box that a line begins with.
const LEAD = /^([ \t]*(?:> ?)*[ \t]*)(?:([-*+] |(\d+)([.)] ))(\[[ xX]\] )?)?/;

const lineStart = (text, at) => (at ? text.lastIndexOf("\n", at - 1) + 1 : 0);
const lineEnd = (text, at) => `${text}\n`.indexOf("\n", at);

// The selection, grown to whole lines.
function linesOf({ value, selectionStart, selectionEnd }) {
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  const [start, end] = [lineStart(value, selectionStart), lineEnd(value, last)];
  return { start, end, lines: value.slice(start, end).split("\n") };
}

function wrap(box, open, close = open) {
  const { value, selectionStart: start } = box;
  // A double click takes the space after a word too, and Markdown wants the mark against the word.
  const text = value.slice(start, box.selectionEnd).trimEnd();
  const end = start + text.length;
  const isWrapped = value.slice(0, start).endsWith(open) && value.startsWith(close, end);
  const isBoldOnly = open === "*" && /(^|[^*])\*\*$/.test(value.slice(Math.max(0, start - 3), start));
  if (isWrapped && !isBoldOnly) write(box, start - open.length, end + close.length, text, [start - open.length, end - open.length]);
  else write(box, start, end, open + text + close, [start + open.length, end + open.length]);
}

function prefix(box, mark) {
  const { start, end, lines } = linesOf(box);
  const parts = lines.map((line) => line.match(/^((?:> ?)*)(#{1,6} |[-*+] (?:\[[ xX]\] )?)?(.*)$/s));
  const isOn = parts.every((part) => part[2] === mark);
  write(box, start, end, parts.map(([, quote, , rest]) => quote + (isOn ? "" : mark) + rest).join("\n"));
}

// A block needs a blank line on each side, or it takes in its neighbours.
function block(box, start, end, text) {
  const [before, after] = [box.value.slice(0, start), box.value.slice(end)];
  const above = "\n".repeat(before ? 2 - before.match(/\n{0,2}$/)[0].length : 0);
  const below = "\n".repeat(after ? 2 - after.match(/^\n{0,2}/)[0].length : 0);
  write(box, start, end, above + text + below, [start + above.length + text.length]);
}

function callout(box, kind) {
  const { start, end, lines } = linesOf(box);
  block(box, start, end, [`[!${kind}]`, ...lines].map((line) => `> ${line}`).join("\n"));
}

// After the cursor's line. In a quote it stays inside, or a picture would fall out of its hidden passage.
function insert(box, text) {
  const end = lineEnd(box.value, box.selectionEnd);
  const line = box.value.slice(lineStart(box.value, end), end);
  const quote = line.match(/^[ \t]*(?:> ?)+/)?.[0];
  if (quote) write(box, end, end, `\n${text}`.replaceAll("\n", `\n${quote}`));
  else if (isInQuote(box.value, end)) write(box, end, end, `\n${text}`.replaceAll("\n", "\n> "));
  else block(box, end, end, text);
}

const isInQuote = (text, at) => /^>/m.test(text.slice(0, at).split(/\n[ \t]*(?=\n|$)/).at(-1));

// It is made when first needed, since a file input has no place among the fields that a form sends and restores.
function pictureInput(box) {
  const own = ownOf(box);
  const made = { type: "file", hidden: true, multiple: true, form: "", accept: "image/jpeg,image/png,image/webp,image/gif" };
  if (!own.querySelector("input")) own.append(element("input", { ...made, "data-upload": addressOf("editor/pictures") }));
  return own.querySelector("input");
}

const FORMATS = {
  heading: (box) => prefix(box, "## "),
  bold: (box) => wrap(box, "**"),
  italic: (box) => wrap(box, "*"),
  list: (box) => prefix(box, "- "),
  tick: (box) => prefix(box, "- [ ] "),
  table: (box) => insert(box, TABLE),
  callout: (box) => callout(box, "note"),
  secret: (box) => callout(box, "secret"),
  link(box) {
    wrap(box, "[[", "]]");
    box.setSelectionRange(box.selectionEnd, box.selectionEnd);
    box.dispatchEvent(new Event("linking", { bubbles: true }));
  },
  picture: (box) => pictureInput(box).click(),
};

// Enter carries a list or a quote on, and on an empty item ends it.
function carryOn(box, event) {
  const { value, selectionStart: at, selectionEnd } = box;
  const start = lineStart(value, at);
  const [lead, quote, bullet, number, dot, tick] = value.slice(start, at).match(LEAD);
  if (!lead.trim() || at !== selectionEnd) return;
  event.preventDefault();
  if (lead.length === lineEnd(value, at) - start) write(box, start, at, bullet && quote.trim() ? quote : "\n");
  else write(box, at, at, `\n${quote}${number ? Number(number) + 1 + dot : (bullet ?? "")}${tick ? "[ ] " : ""}`);
}

// Pasted lines stay in the quote that they are pasted into. A blank one would end a hidden passage.
function pasteInQuote(box, event) {
  const quote = box.value.slice(lineStart(box.value, box.selectionStart), box.selectionStart).match(/^[ \t]*(?:> ?)+/)?.[0];
  const text = event.clipboardData.getData("text/plain");
  if (!quote || !text.includes("\n")) return;
  event.preventDefault();
  write(box, box.selectionStart, box.selectionEnd, text.replace(/\r?\n/g, `\n${quote}`));
}

const boxAt = ({ target }) => (target.matches?.(".editor textarea") ? target : null);

// The box keeps its selection, and a phone its keyboard.
document.addEventListener("mousedown", (event) => event.target.closest(".editor-tools button") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  FORMATS[target.closest("[data-format]")?.dataset.format]?.(boxOf(target));
  if (target.matches(".loose-link")) say(target.textContent, target.title, { calm: true });
});
document.addEventListener("beforeinput", (event) => {
  if (event.inputType === "insertLineBreak" && boxAt(event) && event.isTrusted) carryOn(event.target, event);
});
document.addEventListener("keydown", (event) => {
  const tools = [...(event.target.closest?.(".editor-tools")?.children ?? [])];
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (tools.length && step) tools.at((tools.indexOf(event.target) + step) % tools.length).focus();
  const format = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && { b: "bold", i: "italic", k: "link" }[event.key];
  if (!format || !boxAt(event)) return;
  event.preventDefault();
  FORMATS[format](event.target);
});
document.addEventListener("paste", (event) => boxAt(event) && pasteInQuote(event.target, event));
// These come before pictures/choosing.js looks for the input.
for (const name of ["paste", "dragover", "drop"]) {
  document.addEventListener(name, ({ target }) => boxOf(target) && pictureInput(boxOf(target)), true);
}

on("umf:uploaded", ({ reply, input }) => {
  if (!reply?.embed) return;
  if (input.isConnected) insert(boxOf(input), reply.embed);
  else say("The picture came after its text was closed.", `To use it, write ${reply.embed}`);
});
