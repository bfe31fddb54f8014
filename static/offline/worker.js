// Answers from its copies only when the network fails. SITE comes from umfsite/web/offline.py.
// The caches: "assets", "rules", and a "seat-ID" for each seat's sheets and handouts, as js/offline/keep.js asks.
const SHELF = "/offline/";
const DAY = 24 * 3600_000;
// What a proxy answers when the app behind it has stopped.
const GATEWAY_DOWN = [502, 504];
const fetching = new Set();
const KEPT_WIDTH = 1920;
let chores = Promise.resolve();
let handoutChores = Promise.resolve();

// One at a time, so that a copy in the middle of being stored can't outlive a wipe.
const inTurn = (chore) => (chores = chores.then(chore).catch(() => {}));
// Without its hash, so that a page kept before an upgrade still finds its styles.
const assetKey = (url) => new URL(url, location).pathname.replace(/\.[0-9a-f]{12}(\.\w+)$/, "$1");
const keptAt = (copy) => Number(copy?.headers.get("Kept-At") ?? 0);
const seatCaches = async () => (await caches.keys()).filter((name) => name.startsWith("seat-"));

async function store(name, path, html) {
  const headers = { "Kept-At": Date.now() };
  await (await caches.open(name)).put(path, new Response(html, { headers }));
}

// With no cookie, so that nothing of a seat's ends up in a copy that outlives it.
async function fetchPublic(url) {
  const response = await fetch(url, { credentials: "omit" });
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}

async function keepAssets() {
  const cache = await caches.open("assets");
  await Promise.all(SITE.assets.map(async (url) => cache.put(assetKey(url), await fetchPublic(url))));
  await cache.put(SHELF, await fetchPublic(SHELF));
}

// The game's index comes last in the list, so its age is that of a whole set.
async function keepRules(game) {
  if (fetching.has(game)) return;
  fetching.add(game);
  try {
    const stale = async (path) => Date.now() - keptAt(await caches.match(path)) > DAY;
    if (!(await stale(`/rules/${game}/`))) return;
    for (const path of (await (await fetchPublic(`/offline/rules/${game}`)).json()).pages) {
      if (await stale(path)) await store("rules", path, await (await fetchPublic(path)).text());
    }
  } finally {
    fetching.delete(game);
  }
}

async function forget(path) {
  for (const name of await seatCaches()) await (await caches.open(name)).delete(path);
}

async function keepSheet({ seat, path, html }) {
  // A device can hold two seats at one table, and the last to look is the one to show.
  await forget(path);
  await store(`seat-${seat}`, path, html);
}

// Brings a seat's cache into line with the handouts that it has been shown. Those that were hidden again go first.
async function keepHandouts({ seat, campaign }) {
  async function ask(url) {
    const response = await fetch(url, { headers: { "UMF-Seat": seat }, signal: AbortSignal.timeout(60_000) });
    if (!response.ok) throw new Error(`${response.status} for ${url}`);
    return response;
  }

  const { handouts } = await (await ask(`${campaign}handouts/to-keep`)).json();
  if (!handouts.length && !(await caches.has(`seat-${seat}`))) return;
  // If the seat is wiped from here on, what follows goes into a cache that no longer has a name.
  const cache = await caches.open(`seat-${seat}`);
  const wanted = new Set(handouts.flatMap(({ path, pictures }) => [path, ...pictures]));
  for (const { url } of await cache.keys()) {
    const { pathname } = new URL(url);
    if (/^\/pictures\/|\/handouts\//.test(pathname) && !wanted.has(pathname)) await cache.delete(url);
  }
  for (const { path, copy, version, pictures } of handouts) {
    if ((await cache.match(path))?.headers.get("Version") !== version) {
      const headers = { "Kept-At": Date.now(), Version: version };
      await cache.put(path, new Response(await (await ask(copy)).text(), { headers }));
    }
    for (const picture of pictures) {
      // One that the server lacks must not keep the rest off the device.
      const response = !(await cache.match(picture)) && (await ask(`${picture}?w=${KEPT_WIDTH}`).catch(() => null));
      if (response) await cache.put(picture, new Response(await response.blob()));
    }
  }
}

async function wipeLostSeats() {
  const names = await seatCaches();
  if (!names.length) return;
  const { seats } = await (await fetch("/offline/seats", { signal: AbortSignal.timeout(10_000) })).json();
  for (const name of names) if (!seats.includes(name.slice("seat-".length))) await caches.delete(name);
}

// The app's scripts would try to play. The reader only marks the copy and works its tabs.
async function asCopy(path) {
  const [copy, shelf] = await Promise.all([caches.match(path), caches.match(SHELF)]);
  if (!shelf) return null;
  const html = (await (copy ?? shelf).text())
    .replace(/<script(?![^>]*js\/ui\/theme\.)[^>]*><\/script>/g, "")
    .replace(/<link rel="modulepreload"[^>]*>/g, "")
    .replace("</head>", `<script type="module" src="${SITE.reader}"></script></head>`)
    .replace("<html", `<html data-kept="${keptAt(copy) || ""}"`);
  const policy = shelf.headers.get("Content-Security-Policy");
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
  return new Response(html, { headers: policy ? { ...headers, "Content-Security-Policy": policy } : headers });
}

const fromNetwork = ({ request }) => fetch(request).catch(() => null);

async function asset(event) {
  const response = await fromNetwork(event);
  if (response && response.status < 500) return response;
  return (await caches.match(assetKey(event.request.url))) ?? response ?? Response.error();
}

// The one kept size stands in for any other.
async function picture(event, path) {
  const response = await fromNetwork(event);
  if (response && response.status < 500) return response;
  return (await caches.match(path)) ?? response ?? Response.error();
}

async function navigate(event, path) {
  const response = await fromNetwork(event);
  // UMF's own 503 explains itself, and gives way only to a copy.
  const isDown = !response || GATEWAY_DOWN.includes(response.status);
  if (isDown || (response.status === 503 && (await caches.match(path)))) return (await asCopy(path)) ?? response ?? Response.error();
  if ([401, 404].includes(response.status)) inTurn(() => forget(path));
  event.waitUntil(inTurn(wipeLostSeats));
  return response;
}

addEventListener("install", (event) => event.waitUntil(keepAssets().then(() => skipWaiting())));

addEventListener("activate", (event) => {
  // When a preload fails, Firefox shows its own error whatever the worker answers. An earlier release switched it on.
  event.waitUntil(Promise.all([registration.navigationPreload?.disable(), clients.claim()]));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(navigate(event, pathname));
  else if (pathname.startsWith("/static/")) event.respondWith(asset(event));
  else if (pathname.startsWith("/pictures/handout")) event.respondWith(picture(event, pathname));
});

addEventListener("message", (event) => {
  const { sheet, game, ended, handouts } = event.data;
  if (handouts) event.waitUntil((handoutChores = handoutChores.then(() => keepHandouts(handouts)).catch(() => {})));
  if (sheet) event.waitUntil(inTurn(() => keepSheet(sheet)));
  if (ended) event.waitUntil(inTurn(() => caches.delete(`seat-${ended}`)));
  // If the signal goes half-way, the next page carries on.
  if (game) event.waitUntil(keepRules(game).catch(() => {}));
});
