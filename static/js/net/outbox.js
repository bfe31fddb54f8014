// One request at a time, so that replies can't race. What fails to arrive is kept for Retry, even across a reload.
import { hush, say, stand } from "../ui/notice.js";
import { device, tab } from "./storage.js";

const TIMEOUT = 12_000;
const TIME_TO_LEAVE = 2000;
// The server remembers a request's key for a day; after that a retry could count twice.
const KEEP = 20 * 3600_000;
const { seat } = document.body.dataset;
const queue = [];
// Writes that were in line as the page began to leave. The next page asks what became of them.
const leaving = new Set();
let failed = [];
let show;

export const isWrite = (job) => job.method !== "GET";

export function enqueue(job) {
  if (job.replaces) {
    const outdated = (other) => other.scope === job.scope && other.method === job.method;
    setFailed(failed.filter((other) => !outdated(other)));
    queue.splice(1, Infinity, ...queue.slice(1).filter((other) => !outdated(other)));
  }
  if (queue.push(job) === 1) work();
}

async function work() {
  document.body.dataset.busy = "";
  while (queue.length) {
    await run(queue[0]).catch(reportError);
    queue.shift();
  }
  delete document.body.dataset.busy;
}

async function run(job) {
  if (job.needed?.() === false) return;
  if (!job.background) hush();
  let response, text;
  try {
    response = await send(job);
    text = await response.text();
  } catch {
    return fail(job, "The table is out of reach.");
  }
  if (response.status >= 500 || response.status === 408) return fail(job, "The server couldn't take it just now.");
  leaving.delete(job);
  await show(job, response, text);
}

function send(job) {
  job.prepare?.();
  job.prepare = null;
  const headers = { ...job.headers, "HX-Request": "true", "HX-Current-URL": location.href };
  if (seat) Object.assign(headers, { "UMF-Seat": seat, "UMF-Cursor": document.body.dataset.cursor });
  if (isWrite(job)) {
    headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
    headers["Idempotency-Key"] = job.key;
  }
  const upload = job.body instanceof FormData;
  // keepalive lets a write outlive its page, but browsers allow it only for small bodies.
  const keepalive = isWrite(job) && !upload && String(job.body).length < 16_000;
  const signal = upload ? null : AbortSignal.timeout(TIMEOUT);
  return fetch(job.url, { method: job.method, body: job.body, headers, keepalive, signal });
}

function fail(job, reason) {
  if (job.background) return job.onFailure?.();
  if (!isWrite(job)) return say("That didn't load.", reason);
  // Leaving a page cuts its requests off, though they arrive. It is a failure only if the page is still here.
  if (leaving.has(job)) return void setTimeout(() => leaving.delete(job) && fail(job, reason), TIME_TO_LEAVE);
  if (!queue.slice(1).some((later) => later.replaces && later.scope === job.scope)) setFailed([...failed, job], reason);
}

function setFailed(jobs, reason = "") {
  if (!jobs.length && !failed.length) return;
  failed = jobs;
  if (seat) device.set(`unsent-${seat}`, jobs.length ? pack(jobs) : null);
  const count = jobs.length === 1 ? "One change is waiting." : `${jobs.length} changes are waiting.`;
  const buttons = { Retry: retry, Discard: discard };
  stand(jobs.length ? { title: "Not saved.", text: `${reason} ${count}`, buttons } : null);
}

function retry() {
  const jobs = failed;
  setFailed([]);
  for (const job of jobs) enqueue({ ...job, replaces: false });
}

function discard() {
  for (const job of failed) job.revert?.();
  setFailed([]);
}

function pack(jobs) {
  const plain = jobs.filter((job) => job.body instanceof URLSearchParams);
  return plain.map(({ method, url, key, body, at }) => ({ method, url, key, at, body: String(body) }));
}

function unpack(stored) {
  const fresh = (stored ?? []).filter((job) => Date.now() - job.at < KEEP);
  return fresh.map((job) => ({ ...job, body: new URLSearchParams(job.body) }));
}

// Writes still in line go now. The next page sends actions again to learn their fate, which their keys make safe.
export function leave() {
  const writes = queue.filter(isWrite);
  for (const job of writes) if (job !== queue[0]) send(job).catch(() => {});
  if (!seat) return;
  for (const job of writes) if (job.url.endsWith("/do") && !job.body.has("_next")) leaving.add(job);
  tab.set(`leaving-${seat}`, pack([...leaving]));
}

export function start(showReply) {
  show = showReply;
  if (!seat) return;
  setFailed(unpack(device.get(`unsent-${seat}`)));
  unpack(tab.get(`leaving-${seat}`)).forEach(enqueue);
  tab.set(`leaving-${seat}`, null);
}
