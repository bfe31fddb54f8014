// Listens to the campaign's stream, and fetches what changed whenever it names an entry that the page hasn't got.
import { enqueue } from "./outbox.js";
import { seen } from "./htmx-bridge.js";

// Long enough to connect, so that an ordinary page load gives no warning.
const GRACE = 2500;
const { campaign, seat } = document.body.dataset;
const presence = document.getElementById("presence");
let source = null;
let newest = "";
let failures = 0;
let timer;
let warningTimer;
let shutOut = false;

function mark() {
  const live = source?.readyState === EventSource.OPEN;
  for (const element of document.querySelectorAll("[data-live]")) {
    element.textContent = live ? "Live" : "Offline";
    element.classList.toggle("is-off", !live);
  }
  const warning = document.getElementById("offline");
  if (live || document.hidden) {
    warningTimer = clearTimeout(warningTimer);
    warning.hidden = true;
  } else {
    warningTimer ??= setTimeout(() => (warning.hidden = false), GRACE);
  }
}

function refresh(needed) {
  const onRefusal = (status) => {
    shutOut = [401, 404].includes(status);
    if (!shutOut) return;
    disconnect();
    document.dispatchEvent(new Event("umf:shut-out"));
  };
  const job = { method: "GET", url: `${campaign}refresh`, scope: "refresh", background: true, replaces: true };
  enqueue({ ...job, needed, onRefusal, onFailure: reconnectSoon });
}

function disconnect() {
  clearTimeout(timer);
  source?.close();
  source = null;
  mark();
}

function reconnectSoon() {
  disconnect();
  // Spread out, so that a restarted server isn't met by every phone at once.
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.75 + Math.random() / 2));
}

// A hidden tab holds no stream: browsers stall at six to one host.
function connect() {
  disconnect();
  if (document.hidden || shutOut) return;
  const query = new URLSearchParams({ seat, after: document.body.dataset.cursor });
  if (presence) query.set("presence", "true");
  source = new EventSource(`${campaign}stream?${query}`);
  source.addEventListener("presence", () => presence.dispatchEvent(new Event("came-or-went")));
  source.onopen = () => {
    failures = 0;
    mark();
  };
  source.onmessage = (event) => {
    document.dispatchEvent(new CustomEvent("umf:event", { detail: JSON.parse(event.data) }));
    newest = event.lastEventId;
    if (newest) refresh(() => !seen.has(newest));
  };
  source.onerror = () => {
    // A stream that the server turned down doesn't say why; a refresh does.
    if (source.readyState === EventSource.CLOSED) refresh();
    reconnectSoon();
  };
}

if (campaign) {
  document.addEventListener("visibilitychange", connect);
  document.addEventListener("umf:updated", mark);
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
