// What a reply, a refusal or a failure does to the page. `write` is null for a job that wasn't stored.
// A job that `waited` may be answered long after its user has moved on, and an `inherited` one came from another page.
import { fillIn, hasEdits, hasUnsentText, revertChoices, showStored } from "../forms/fields.js";
import { showRefusal } from "../forms/refusals.js";
import { closeDrawer, drawer, drawerTurn, openDrawer } from "../ui/drawer.js";
import { markFocus } from "../ui/focus.js";
import { watchTyping } from "../ui/gone.js";
import { say, takeStatusOut } from "../ui/notice.js";
import { isBusy, setBusy } from "./busy.js";
import { emit } from "./events.js";

// The reader may turn down the browser's "Leave this page?".
const TIME_TO_LEAVE = 10_000;

// The entries that this page already shows.
export const seen = new Set([document.body.dataset.cursor]);

export async function showReply(job, write, { header, text }) {
  const { form, changes } = job;
  const own = Boolean(changes) && !job.waited;
  job.answered = Date.now();
  let target = header("HX-Retarget") ? document.querySelector(header("HX-Retarget")) : connected(job.target);
  const untouched = (job.method !== "GET" || target === drawer) && job.saved?.();
  if (untouched && job.needsSignal && form?.matches("[data-reset]")) HTMLFormElement.prototype.reset.call(form);
  emit("umf:answered", { job });
  if (header("HX-Refresh") || header("HX-Redirect")) return leave(job, header("HX-Redirect"));
  if (target === drawer && !isDrawerWanted(job, write)) target = null;
  const keepFocus = markFocus();
  const news = header("UMF-Entries")?.split(" ") ?? [];
  // A person may take away what they had typed by their own request, but not what they have typed since.
  const rescueTyping = news.length > 0 && watchTyping(job.background ? 0 : job.at);
  const filled = Boolean(text.trim()) && (await swap(job, target, text));
  if (filled) emit("umf:filled", { job, url: header("UMF-Drawer") });
  if (rescueTyping && !filled) rescueTyping();
  // An open drawer is drawn again by itself.
  if (news.length) showStored(document.getElementById("main"));
  for (const id of news) seen.add((document.body.dataset.cursor = id));
  const closes = header("UMF-Close") || (job.closes && !header("HX-Retarget"));
  if (closes && (!job.waited || job.drawerTurn === drawerTurn) && emit("umf:drawer-done", { job })) closeDrawer();
  keepFocus();
  // A drawer in the reply shows the write's own entry. Any other may have been made after it was drawn.
  const hasNews = news.length > (filled ? 1 : 0);
  emit("umf:updated", { own, text, filled, hasNews, entries: news.length, unread: header("UMF-Unread")?.split(" ").filter(Boolean) });
}

function connected(element) {
  return element?.isConnected ? element : element?.id ? document.getElementById(element.id) : null;
}

const isTyping = () => document.activeElement.matches("textarea, input[type=text]");

function isDrawerWanted(job, write) {
  if (write && drawer.querySelector(`[data-awaits="${write.key}"]`)) return true;
  // On a slow line people tap twice, and by the second reply they may be typing in the first.
  if (job.method === "GET" && drawer.open && job.drawerTurn !== drawerTurn && hasUnsentText(drawer)) return false;
  // If the drawer was closed while its change was on the way, the page takes the news and the drawer stays shut.
  if (!job.waited) return job.method === "GET" || !job.inDrawer || drawer.open;
  if (drawer.open) return Boolean(job.inDrawer) && job.drawerTurn === drawerTurn;
  return !isTyping() && Boolean(write?.roll || (!job.inherited && !job.inDrawer));
}

function leave(job, address) {
  // A refresh that was already in line must not send the page somewhere else.
  if (job.background && isBusy("leaving")) return;
  // The address was for a reader who has since moved on. A refresh finds out if this page itself has gone.
  if (address && job.waited && (job.inherited || (isTyping() && !job.form?.contains(document.activeElement)))) {
    return void emit("umf:behind");
  }
  if (job.form) emit("umf:form-saved");
  if (address && job.url?.endsWith("/refresh")) emit("umf:page-gone");
  setBusy("leaving", true);
  setTimeout(() => setBusy("leaving", false), TIME_TO_LEAVE);
  if (address) location.assign(address);
  else location.reload();
}

for (const name of ["pageshow", "hashchange"]) addEventListener(name, () => setBusy("leaving", false));

// Gives true if it has filled the drawer.
async function swap(job, target, text) {
  const fillsDrawer = target === drawer && !/^\s*<hx-partial/.test(text);
  // Within one drawer, morphing keeps the focus and the scroll position.
  const morphs = job.inDrawer && drawer.open && !drawer.querySelector("[data-awaits]");
  let style = target ? (job.ctx?.swap ?? "innerHTML") : "none";
  if (target === drawer) style = morphs ? "innerMorph" : "innerHTML";
  if (fillsDrawer) takeStatusOut();
  const { select, replace } = job.ctx ?? {};
  await htmx.swap({ sourceElement: document.body, target: target ?? document.body, swap: style, text, select });
  if (replace) replaceAddress(replace === "true" ? job.url : replace);
  if (fillsDrawer) openDrawer({ same: morphs && job.method !== "GET" });
  // The drawer's own address knows nothing of what a POST has put in one corner of it.
  else if (job.method !== "GET" && target !== drawer && drawer.contains(target)) target.toggleAttribute("data-still", true);
  return fillsDrawer;
}

// A spectator's tab keeps the mark that makes it one.
function replaceAddress(address) {
  const url = new URL(address, location.href);
  const mark = new URLSearchParams(location.search).get("as");
  if (mark) url.searchParams.set("as", mark);
  history.replaceState(null, "", url);
}

// Gives true if the write needn't be kept: its user has seen the refusal, and still has whatever they typed.
export function showRefused(job, write, { error, status }, unnoticed = false) {
  const { form, scope } = job;
  job.failed = true;
  const autosaves = form?.matches("[data-autosave]");
  if (autosaves || job.ctx?.sourceEvent?.type === "change") revertChoices(scope);
  let hasText = Boolean(form?.isConnected);
  // An upload's text is its file's name, and the file is still on the device.
  const typed = typeof write?.body === "string" && write.text;
  if (typed && form?.matches("[data-reset]")) {
    hasText &&= !unnoticed && !hasEdits(form);
    if (hasText) fillIn(form, write.body);
  }
  const isAtField = (autosaves || !job.waited) && (hasText || !typed) && showRefusal(form, error);
  const dealtWith = !unnoticed && (!typed || (hasText && !autosaves));
  const isHandled = job.onRefusal?.(status);
  if (!isAtField && !isHandled && (dealtWith || !write)) say(job.method === "GET" ? "Not available." : "Not done.", error.message);
  emit("umf:refused", { job, write, status, dealtWith });
  return dealtWith;
}

export function showFailure(job, reply) {
  job.failed = true;
  if (job.onFailure) return job.onFailure();
  if (job.background) return;
  const reason = reply ? "The server couldn't take it just now." : "The table is out of reach.";
  if (job.changes) say("No answer.", `${reason} This can't wait for a signal, so try again when you have one.`);
  else say("That didn't load.", reason);
}
