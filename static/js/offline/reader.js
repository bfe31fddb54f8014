// Runs in place of the app on a page that the service worker kept: says so, and switches off what needs the server.
import { scopeOf, textsOf } from "../forms/describe.js";
import { writesOf } from "../net/writes.js";
import { button, element } from "../ui/element.js";
import "../pictures/zoom.js";
import "../ui/place.js";
import "../ui/terms.js";
import { drawTallies } from "./tallies.js";

const LOOK_EVERY = 5000;
const { seat } = document.body.dataset;

const when = (time) => new Date(Number(time)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function mark(time) {
  const count = writesOf(seat).length;
  const unsent = count > 0 && ` ${count === 1 ? "One change of yours isn't" : `${count} changes of yours aren't`} saved yet.`;
  const words = element("p", { class: "grow" }, element("b", {}, "Offline copy"), ` from ${when(time)}. Read only.`, unsent);
  const again = button("Try again", () => location.reload());
  document.querySelector("main").prepend(element("div", { class: "notice tone-lamp row kept", role: "status" }, words, again));
}

function showUnsent() {
  drawTallies();
  for (const form of document.querySelectorAll("form[data-autosave]")) {
    const write = writesOf(seat).findLast(({ scope }) => scope === scopeOf(form));
    form.toggleAttribute("data-pending", Boolean(write));
    if (write?.body) for (const field of textsOf(form)) field.value = new URLSearchParams(write.body).get(field.name);
  }
}

// A server that comes back raises no event. The real page is wanted if it has writes to send, or a lost seat to wipe.
async function lookForServer() {
  const reply = await fetch("/offline/seats", { signal: AbortSignal.timeout(LOOK_EVERY) }).catch(() => null);
  const seats = reply?.ok && (await reply.json().catch(() => ({}))).seats;
  if (seats && (!seats.includes(seat) || writesOf(seat).some(({ refusal }) => !refusal))) location.reload();
  else setTimeout(lookForServer, LOOK_EVERY);
}

function switchOff() {
  for (const control of document.querySelectorAll("button:not([data-show-tab], [data-switch-theme], [data-zoom]), input, select")) {
    control.disabled = true;
  }
  for (const area of document.querySelectorAll("textarea")) area.readOnly = true;
  for (const spare of document.querySelectorAll("[data-offline-only]")) spare.hidden = false;
  for (const useless of document.querySelectorAll(".needs-signal, .badge, .waiting-line, [data-live], form[role=search]")) useless.remove();
}

// A move's drawer needs the server, so its name leads to the reference instead. An id reads game/path/move.
async function linkMoves() {
  for (const name of document.querySelectorAll(".move-name button[hx-get]")) {
    const id = new URL(name.getAttribute("hx-get"), location).searchParams.get("key");
    const [game, path, move] = id.split("/");
    const page = `/rules/${game}/paths/${path}/`;
    const whole = document.getElementById(`whole-${id.replaceAll("/", "--")}`);
    if (whole) name.replaceWith(element("a", { href: `#${whole.id}` }, name.textContent));
    else if (await caches.match(page)) name.replaceWith(element("a", { href: `${page}#${path}-${move}` }, name.textContent));
  }
}

// Only the server knows where "my sheet" leads, so Play and Me go to the seat's kept sheet.
async function linkTabs() {
  const kept = await (await caches.open(`seat-${seat}`)).keys();
  for (const { url } of kept.filter(({ url }) => url.includes("/ch/"))) {
    if (!(await (await caches.match(url)).text()).includes('data-kept-as="play"')) continue;
    for (const link of document.querySelectorAll(".five-tabs a[href*='/sheet#']")) link.href = url + link.hash;
  }
}

async function list(shelf) {
  for (const name of (await caches.keys()).sort().reverse()) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      const [, game] = url.match(/\/rules\/(?!credits)([^/]+)\/$/) ?? [];
      if ((!game && !name.startsWith("seat-")) || url.includes("/pictures/")) continue;
      const copy = await cache.match(url);
      const page = new DOMParser().parseFromString(await copy.text(), "text/html");
      const title = page.title.replace(/ · UMF$/, "");
      const kind = game ? "The rules" : url.includes("/handouts/") ? "A handout" : url.includes("/ch/") ? "A sheet" : "A page";
      const note = element("small", {}, `${kind}, kept ${when(copy.headers.get("Kept-At"))}`);
      shelf.append(element("li", {}, element("a", { class: "item", href: url }, element("span", { class: "item-text" }, title, " ", note))));
    }
  }
}

const { kept } = document.documentElement.dataset;
document.body.removeAttribute("data-busy");
switchOff();
showUnsent();
linkMoves();
if (seat) linkTabs();
if (kept) mark(kept);
else list(document.getElementById("kept"));
if (seat) setTimeout(lookForServer, LOOK_EVERY);
addEventListener("online", () => location.reload());
