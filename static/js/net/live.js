// Listens to the campaign's stream, which brings what has changed on this page. If that doesn't fit, the page asks.
// Where a proxy holds the stream back, the page asks by the clock instead.
import { emit, on } from "./events.js";
import { enqueue, trouble } from "./outbox.js";
import { seen } from "./replies.js";

// Long enough to connect, so that an ordinary page load gives no warning.
const GRACE = 2500;
// The server sends a heartbeat every 8 seconds. A stream can die without any error.
const SILENCE = 20_000;
// A page that has known of a change for this long without getting it isn't live.
const LAG = 5000;
// A stream opens with a heartbeat. A page that hasn't heard it in this long asks, and goes on asking this often.
const POLL = 1200;
// A first word later than this is a proxy emptying its buffer, and not a slow line.
const LATE = 5000;
const { campaign, seat } = document.body.dataset;
const presence = document.getElementById("presence");
const warning = document.getElementById("offline");
let source = null;
// The address that the stream draws for, and the stream that serves until one for a new address has opened.
let following;
let former = null;
let failures = 0;
let timer;
let warningTimer;
let lagTimer;
let lagging = false;
let lastRefresh;
let mustAsk = false;
let stopped = false;
let listeningSince;
let pollTimer;
let polling = false;
let pollAnswered = false;

const address = () => location.pathname + location.search;
const isOpen = (stream) => stream?.readyState === EventSource.OPEN;

function mark() {
  const connected = polling ? pollAnswered : isOpen(source) || isOpen(former);
  const live = connected && !lagging && trouble !== "offline";
  for (const element of document.querySelectorAll("[data-live]")) {
    element.textContent = live ? "Live" : "Offline";
    element.classList.toggle("is-off", !live);
  }
  if (live || document.hidden) {
    warningTimer = clearTimeout(warningTimer);
    warning.hidden = true;
  } else {
    warningTimer ??= setTimeout(() => (warning.hidden = false), GRACE);
  }
}

function watchLag() {
  lagTimer ??= setTimeout(() => {
    lagging = true;
    mark();
  }, LAG);
}

// An update serves as the reply only for the very page and cursor that it was drawn for.
function asReply({ page, after, headers, html }) {
  if (mustAsk || page !== address() || after !== document.body.dataset.cursor) return null;
  return new Response(html, { headers: { ...headers, "UMF-Reply": "true" } });
}

// With an entry's id, it asks only if the page still lacks that entry when its turn comes.
function refresh(entry, update) {
  // It takes the place of any refresh in line, and with it that one's reason to ask.
  mustAsk ||= !entry;
  const needed = () => mustAsk || !seen.has(entry);
  const job = { method: "GET", url: `${campaign}refresh`, scope: "refresh", background: true, replaces: true, needed };
  if (update) job.brought = () => asReply(update);
  job.onFailure = reconnectSoon;
  job.onRefusal = (status) => {
    const isShutOut = [401, 404].includes(status);
    if (isShutOut) emit("umf:shut-out", { seat });
    return isShutOut;
  };
  job.onDone = () => {
    lagTimer = clearTimeout(lagTimer);
    lagging = false;
    if (job === lastRefresh) mustAsk = false;
    else watchLag();
    if (polling) pollAgain();
    else if (isOpen(source) && following !== address()) followThePage();
    mark();
  };
  lastRefresh = job;
  watchLag();
  enqueue(job);
}

function pollSoon() {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(() => {
    polling = true;
    refresh();
  }, POLL);
}

function pollAgain() {
  if (!pollAnswered) emit("umf:connected");
  [pollAnswered, failures] = [true, 0];
  pollSoon();
}

function stopPolling() {
  clearTimeout(pollTimer);
  polling = pollAnswered = false;
}

function disconnect() {
  clearTimeout(timer);
  stopPolling();
  source?.close();
  former?.close();
  source = former = null;
  mark();
}

// The two streams overlap, so that the GM doesn't see the player leave.
function followThePage() {
  former = source;
  listen();
}

function reconnectSoon() {
  disconnect();
  // Spread out, so that a restarted server isn't met by every phone at once.
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.75 + Math.random() / 2));
}

function expectMore() {
  clearTimeout(timer);
  timer = setTimeout(() => (pollAnswered && !lagging ? tryTheStreamAgain() : reconnectSoon()), SILENCE);
}

function tryTheStreamAgain() {
  source.close();
  listen();
  askWhoIsHere();
}

function hear() {
  if (polling && Date.now() - listeningSince > LATE) return;
  stopPolling();
  expectMore();
  mark();
}

const askWhoIsHere = () => presence?.dispatchEvent(new Event("came-or-went"));

// A hidden tab holds no stream: browsers stall at six to one host.
function connect() {
  disconnect();
  if (document.hidden || stopped) return;
  listen();
  pollSoon();
}

function listen() {
  const page = (following = address());
  const query = new URLSearchParams({ seat, page, after: document.body.dataset.cursor, heartbeat: "true" });
  if (presence) query.set("presence", "true");
  source = new EventSource(`${campaign}stream?${query}`);
  listeningSince = Date.now();
  expectMore();
  for (const name of ["heartbeat", "presence", "message", "update"]) source.addEventListener(name, hear);
  source.addEventListener("presence", askWhoIsHere);
  source.onopen = () => {
    if (!former) emit("umf:connected");
    former?.close();
    former = null;
    // The stream opens with what was missed, but knows nothing of a question that went unanswered.
    if (lagTimer) refresh();
    failures = 0;
    mark();
  };
  source.onmessage = ({ lastEventId }) => lastEventId && refresh(lastEventId);
  source.addEventListener("update", ({ lastEventId, data }) => refresh(lastEventId, { ...JSON.parse(data), page }));
  source.onerror = () => {
    // A stream that the server turned down doesn't say why; a refresh does.
    if (source.readyState === EventSource.CLOSED) refresh();
    reconnectSoon();
  };
}

export function stopListening() {
  stopped = true;
  disconnect();
}

if (campaign) {
  document.addEventListener("visibilitychange", connect);
  on("umf:updated", mark);
  on("umf:outbox", mark);
  on("umf:behind", () => refresh());
  on("umf:saved", ({ elsewhere }) => elsewhere && !document.hidden && refresh());
  // A campaign that this device has lost answers as a thing that is gone does.
  on("umf:refused", ({ job, status }) => !job.background && [401, 404].includes(status) && refresh());
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
