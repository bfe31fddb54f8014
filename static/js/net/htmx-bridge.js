// htmx finds the triggers, gathers the values and morphs the replies. Sending goes through our queue,
// which holds on to a tap even if its button is morphed away before its turn.
import { saveAll } from "../forms/autosave.js";
import { sendFinished } from "../forms/drafts.js";
import { closeDrawer, drawer, openDrawer } from "../ui/drawer.js";
import { clearRefusal, revertChoices, sending, showRefusal } from "../forms/fields.js";
import { markFocus } from "../ui/focus.js";
import { say } from "../ui/notice.js";
import { enqueue, isWrite, leave, start } from "./outbox.js";

const DOUBLE_TAP = 500;
const lastSent = new WeakMap();
let lastOnce = 0;
let redirected = false;

// The entries that this page already shows.
export const seen = new Set([document.body.dataset.cursor]);

// crypto.randomUUID is missing over plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

document.addEventListener("htmx:config:request", (event) => {
  event.preventDefault();
  const { ctx } = event.detail;
  const { sourceElement: source, request } = ctx;
  const scope = request.form ?? source;
  const job = { ctx, scope, method: request.method, url: request.action, at: Date.now(), saved: sending(scope) };
  job.headers = request.headers;
  job.background = ["every", "came-or-went"].includes(ctx.sourceEvent?.type);
  job.target = source.matches("[hx-target], [hx-swap]") ? ctx.target : drawer;
  job.inDrawer = drawer.contains(source);
  job.closes = [source, scope, request.submitter].some((element) => element?.matches("[data-close]"));
  if (isWrite(job)) describeWrite(job, request);
  else describeRead(job, request);
  clearRefusal(request.form);
  enqueue(job);
});

function describeRead(job, request) {
  const url = new URL(job.url, location.href);
  for (const name of request.body.keys()) url.searchParams.delete(name);
  for (const [name, value] of request.body) url.searchParams.append(name, value);
  Object.assign(job, { url: url.href, replaces: true });
}

// What makes two requests the same. As strings, all uploads look alike.
function gist({ url, body }) {
  const told = (value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value);
  return JSON.stringify([url, [...body].map(([name, value]) => [name, told(value)])]);
}

function describeWrite(job, { body, form }) {
  const { scope, ctx } = job;
  const upload = [...body.values()].some((value) => value instanceof File);
  job.body = upload ? body : new URLSearchParams(body);
  job.key = newKey();
  job.replaces = scope.matches("[data-autosave]");
  if (job.replaces || ctx.sourceEvent?.type === "change") job.revert = () => revertChoices(scope);
  // An earlier save of the same text, still in line, will have moved the version on.
  const version = form?.querySelector("[name=version]");
  if (version && job.replaces) job.prepare = () => job.body.set("version", version.value);
  if (![scope, ctx.sourceElement].some((element) => element.matches("[data-once], [data-reset]"))) return;
  const last = lastSent.get(scope);
  if (last && gist(last.job) === gist(job) && !(Date.now() - last.answered > DOUBLE_TAP)) {
    Object.assign(job, { key: last.job.key, replaces: true });
    job.needed = () => !last.answered;
    job.record = last;
  } else {
    lastSent.set(scope, (job.record = { job }));
  }
  lastOnce = Date.now();
}

// A quick reply can put another button under the second half of a double tap.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || Date.now() - lastOnce > DOUBLE_TAP) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

async function show(job, response, text) {
  const header = (name) => response.headers.get(name);
  if (!response.ok) return refuse(job, response, text);
  if (job.record) job.record.answered = Date.now();
  const target = header("HX-Retarget") ? document.querySelector(header("HX-Retarget")) : current(job.target);
  const form = job.ctx?.request.form;
  const untouched = (isWrite(job) || target === drawer) && job.saved?.();
  if (untouched && isWrite(job) && form?.matches("[data-reset]")) HTMLFormElement.prototype.reset.call(form);
  const version = form?.querySelector("[name=version]");
  if (version && header("UMF-Version")) version.value = header("UMF-Version");
  if (header("HX-Redirect") || header("HX-Refresh")) {
    // Nothing is left to resend for this one.
    job.method = "GET";
    // A refresh that was already in line must not send the page somewhere else.
    if (job.background && redirected) return;
    redirected = true;
    if (job.ctx?.request.form) document.dispatchEvent(new Event("umf:form-saved"));
    return header("HX-Redirect") ? location.assign(header("HX-Redirect")) : location.reload();
  }
  const keepFocus = markFocus();
  if (text.trim()) await swap(job, target, text);
  for (const id of header("UMF-Entries")?.split(" ") ?? []) seen.add((document.body.dataset.cursor = id));
  if (header("UMF-Close") || (job.closes && !header("HX-Retarget"))) closeDrawer();
  keepFocus();
  if (untouched && isWrite(job)) form?.querySelector("[data-press-after]")?.click();
  document.dispatchEvent(new CustomEvent("umf:updated", { detail: { own: isWrite(job) } }));
}

function current(element) {
  return element?.isConnected ? element : element?.id ? document.getElementById(element.id) : null;
}

async function swap(job, target, text) {
  // The drawer was closed while its change was on the way: the page takes the news, and the drawer stays shut.
  if (target === drawer && job.inDrawer && isWrite(job) && !drawer.open) target = null;
  const fillsDrawer = target === drawer && !/^\s*<hx-partial/.test(text);
  let style = target ? (job.ctx?.swap ?? "innerHTML") : "none";
  // Within one drawer, morphing keeps the focus and the scroll position.
  if (target === drawer) style = job.inDrawer && drawer.open ? "innerMorph" : "innerHTML";
  if (fillsDrawer) document.body.append(document.getElementById("notice"));
  const { select, replace } = job.ctx ?? {};
  await htmx.swap({ sourceElement: document.body, target: target ?? document.body, swap: style, text, select });
  if (replace) history.replaceState(null, "", replace === "true" ? job.url : replace);
  if (fillsDrawer) openDrawer();
}

function refuse(job, response, text) {
  let error = { message: "Reload the page and try again." };
  if (response.headers.get("Content-Type")?.includes("json")) error = JSON.parse(text).error;
  if (job.record) lastSent.delete(job.scope);
  job.revert?.();
  if (showRefusal(job.ctx?.request.form, error)) return;
  say(isWrite(job) ? "Not done." : "Not available.", error.message);
  job.onRefusal?.(response.status);
}

// Phones often skip beforeunload, and a reload asks for the new page before pagehide.
for (const name of ["beforeunload", "pagehide"]) {
  addEventListener(name, () => {
    saveAll();
    sendFinished();
    leave();
  });
}

addEventListener("pageshow", () => (redirected = false));

start(show);
