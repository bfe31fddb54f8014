// One HTTP request, with the protocol's headers.
import { fingersLifted } from "../ui/occupied.js";
import { emit } from "./events.js";
import { loadForMarkup } from "./on-demand.js";

const PATIENCE = 12_000;
// A large body gets as long as it needs on a line this slow, in bytes a millisecond.
const SLOWEST_LINE = 10;
// Browsers let a request outlive its page only if its body is small.
const KEEPALIVE_SIZE = 16_000;

function sizeOf(body) {
  if (body instanceof Blob) return body.size;
  if (!(body instanceof FormData)) return String(body ?? "").length;
  return [...body.values()].reduce((size, value) => size + (value.size ?? value.length), 0);
}

function headersFor({ method, key, seat }) {
  const page = document.body.dataset;
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href };
  if (seat) headers["UMF-Seat"] = seat;
  if (seat && seat === page.seat) headers["UMF-Cursor"] = page.cursor;
  if (method !== "GET") headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
  if (key) headers["Idempotency-Key"] = key;
  return headers;
}

// Gives null if UMF itself didn't answer. The request may have arrived all the same.
export async function request(job, controller = new AbortController()) {
  const { method = "POST", url } = job;
  const body = typeof job.body === "string" ? new URLSearchParams(job.body) : job.body;
  const size = sizeOf(body);
  const keepalive = method !== "GET" && !(body instanceof FormData) && size < KEEPALIVE_SIZE;
  const timer = setTimeout(() => controller.abort(), PATIENCE + size / SLOWEST_LINE);
  const asking = location.pathname;
  try {
    const headers = headersFor({ ...job, method });
    // The stream may have brought the reply already.
    const response = job.brought?.() ?? (await fetch(url, { method, body, headers, keepalive, signal: controller.signal }));
    // Whatever stands before Django may turn a body away as too large, and it would do so for ever.
    if (!response.headers.has("UMF-Reply") && response.status !== 413) return null;
    const { ok, status } = response;
    const text = await response.text();
    const header = (name) => response.headers.get(name);
    if (ok && !job.background) await loadForMarkup(text);
    if (job.background && !text.includes('data-paused="true"')) await fingersLifted();
    if (ok && location.pathname !== asking) return forAnotherTab(job, { ok, status, text, header });
    return { ok, status, text, header, error: ok ? null : errorOf(status, header("Content-Type"), text) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// The reply's parts are of a page that has been left. The one now shown asks for its own.
function forAnotherTab(job, { text, header, ...reply }) {
  const dropped = ["UMF-Entries", ...(job.background ? ["HX-Redirect"] : [])];
  if (header("UMF-Entries")) emit("umf:behind");
  const rest = text.replace(/<hx-partial[^]*<\/hx-partial>/, "");
  return { ...reply, text: rest, header: (name) => (dropped.includes(name) ? null : header(name)) };
}

function errorOf(status, type, text) {
  if (type?.includes("json")) return JSON.parse(text).error;
  return { message: status === 413 ? "That is more than the server takes at once." : "Reload the page and try again." };
}
