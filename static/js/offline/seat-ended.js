// What a device does once it has lost a seat: by signing out here or in another tab, or by somebody else's word.
import { saveAll } from "../forms/autosave.js";
import { isBusy } from "../net/busy.js";
import { emit, on } from "../net/events.js";
import { stopListening } from "../net/live.js";
import { stopOutbox } from "../net/outbox.js";
import { device } from "../net/storage.js";
import { hasEnded, writesOf } from "../net/writes.js";
import { button, element } from "../ui/element.js";
import { changes } from "./unsent-bar.js";

const { seat, campaign } = document.body.dataset;
let blanked = false;

// The mark stays, for pages that the Back button brings out of the browser's cache.
function clear(lost, { keepWrites = false } = {}) {
  for (const name of device.keys()) {
    const [owner, kind] = name.split("/");
    if (owner === lost && kind !== "ended" && !(keepWrites && kind === "write")) device.set(name, null);
  }
  device.set(`${lost}/ended`, true);
  emit("umf:seat-ended", { seat: lost });
}

function unsentNote(count) {
  const words = `${changes(count)} hadn't been saved. They stay out of sight, and are sent if this device gets its seat back.`;
  const discard = () => {
    clear(seat);
    note.remove();
  };
  const note = element("p", { class: "notice tone-lamp draft-note" }, words, button("Discard", discard, "btn btn-quiet"));
  return note;
}

function blank() {
  if (blanked) return;
  blanked = true;
  stopOutbox();
  stopListening();
  // The rules are open to anybody, and come back without the table's X-card.
  if ("public" in document.body.dataset) return location.reload();
  const count = writesOf(seat).length;
  const why = "This device was signed out, its seat was removed, or the campaign was deleted.";
  const main = element(
    "main",
    { id: "main", class: "page page-narrow" },
    element("div", { class: "hero" }, element("h1", {}, "No seat at this table"), element("p", { class: "lede" }, why)),
    count > 0 && unsentNote(count),
    element("p", {}, element("a", { class: "btn btn-primary", href: "/" }, "Back to your campaigns")),
  );
  document.title = "No seat at this table · UMF";
  document.body.replaceChildren(main);
}

on("umf:shut-out", ({ seat: lost }) => {
  if (lost === seat) saveAll();
  clear(lost, { keepWrites: true });
  // A GM who deletes the campaign is on the way to another page already.
  if (lost === seat && !isBusy("leaving")) blank();
});

on("umf:answered", ({ job }) => {
  if (!job.source?.matches("[data-signs-out]")) return;
  stopOutbox();
  stopListening();
  clear(seat);
});

function warnOfUnsent() {
  const warning = document.getElementById("unsent-warning");
  if (!warning) return;
  const count = writesOf(seat).length + device.keys().filter((name) => name.startsWith(`${seat}/draft/`)).length;
  warning.hidden = count === 0;
  warning.textContent = `This device holds ${changes(count)} that the table hasn't got. Signing out throws away all that is unsent.`;
}

if (campaign) {
  on("umf:updated", warnOfUnsent);
  on("umf:outbox", warnOfUnsent);
  addEventListener("storage", () => hasEnded(seat) && blank());
  addEventListener("pageshow", ({ persisted }) => persisted && hasEnded(seat) && blank());
  // Any other page has just come from the server, which would not have drawn it for a lost seat.
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") device.set(`${seat}/ended`, null);
  else if (hasEnded(seat)) blank();
}
