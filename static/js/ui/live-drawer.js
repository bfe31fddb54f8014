// After every change at the table, an open drawer asks for itself again, and is morphed around what is being typed.
import { showStored } from "../forms/fields.js";
import { emit, on } from "../net/events.js";
import { enqueue } from "../net/outbox.js";
import { drawer, drawerTurn } from "./drawer.js";
import { markFocus } from "./focus.js";
import { showGone, watchTyping } from "./gone.js";

const RETRY = 3000;
// The address was good before, so if it is invalid now, something that it names has gone.
const NAMES_NOTHING = [404, 422];
// The request that draws what the drawer holds. It is null for something that is shown only once.
let source = null;
let stale = false;
let redrawing = false;

const isCurrent = (asked) => asked && asked === source && drawer.open && asked.turn === drawerTurn;

on("umf:filled", ({ job, url }) => {
  const isRead = job.method === "GET" || job.source?.matches("[data-preview]");
  const request = url ? { method: "GET", url } : isRead && { method: job.method, url: job.url, body: job.body };
  source = request ? { ...request, turn: drawerTurn } : null;
  stale = false;
});
on("umf:updated", ({ hasNews }) => {
  stale ||= Boolean(hasNews);
  ask();
});
on("umf:connected", ask);

function ask() {
  const asked = source;
  if (!stale || !isCurrent(asked)) return;
  const url = new URL(asked.url, location.href);
  // A search box's words are part of the address.
  for (const form of drawer.querySelectorAll("form[hx-get]")) {
    for (const [name, value] of new FormData(form)) url.searchParams.set(name, value);
  }
  const job = { ...asked, url: url.href, scope: "drawer", background: true, replaces: true };
  enqueue({ ...job, needed: () => isCurrent(asked), onReply: (reply) => isCurrent(asked) && answered(reply) });
}

async function answered(reply) {
  if (!reply || reply.status >= 500) return void setTimeout(ask, RETRY);
  stale = false;
  if (reply.ok) return redraw(reply.text);
  if (reply.status === 401) return void emit("umf:behind");
  // With no typing to protect, the drawer goes on asking, and comes back if its subject does.
  if (!showGone(NAMES_NOTHING.includes(reply.status) ? null : reply.error.message)) source.turn = drawerTurn;
}

async function redraw(text) {
  const drawn = Object.assign(document.createElement("template"), { innerHTML: text });
  // htmx would give it the focus again. A box with unsent text isn't morphed, so it has to lose its own mark.
  for (const root of [drawn.content, drawer]) for (const field of root.querySelectorAll("[autofocus]")) field.autofocus = false;
  // The text is about to be parsed a second time, and each parse drops a textarea's first line break.
  for (const box of drawn.content.querySelectorAll("textarea")) box.prepend("\n");
  const notes = [...drawer.querySelectorAll(".draft-note")].map((note) => [note, note.parentElement]);
  const [keepFocus, rescueTyping, held] = [markFocus(), watchTyping(), document.activeElement];
  const { top } = held.getBoundingClientRect();
  // The morph would remove the status bar, and moving it out would take the focus from it.
  if (drawer.querySelector("#status")) drawn.content.append(Object.assign(document.createElement("div"), { id: "status" }));
  redrawing = true;
  await htmx.swap({ sourceElement: document.body, target: drawer, swap: "innerMorph", text: drawn.innerHTML });
  redrawing = false;
  for (const [note, parent] of notes) parent.prepend(note);
  showStored(drawer);
  if (held.isConnected && held.matches("input, textarea")) drawer.scrollTop += held.getBoundingClientRect().top - top;
  keepFocus();
  rescueTyping();
  emit("umf:updated", { own: false, text });
}

htmx.registerExtension("umf-live-drawer", {
  htmx_before_morph_node: (old) => !(redrawing && old.matches("#status, [data-still]")),
});
