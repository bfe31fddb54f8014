// Sends an upload a piece at a time, beside the outbox. A piece that gets no answer is sent again.
import { setBusy } from "../net/busy.js";
import { request } from "../net/request.js";

const RETRY = 3000;
const MOST_FAULTS = 3;

const { seat } = document.body.dataset;
const [dropzone, buttons, sending, refusal] = ["", "-buttons", "-sending", "-refusal"].map((end) =>
  document.getElementById(`dropzone${end}`),
);
let current = null;

function show(upload) {
  current = upload;
  buttons.hidden = Boolean(upload);
  sending.hidden = !upload;
  refusal.hidden = true;
  setBusy("importing", Boolean(upload));
}

function tell(words, share) {
  sending.querySelector("p").textContent = words;
  if (share !== undefined) sending.querySelector("progress").value = share;
}

export function refuse(message) {
  show(null);
  refusal.textContent = message;
  refusal.hidden = false;
}

// Gives the reply, or nothing once the upload has been refused or cancelled.
async function post(upload, url, body) {
  for (let faults = 0; current === upload; ) {
    const reply = await request({ url, body, seat }, (upload.controller = new AbortController()));
    if (current !== upload) return;
    if (reply?.ok) return reply;
    if (reply && reply.status !== 503 && (reply.status < 500 || ++faults === MOST_FAULTS)) {
      return refuse(reply.error.message);
    }
    tell("The server is out of reach. It will carry on when it is back, if this page stays open.");
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

export async function send(blob, about) {
  if (current) return;
  const upload = {};
  show(upload);
  tell(`Sending ${about.filename}…`, 0);
  const key = document.getElementById("import-key")?.value ?? "";
  const opening = new URLSearchParams({ ...about, size: blob.size, create_key: key });
  const begun = await post(upload, dropzone.dataset.dropzone, opening);
  if (!begun) return;
  const { url, piece } = Object.assign(upload, JSON.parse(begun.text));
  for (let at = 0; at < blob.size; at += piece) {
    const bytes = await blob.slice(at, at + piece).arrayBuffer().catch(() => null);
    if (!bytes) return refuse("That can't be read, or changed while it was being sent. Choose it again.");
    if (!(await post(upload, `${url}/pieces/${at}`, new Blob([bytes], { type: "application/octet-stream" })))) return;
    const share = Math.min(1, (at + piece) / blob.size);
    tell(`Sending ${about.filename}, ${Math.floor(100 * share)}%.`, share);
  }
  current = null;
  location.assign(url);
}

sending.querySelector("button").addEventListener("click", () => {
  const { controller, url } = current ?? {};
  show(null);
  controller?.abort();
  if (url) request({ url: `${url}/drop`, seat });
});
// The browser may bring the page back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && show(null));
addEventListener("beforeunload", (event) => current && event.preventDefault());
