// Sends one request at a time, so that replies can't race. A write is stored first, and sent until it is answered.
// Any tab may send any stored write, with no lock: each sends the oldest and waits, and a key makes a repeat count once.
import { rebased } from "../forms/bases.js";
import { setBusy } from "./busy.js";
import { emit, on } from "./events.js";
import { showFailure, showRefused, showReply } from "./replies.js";
import { request } from "./request.js";
import { adoptOldWrites, allWrites, findWrite, hasEnded, livesInMemory, nextOrder, outcomeOf, removeWrite, storeWrite } from "./writes.js";

const LONGEST_PAUSE = 5000;
// The server keeps a receipt for 30 days. Past that, a repeat could count twice.
const SAFE_TO_REPEAT = 28 * 24 * 3600_000;
const TOO_OLD = { message: "This was first sent weeks ago, and may have arrived. Look in the log before you try again." };
// A fault that comes this often is in the write itself, which must not hold up the rest.
const MOST_FAULTS = 3;

const { seat } = document.body.dataset;
// The jobs that aren't stored: reads, and what needs a signal.
let line = [];
// The job behind each write that this page made, by key. It knows the form and where the reply goes.
const jobs = new Map();
const faults = new Map();
// The writes as this page last saw them, to tell when another tab has dealt with one.
let known = new Map();
let current = null;
let working = false;
let stuck = false;
let stopped = false;
let failures = 0;
let retryTimer;

// Why writes are waiting: "offline", "server", or "" while nothing has gone wrong.
export let trouble = "";

const waitingWrites = () => allWrites().filter((write) => !write.refusal && !hasEnded(write.seat));

export function enqueue(job) {
  if (job.replaces) line = line.filter((other) => other.scope !== job.scope);
  line.push(Object.assign(job, { seat, order: nextOrder() }));
  wake();
}

export function addWrite(write, job = {}) {
  storeWrite({ ...write, seat, order: nextOrder() });
  jobs.set(write.key, Object.assign(job, { waited: job.waited || trouble !== "" }));
  if (write.urgent) interrupt();
  changed();
  wake();
}

// For a write that has not been sent, or was refused, and whose place a newer one takes.
export function supersede(write) {
  removeWrite(write, { superseded: true });
  changed();
}

export function discard(write) {
  const earlier = allWrites().find(({ key }) => key === write.follows);
  removeWrite(write, { discarded: true });
  if (current?.key === write.key) interrupt();
  if (earlier) discard(earlier);
  changed();
}

export function tryAgain(write) {
  faults.delete(write.key);
  storeWrite({ ...write, refusal: null, sent: null, follows: null, order: nextOrder() });
  changed();
  wake();
}

export function stopOutbox() {
  stopped = true;
  current?.controller.abort();
}

// What is cut short keeps its place, and is sent again.
function interrupt() {
  stuck = false;
  if (!current || current.needsSignal) return;
  current.interrupted = true;
  current.controller.abort();
}

export function wake() {
  if (working || stopped) return;
  working = true;
  setBusy("sending", true);
  // Whoever is adding a write may be about to take another away.
  queueMicrotask(work);
}

async function work() {
  clearTimeout(retryTimer);
  stuck = false;
  for (let step = nextStep(); step && !stopped; step = nextStep()) await step().catch(reportError);
  if (stuck) retryTimer = setTimeout(wake, Math.min(500 * 2 ** failures++, LONGEST_PAUSE) * (0.75 + Math.random() / 2));
  working = false;
  setBusy("sending", false);
  emit("umf:idle");
}

// While a write is stuck, reads may pass it and other writes may not.
function nextStep() {
  const writes = stuck ? [] : waitingWrites();
  const write = writes.find(({ urgent }) => urgent) ?? writes[0];
  const [job] = line;
  if (write && (write.urgent || !job || write.order < job.order)) return () => deliver(write);
  return job && (() => run(job));
}

async function send(what) {
  const sending = { key: what.key, needsSignal: what.needsSignal, controller: new AbortController() };
  current = sending;
  const reply = await request(what, sending.controller);
  current = null;
  return { reply, interrupted: stopped || (!reply && sending.interrupted) };
}

async function run(job) {
  line.shift();
  if (job.needed?.() === false) return job.onDone?.();
  const { reply, interrupted } = await send(job);
  if (interrupted) return void line.unshift(job);
  if (job.onReply) return job.onReply(reply);
  if (!job.background && job.needed?.() === false) return;
  if (!reply || reply.status >= 500) return showFailure(job, reply);
  if (!reply.ok) return showRefused(job, null, reply);
  await showReply(job, null, reply);
  job.onDone?.();
}

async function deliver(oldest) {
  if (oldest.sent && Date.now() - oldest.sent > SAFE_TO_REPEAT) return refuse(oldest, { error: TOO_OLD });
  const write = { ...oldest, sent: oldest.sent ?? Date.now() };
  if (!oldest.sent) storeWrite(write);
  const { reply, interrupted } = await send(write);
  if (interrupted) return;
  if (reply?.status === 500) faults.set(write.key, (faults.get(write.key) ?? 0) + 1);
  if (!reply || (reply.status >= 500 && !(faults.get(write.key) >= MOST_FAULTS))) return stall(reply ? "server" : "offline");
  [trouble, failures] = ["", 0];
  if (reply.ok) return acknowledge(write, reply);
  if (reply.status !== 401) return refuse(write, reply);
  // The write stays, in case the device is let in again.
  stuck = true;
  emit("umf:shut-out", { seat: write.seat });
}

function stall(reason) {
  [stuck, trouble] = [true, reason];
  for (const job of jobs.values()) {
    if (!job.waited) job.onWaiting?.();
    job.waited = true;
  }
  changed();
}

async function acknowledge(write, reply) {
  const job = jobs.get(write.key) ?? { waited: true, inherited: true };
  if (findWrite(write)) {
    // The next save of the same text builds on this one.
    const next = allWrites().find(({ follows, buildsOn }) => (follows ?? buildsOn) === write.key);
    if (next && !next.sent) storeWrite({ ...next, body: rebased(next.body, write.body) });
    removeWrite(write, {});
  }
  if (known.delete(write.key)) emit("umf:saved", { write, job });
  jobs.delete(write.key);
  try {
    if (write.seat === seat) await showReply(job, write, reply);
  } finally {
    changed();
  }
}

function refuse(write, reply) {
  const job = jobs.get(write.key) ?? { waited: true, inherited: true };
  const others = waitingWrites().filter(({ key }) => key !== write.key);
  // Another tab has had its answer, or its user has discarded it.
  if (!findWrite(write)) return changed();
  // A later save of the same form holds all that this one did.
  if (others.some(({ follows }) => follows === write.key)) return supersede(write);
  storeWrite({ ...write, refusal: reply.error });
  // A server's fault may have come after the change was made, and then only a repeat of this key is safe.
  const unnoticed = job.waited || document.hidden || others.length > 0 || reply.status >= 500;
  const dealtWith = write.seat === seat && showRefused(job, write, reply, unnoticed);
  if (dealtWith) removeWrite(write, { superseded: true });
  job.waited = true;
  changed();
}

// Tells the page's modules of whatever has happened to the stored writes, here or in another tab.
function changed() {
  const before = known;
  known = new Map(allWrites().map((write) => [write.key, write]));
  for (const write of before.values()) {
    if (known.has(write.key)) continue;
    const { superseded, discarded } = outcomeOf(write);
    const job = jobs.get(write.key) ?? {};
    jobs.delete(write.key);
    if (discarded) emit("umf:discarded", { write, job });
    else if (!superseded) emit("umf:saved", { write, job, elsewhere: true });
  }
  const waiting = waitingWrites().length;
  if (!waiting) trouble = "";
  document.body.toggleAttribute("data-unsent", waiting > 0);
  emit("umf:outbox");
}

export function startOutbox() {
  if (seat) adoptOldWrites(seat);
  changed();
  wake();
}

addEventListener("storage", ({ key }) => {
  if (stopped || (key !== null && !key.includes("/write/"))) return;
  changed();
  // The tab that made a write sends it at once. This one steps in if that tab doesn't.
  clearTimeout(retryTimer);
  if (waitingWrites().length) retryTimer = setTimeout(wake, LONGEST_PAUSE);
});
addEventListener("online", () => {
  // A request from before the signal came back may hang until its time is up.
  if (trouble) interrupt();
  wake();
});
for (const name of ["visibilitychange", "umf:connected"]) on(name, () => waitingWrites().length && wake());
addEventListener("pageshow", ({ persisted }) => persisted && startOutbox());
addEventListener("beforeunload", (event) => livesInMemory() && event.preventDefault());
