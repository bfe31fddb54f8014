// The page's stand-in for the roll tray, while the server can't be reached.
// A `roll` is { url, fields, summary, withdraws }: the request, its dice and bonus, and the trays that it replaces.
import { on } from "../net/events.js";
import { addWrite, discard } from "../net/outbox.js";
import { allWrites, findWrite, newKey, writesOf } from "../net/writes.js";
import { closeDrawer, drawer, drawerHead, openDrawer } from "../ui/drawer.js";
import { button, element } from "../ui/element.js";
import { takeStatusOut } from "../ui/notice.js";

const { seat } = document.body.dataset;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const bonusOf = ({ terms }) => sum(terms.map(({ value }) => value));
const fieldsOf = (roll) => new URLSearchParams(roll.fields);

export const facesOf = (roll) => roll.summary.dice.map(({ key }) => Number(fieldsOf(roll).get(`shown.${key}`)));
export const labelOf = ({ summary }) => `Roll ${summary.name} ${signed(bonusOf(summary))}`;

function changed(roll, changes) {
  const fields = fieldsOf(roll);
  for (const [name, value] of Object.entries(changes)) fields.set(name, value);
  return { ...roll, fields: String(fields) };
}

function queue(roll, more) {
  const fields = fieldsOf(roll);
  for (const tray of roll.withdraws) fields.append("withdraws", tray);
  const write = { key: newKey(), url: roll.url, body: String(fields), page: location.pathname, ...more };
  addWrite(write, { waited: true, changes: true });
  return { ...write, seat };
}

function send(unsent, ownDice) {
  const roll = changed(unsent, { tray: newKey(), go: !ownDice, own_dice: ownDice, at_once: false, waited: true });
  showWaitingRoll(queue(roll, { roll, label: labelOf(roll) }));
}

// The first request may have arrived, or be on its way, so the server is told too. Gives the roll, to be made afresh.
export function cancelRoll({ roll }) {
  const tray = fieldsOf(roll).get("tray");
  const withdrawn = { ...roll, withdraws: [...roll.withdraws, tray] };
  queue({ ...withdrawn, fields: "cancel=true" }, { label: `Cancel ${roll.summary.name}` });
  const isOfTray = ({ body }) => typeof body === "string" && new URLSearchParams(body).get("tray") === tray;
  allWrites().filter(isOfTray).forEach(discard);
  return withdrawn;
}

function chooseFace(shown, write, { name, value }) {
  // Real dice are on the table, so the server must not roll while the other faces are being entered.
  const roll = changed(write && findWrite(write) ? cancelRoll(write) : shown, { [name]: value });
  if (facesOf(roll).every(Boolean)) send(roll, true);
  else draw(roll, null);
  drawer.querySelector(`[name="${name}"]:checked`)?.focus();
}

function faceRow(roll, place) {
  const { key, sides, kind, label } = roll.summary.dice[place];
  const faces = Array.from({ length: sides }, (_, index) => {
    const face = index + 1;
    const box = element("input", { type: "radio", name: `shown.${key}`, value: face, checked: face === facesOf(roll)[place] });
    return element("label", { class: "face" }, box, element("span", { class: "die die-plain" }, String(face)));
  });
  const name = kind === "base" ? ["First die", "Second die"][place] : label;
  return element("fieldset", { class: "faces" }, element("legend", { class: "label" }, name), ...faces);
}

function sumLine(roll) {
  const { dice, terms } = roll.summary;
  const part = (number, label) => element("span", {}, element("b", {}, String(number)), element("small", {}, label));
  const faces = facesOf(roll);
  const sizes = [...new Set(dice.map(({ sides }) => sides))];
  const notation = sizes.map((size) => `${dice.filter(({ sides }) => sides === size).length}d${size}`).join("+");
  const kept = dice.some(({ kind }) => kind === "disadvantage") ? "worst two" : "best two";
  const thrown = part(faces.every(Boolean) ? faces.join(", ") : notation, dice.length === 2 ? "dice" : kept);
  const added = terms.flatMap(({ value, label }) => [value < 0 ? "−" : "+", part(Math.abs(value), label)]);
  const isPlain = dice.length === 2 && faces.every(Boolean);
  const total = isPlain ? ["=", part(sum(faces) + bonusOf(roll.summary), "total")] : [];
  return element("p", { class: "sum" }, thrown, ...added, ...total);
}

function stateOf(roll, write) {
  if (!write) return ["No signal.", "Nothing is rolled yet. Tap the faces of real dice, or let the roll wait."];
  if (facesOf(roll).every(Boolean)) return ["Waiting for a signal.", "Your dice go to the table when it returns."];
  return ["Waiting for a signal.", "It is rolled when that returns. To use real dice instead, tap their faces."];
}

function draw(roll, write) {
  const [title, advice] = stateOf(roll, write);
  const others = writesOf(seat).filter((other) => other.key !== write?.key && !other.refusal && !other.label.startsWith("Cancel"));
  const isRough = roll.summary.stale || others.length > 0;
  const heading = element("h2", { id: "drawer-title" }, `${roll.summary.name} ${signed(bonusOf(roll.summary))}`);
  const head = drawerHead(heading);
  const rows = roll.summary.dice.map((_, place) => faceRow(roll, place));
  const body = element(
    "div",
    { class: "drawer-body", id: "waiting-roll", "data-awaits": write?.key ?? "" },
    element("p", { class: "notice tone-lamp", role: "status" }, element("b", {}, title), " ", advice),
    element("div", { class: "tray", change: ({ target }) => chooseFace(roll, write, target) }, ...rows, sumLine(roll)),
    isRough && element("p", { class: "hint" }, "This bonus may not count your latest changes. The table's sum will."),
  );
  const cancel = () => {
    cancelRoll(write);
    closeDrawer();
  };
  const action = write
    ? button("Cancel the roll", cancel, "btn btn-soft btn-main")
    : button("Roll when the signal returns", () => send(withoutFaces(roll), false), "btn btn-primary btn-main");
  takeStatusOut();
  drawer.replaceChildren(head, body, element("div", { class: "drawer-actions" }, action));
  openDrawer();
  if (!drawer.contains(document.activeElement)) head.querySelector("button").focus();
}

function withoutFaces(roll) {
  return { ...roll, fields: String(new URLSearchParams([...fieldsOf(roll)].filter(([name]) => !name.startsWith("shown.")))) };
}

export const offerRoll = (roll) => draw(roll, null);

export const showWaitingRoll = (write) => draw(write.roll, write);

// Its result is in the log, or its refusal in the bar.
const closeIfAwaiting = (write) => write && drawer.querySelector(`[data-awaits="${write.key}"]`) && closeDrawer();
on("umf:saved", ({ write, elsewhere }) => elsewhere && closeIfAwaiting(write));
on("umf:refused", ({ write }) => closeIfAwaiting(write));
// Real dice take a waiting roll's place in the same drawer, which by the next turn awaits something else.
on("umf:discarded", ({ write }) => queueMicrotask(() => closeIfAwaiting(write)));
