// Sends files one at a time, with progress. They go beside the outbox, so that a long upload holds up no tap.
import { setBusy } from "../net/busy.js";
import { emit, on } from "../net/events.js";
import { newKey } from "../net/writes.js";
import { button, element } from "../ui/element.js";

const MAX_BYTES = 25 * 2 ** 20;
const TOO_LARGE = "That file is over 25 MB. Save a smaller copy, and send that.";
const UNREADABLE = "That can't be read. If it is a folder, open it and choose its files.";
// The server may take three minutes over a PDF, and as long over another table's before it.
const PATIENCE = { sending: 30_000, preparing: 400_000 };
const RETRY = 5000;
const MOST_FAULTS = 3;

const { seat } = document.body.dataset;
const list = element("ul", { id: "uploads", class: "uploads", "aria-label": "Uploads" });
const line = [];
let current = null;
let retryTimer;

// `done` is called with the server's reply once the file is in.
export function upload(url, file, done) {
  if (!list.isConnected) document.getElementById("status").prepend(list);
  const job = { url, file, done, key: newKey(), faults: 0, words: element("span", {}, "Waiting.") };
  job.bar = element("progress", { max: 1, value: 0, "aria-label": file.name });
  job.button = button("Cancel", () => drop(job), "btn btn-quiet");
  job.row = element("li", {}, element("p", {}, element("b", {}, file.name), " ", job.words), job.button, job.bar);
  list.append(job.row);
  if (file.size > MAX_BYTES) return refuse(job, TOO_LARGE);
  line.push(job);
  next();
}

function leaveLine(job) {
  if (line.includes(job)) line.splice(line.indexOf(job), 1);
}

function drop(job) {
  leaveLine(job);
  job.row.remove();
  if (job === current) job.request?.abort();
  else next();
}

// The message stays until it is dismissed, and the rest of the batch goes on.
function refuse(job, message) {
  leaveLine(job);
  job.bar.remove();
  job.row.className = "upload-refused";
  job.words.replaceWith(element("span", { role: "alert" }, `wasn’t added. ${message}`));
  job.button.textContent = "OK";
  job.button.hidden = false;
}

async function next() {
  if (current) return;
  clearTimeout(retryTimer);
  setBusy("uploading", line.length > 0);
  if (!line.length) return;
  const job = (current = line[0]);
  const isReadable = await job.file.slice(0, 1).arrayBuffer().catch(() => false);
  const reply = isReadable && line.includes(job) ? await send(job) : null;
  current = null;
  if (!line.includes(job)) return next();
  if (!isReadable) refuse(job, UNREADABLE);
  else if (reply?.status === 413 && !reply.isOurs) refuse(job, "That is more than the server takes at once.");
  else if (!reply?.isOurs || reply.status === 503 || (reply.status >= 500 && ++job.faults < MOST_FAULTS)) return wait(job);
  else if (reply.status >= 400) refuse(job, reply.body?.error?.message ?? "Reload the page and try again.");
  else finish(job, reply);
  next();
}

// The file may have arrived all the same. Its key makes a repeat count once.
function wait(job) {
  job.words.textContent = "Not sent yet. It will go when the table is in reach, if this page stays open.";
  job.bar.value = 0;
  job.button.hidden = false;
  setBusy("uploading", false);
  retryTimer = setTimeout(next, RETRY);
}

function finish(job, reply) {
  leaveLine(job);
  job.row.remove();
  job.done?.(reply.body);
  emit("umf:behind");
}

function send(job) {
  // Only XMLHttpRequest reports an upload's progress in every browser.
  const request = (job.request = new XMLHttpRequest());
  let timer;
  const allow = (time) => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), time);
  };
  request.open("POST", job.url);
  request.responseType = "json";
  const csrf = document.querySelector("meta[name=csrf-token]").content;
  const headers = { "HX-Request": "true", "UMF-Seat": seat, "X-CSRFToken": csrf, "Idempotency-Key": job.key };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => {
    allow(PATIENCE.sending);
    job.bar.value = loaded / total;
    job.words.textContent = `Sending, ${Math.floor(100 * job.bar.value)}%.`;
  };
  request.upload.onload = () => {
    allow(PATIENCE.preparing);
    job.bar.removeAttribute("value");
    job.words.textContent = "Preparing it.";
    // The server has it now, and would add it whatever was pressed.
    job.button.hidden = true;
  };
  const body = new FormData();
  body.append("file", job.file);
  allow(PATIENCE.sending);
  request.send(body);
  return new Promise((resolve) => {
    request.onloadend = () => {
      clearTimeout(timer);
      resolve({ status: request.status, body: request.response, isOurs: request.getResponseHeader("UMF-Reply") !== null });
    };
  });
}

on("umf:connected", next);
on("umf:seat-ended", ({ seat: ended }) => ended === seat && [...line].reverse().forEach(drop));
addEventListener("beforeunload", (event) => line.length && event.preventDefault());
