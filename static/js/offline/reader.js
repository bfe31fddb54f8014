// Runs in place of the app on a page that the service worker kept: says so, and switches off what needs the server.
import "../ui/place.js";

const when = (time) => new Date(Number(time)).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function mark(time) {
  const words = element("p", { className: "grow" }, element("b", {}, "Offline copy"), ` from ${when(time)}. Read only.`);
  const again = element("button", { className: "btn", onclick: () => location.reload() }, "Try again");
  document.querySelector("main").prepend(element("div", { className: "notice tone-lamp row kept", role: "status" }, words, again));
}

function switchOff() {
  for (const control of document.querySelectorAll("button:not([data-show-tab], [data-switch-theme]), input, select")) {
    control.disabled = true;
  }
  for (const area of document.querySelectorAll("textarea")) area.readOnly = true;
  for (const spare of document.querySelectorAll("[data-offline-only]")) spare.hidden = false;
  for (const useless of document.querySelectorAll(".needs-signal, [data-live], form[role=search]")) useless.remove();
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

async function list(shelf) {
  for (const name of (await caches.keys()).sort().reverse()) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      const [, game] = url.match(/\/rules\/(?!credits)([^/]+)\/$/) ?? [];
      if (!game && !name.startsWith("seat-")) continue;
      const copy = await cache.match(url);
      const page = new DOMParser().parseFromString(await copy.text(), "text/html");
      const title = page.title.replace(/ · UMF$/, "");
      const note = element("small", {}, `${game ? "The rules" : "A sheet"}, kept ${when(copy.headers.get("Kept-At"))}`);
      shelf.append(element("li", {}, element("a", { className: "item", href: url }, element("span", { className: "item-text" }, title, " ", note))));
    }
  }
}

const { kept } = document.documentElement.dataset;
switchOff();
linkMoves();
if (kept) mark(kept);
else list(document.getElementById("kept"));
addEventListener("online", () => location.reload());
