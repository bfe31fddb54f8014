// Notices the requests that open a tray or roll dice, and brings up waiting-roll.js if they don't get through.
import { on } from "../net/events.js";
import { trouble } from "../net/outbox.js";
import { request } from "../net/request.js";
import { findWrite } from "../net/writes.js";
import { drawer, drawerTurn } from "../ui/drawer.js";
import { facesOf, labelOf, offerRoll, showWaitingRoll } from "./waiting-roll.js";

// A request may hang for much longer than a table will wait for a roll.
const SLOW = 3000;
const SOON = 1500;
const { seat } = document.body.dataset;
// The trays that have rolled. Whatever they send afterwards changes that roll.
const thrown = new Set();
// The dice and bonus of each roll on this sheet, fetched while there is a signal.
let summaries = {};
let stale = false;
let timer;
let changes = 0;
let holds = holdsNow();

function holdsNow() {
  return document.querySelector("[data-rolls] .holds")?.textContent;
}

async function fetchSummaries() {
  const url = document.querySelector("[data-rolls]")?.dataset.rolls;
  const asked = changes;
  clearTimeout(timer);
  const reply = url && (await request({ method: "GET", url, seat }));
  if (reply?.ok && asked === changes) [summaries, stale] = [JSON.parse(reply.text), false];
}

function fetchAfter(reply) {
  // HP and XP change all evening. If a move reads them, the stats are redrawn too.
  const onlyVitals = reply.includes('hx-target="#vitals"') && !reply.includes('hx-target="#stats"');
  if (onlyVitals && holdsNow() === holds) return;
  [stale, holds] = [true, holdsNow()];
  changes++;
  clearTimeout(timer);
  timer = setTimeout(fetchSummaries, SOON);
}

function fromSheet(address, fields) {
  const url = new URL(address, location.href).pathname;
  const name = ["move", "stat"].find((one) => fields.has(one));
  const isOurs = `${url}s` === document.querySelector("[data-rolls]")?.dataset.rolls && !fields.has("entry");
  const named = summaries[`${name}=${fields.get(name)}`];
  // A move that is asked for with one of its stats has that stat's bonus, which is known only for the stat's own move.
  const summary = fields.has("stat") ? summaries[`stat=${fields.get("stat")}`] : named;
  return isOurs && summary && summary.name === named?.name && { url, fields: String(fields), summary: { ...summary, stale }, withdraws: [] };
}

// Calls `show` once: when the job fails or is slow, unless it has been answered or the drawer has moved on.
function ifUnanswered(job, show) {
  let turn = drawerTurn;
  const attempt = () => {
    if (job.answered || turn !== drawerTurn) return;
    turn = null;
    show();
  };
  setTimeout(() => job.failed || attempt(), trouble ? 0 : SLOW);
  return attempt;
}

function watchOpening(job) {
  const roll = fromSheet(job.url, new URL(job.url).searchParams);
  if (!roll) return;
  job.onFailure = ifUnanswered(job, () => {
    offerRoll(roll);
    // The real tray may still come, and is welcome until this one has been used or closed.
    const turn = drawerTurn;
    job.needed = () => turn === drawerTurn;
  });
}

function watchRolling(job, roll) {
  Object.assign(job.write, { roll, label: labelOf(roll), text: "" });
  job.onWaiting = ifUnanswered(job, () => {
    const write = findWrite({ seat, key: job.key });
    if (!write || write.refusal) return;
    job.waited = true;
    showWaitingRoll(write);
  });
}

function watchTray(job, fields) {
  const { form, url, body, submitter } = job;
  const tray = fields.get("tray");
  if (fields.get("entry") || thrown.has(tray)) return;
  const summary = { ...JSON.parse(form.dataset.roll), stale: form.hasAttribute("data-pending") };
  const roll = { url, fields: body, summary, withdraws: [] };
  if (fields.has("go") || facesOf(roll).every(Boolean)) {
    if (fields.has("go")) thrown.add(tray);
    return watchRolling(job, roll);
  }
  // Until the dice fall a change only asks for the tray again, and the roll will carry it in any case.
  Object.assign(job, { stored: false, write: null, changes: false });
  if (!job.ctx.sourceEvent.target.matches(".face input")) form.toggleAttribute("data-pending", true);
  job.onFailure = () => submitter?.name === "own_dice" && drawer.contains(form) && offerRoll(roll);
}

on("umf:job", ({ job }) => {
  if (job.method === "GET") return watchOpening(job);
  if (!job.write || typeof job.body !== "string") return;
  const fields = new URLSearchParams(job.body);
  if (job.form?.matches("[data-roll]")) return watchTray(job, fields);
  // A roll made straight from the sheet has its request's key for a tray.
  fields.set("tray", job.key);
  const roll = fields.has("at_once") && fromSheet(job.url, fields);
  if (roll) watchRolling(job, roll);
});
on("umf:updated", ({ text }) => text.includes("data-rolls") && fetchAfter(text));
on("umf:connected", () => (stale || !Object.keys(summaries).length) && fetchSummaries());
on("umf:switched", fetchSummaries);
