// After [[, a list of what the link may name. Enter picks, and Escape closes.
import { setBusy } from "../net/busy.js";
import { announce } from "../ui/announce.js";
import { element } from "../ui/element.js";
import { addressOf, ask, boxOf, ownOf, write } from "./box.js";

const list = element("ul", { id: "link-choices", class: "editor-choices", role: "listbox", "aria-label": "Links" });
const COPIED = ["font", "letterSpacing", "padding", "borderWidth", "tabSize"];
// The box that the list is for, what it was drawn for, and where a link that was closed with Escape begins.
let box = null;
let drawnFor = null;
let dismissed = -1;
let asking = null;

const options = () => [...list.querySelectorAll("li:not([hidden])")];
const chosen = () => list.querySelector("[aria-selected=true]");

// The link that the cursor is in, as far as the cursor.
function typedIn({ value, selectionStart: at, selectionEnd }) {
  const name = at === selectionEnd ? value.slice(Math.max(0, at - 102), at).match(/\[\[([^[\]|#\n]*)$/)?.[1] : undefined;
  return name === undefined ? null : { name, start: at - name.length, at };
}

function close() {
  list.remove();
  for (const name of ["aria-controls", "aria-autocomplete", "aria-activedescendant"]) box?.removeAttribute(name);
  box = drawnFor = null;
}

function choose(option) {
  for (const one of list.children) one.ariaSelected = one === option;
  box.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

// A textarea doesn't say where its cursor is, so a copy of its text is measured.
function place(start) {
  const [style, mark] = [getComputedStyle(box), element("span", {}, "[")];
  const copy = element("div", { class: "editor-measure" }, box.value.slice(0, start - 1), mark);
  for (const name of COPIED) copy.style[name] = style[name];
  copy.style.width = `${box.clientWidth}px`;
  ownOf(box).append(copy);
  const [frame, { height }] = [box.getBoundingClientRect(), list.getBoundingClientRect()];
  const top = frame.top + mark.offsetTop - box.scrollTop;
  const below = top + mark.offsetHeight + 6;
  const fits = below + height < visualViewport.offsetTop + visualViewport.height || top < height;
  list.style.top = `${fits ? below : top - height - 6}px`;
  list.style.left = `${Math.max(8, Math.min(frame.left + mark.offsetLeft, innerWidth - list.offsetWidth - 8))}px`;
  copy.remove();
}

// One request at a time, and then another if more has been typed.
async function update(field) {
  const typed = field === document.activeElement && typedIn(field);
  if (!typed) dismissed = -1;
  if (!typed || typed.start === dismissed || !typed.name.trim()) return close();
  if (asking || (field === box && typed.name === drawnFor)) return;
  setBusy("completing", true);
  asking = ask(`editor/complete?${new URLSearchParams({ q: typed.name })}`);
  const reply = await asking;
  asking = null;
  if (field !== document.activeElement || typedIn(field)?.name !== typed.name) await update(field);
  else if (typed.start !== dismissed) draw(field, typed, reply?.ok ? reply.text : "");
  setBusy("completing", false);
}

function draw(field, typed, html) {
  const wasOpen = box === field;
  close();
  list.innerHTML = html;
  if (!options().length) return;
  [box, drawnFor] = [field, typed.name];
  [...list.children].forEach((option, at) => (option.id = `link-choice-${at}`));
  ownOf(box).append(list);
  box.setAttribute("aria-controls", list.id);
  box.setAttribute("aria-autocomplete", "list");
  if (!wasOpen) announce("Links to choose from. Up and Down move, Enter picks, and Escape closes.");
  place(typed.start);
  choose(options()[0]);
}

// It goes through the outbox, like any other change.
function create(name, kind) {
  const values = JSON.stringify({ type: "create_linked", name, kind });
  const sender = element("button", { type: "button", hidden: true, "hx-post": addressOf("do"), "hx-vals": values, "hx-swap": "none" });
  document.body.append(sender);
  htmx.process(sender);
  sender.click();
  setTimeout(() => sender.remove());
}

function pick(option) {
  const [field, typed] = [box, typedIn(box)];
  const { link, creates } = option.dataset;
  if (!typed) return close();
  if (!link) {
    for (const one of list.children) one.hidden = !one.dataset.creates;
    return choose(options()[0]);
  }
  close();
  if (creates) create(link, creates);
  // The rest of an old name goes. Its heading and its words stay.
  const [, rest = "", tail = ""] = field.value.slice(typed.at, typed.at + 450).match(/^([^[\]|#\n]*?)((?:(?:\\?\||#)[^[\]\n]*)?\]\])/) ?? [];
  const kept = tail.replace(/^#\^\w+/, "");
  write(field, typed.start, typed.at + rest.length + tail.length, kept.length > 2 ? link.split("|")[0] + kept : `${link}]]`);
}

async function pickChosen() {
  // The list for the last letters typed may still be on its way.
  while (asking) await asking.then(() => new Promise(setTimeout));
  if (box && chosen()) pick(chosen());
}

for (const name of ["input", "linking"]) {
  document.addEventListener(name, ({ target }) => target.matches(".editor textarea") && update(target));
}
document.addEventListener("selectionchange", () => box && typedIn(box)?.name !== drawnFor && update(box));
document.addEventListener("focusout", ({ target }) => target === box && close());
document.addEventListener("scroll", ({ target }) => box && target !== list && typedIn(box) && place(typedIn(box).start), true);
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => boxOf(target) && target.closest("li") && pick(target.closest("li")));

function press(event) {
  if (event.target !== box || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) choose(options().at((options().indexOf(chosen()) + step) % options().length));
  else if (event.key === "Enter") pickChosen();
  else if (event.key === "Escape") {
    dismissed = typedIn(box)?.start;
    close();
  } else return;
  // Escape would close the drawer too.
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("keydown", press, true);
// The typing may have begun before this script came.
if (document.activeElement.matches(".editor textarea")) update(document.activeElement);
