// htmx finds the triggers and gathers the values. Each request becomes a job for the outbox,
// which holds on to a tap even if its button is morphed away before its turn.
import { saveAll } from "../forms/autosave.js";
import { markChanges } from "../forms/changes.js";
import { describe } from "../forms/describe.js";
import { sendFinished } from "../forms/drafts.js";
import { hasEdits, sending } from "../forms/fields.js";
import { clearRefusal } from "../forms/refusals.js";
import { closeDrawer, drawer, drawerTurn } from "../ui/drawer.js";
import { button } from "../ui/element.js";
import { hush, say } from "../ui/notice.js";
import { emit, on } from "./events.js";
import { addWrite, enqueue, trouble } from "./outbox.js";
import { newKey, writesOf } from "./writes.js";

const DOUBLE_TAP = 500;
const SECOND_THOUGHTS = 1500;
const { seat } = document.body.dataset;
const lastSent = new WeakMap();
let lastOnce = 0;

on("htmx:config:request", ({ ctx }, event) => {
  event.preventDefault();
  const job = jobFor(ctx);
  const first = repeated(job);
  if (!first) return submit(job);
  // Its button may only be there because the first tap hasn't been answered, or the reader may mean it twice.
  if (job.stored && Date.now() - first.at > SECOND_THOUGHTS) {
    say("That is already waiting.", "", { offer: button("Do it twice", () => submit(job)) });
  }
});

function submit(job) {
  if (job.once) {
    lastSent.set(job.scope, job);
    lastOnce = job.at;
  }
  // What was typed in an editor goes before the button that closes it.
  if (job.inDrawer && job.changes && !job.form && (job.closes || job.ctx.request.body.has("_next"))) sendFinished(drawer);
  if (!job.background) hush();
  clearRefusal(job.form);
  if (job.stored) job.write = describe(job);
  if (!emit("umf:job", { job })) return;
  if (job.stored) store(job);
  else enqueue(job);
}

function jobFor(ctx) {
  const { sourceElement: source, request } = ctx;
  const { form, method, body, submitter } = request;
  const scope = form ?? source;
  const marked = (selector) => [source, scope, submitter].some((element) => element?.matches(selector));
  const job = { ctx, source, form, scope, submitter, method, url: request.action, saved: sending(scope) };
  job.background = ["every", "came-or-went"].includes(ctx.sourceEvent?.type);
  job.target = source.matches("[hx-target], [hx-swap]") ? ctx.target : drawer;
  job.inDrawer = drawer.contains(source);
  job.drawerTurn = drawerTurn;
  job.closes = marked("[data-close]");
  if (method === "GET") return { ...job, url: withQuery(job.url, body), replaces: true };
  job.key = newKey();
  job.at = Date.now();
  markChanges(form, body, submitter);
  job.body = [...body.values()].some((value) => value instanceof File) ? body : String(new URLSearchParams(body));
  if (source.matches("[data-preview]")) return job;
  job.changes = true;
  job.once = marked("[data-once], [data-reset]");
  // Without a seat there is no receipt, so a repeat would count twice.
  job.needsSignal = !seat || marked("[data-needs-signal]");
  job.stored = !job.needsSignal;
  return job;
}

function withQuery(address, fields) {
  const url = new URL(address, location.href);
  for (const name of fields.keys()) url.searchParams.delete(name);
  for (const [name, value] of fields) url.searchParams.append(name, value);
  return url.href;
}

function store(job) {
  // The next thing typed must not run on from this one.
  if (job.form?.matches("[data-reset]")) {
    job.saved();
    HTMLFormElement.prototype.reset.call(job.form);
  }
  // The reply would close the drawer, and may be long in coming.
  if (job.closes) job.onWaiting = () => job.drawerTurn === drawerTurn && closeDrawer();
  addWrite(job.write, job);
  if (trouble) job.onWaiting?.();
}

// What makes two requests the same. As strings, all uploads look alike.
function gist({ url, body }) {
  const told = ([name, value]) => (value instanceof File ? [name, value.name, value.size, value.lastModified] : [name, value]);
  return JSON.stringify([url, body instanceof FormData ? [...body].map(told) : body]);
}

// The earlier tap that this one repeats: one that hasn't been answered, or was a moment ago.
function repeated(job) {
  if (!job.once) return null;
  const last = lastSent.get(job.scope);
  const isOpen = last && !last.failed && !(Date.now() - last.answered > DOUBLE_TAP);
  // An adding form was emptied by the first tap, so the second has nothing to offer.
  if (isOpen && last.write?.text && job.scope.matches("[data-reset]") && !hasEdits(job.scope)) return job;
  if (isOpen && gist(last) === gist(job)) return last.answered ? job : last;
  const earlier = writesOf(seat).find((write) => !write.refusal && gist(write) === gist(job));
  return earlier && { at: earlier.order };
}

on("umf:saved", ({ job }) => (job.answered = Date.now()));
on("umf:discarded", ({ job }) => (job.failed = true));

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

// Phones often skip beforeunload, and a reload asks for the new page before pagehide.
for (const name of ["beforeunload", "pagehide"]) {
  addEventListener(name, () => {
    saveAll();
    sendFinished(document);
  });
}
