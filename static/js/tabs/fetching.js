// Fetches the tabs' pages: when one is tapped, ahead of that, and again when what it shows may have been hidden.
import { emit, on } from "../net/events.js";
import { loadFor } from "../net/on-demand.js";
import { enqueue } from "../net/outbox.js";
import { seen } from "../net/replies.js";
import { doubtViews, doubtedAddresses, forgetView, keepView, viewForTab, viewOf } from "./views.js";

const PATIENCE = 12_000;
const { body } = document;
const { campaign, seat } = body.dataset;
// How often what this seat knows has changed, and how many entries the page had seen at its last update.
let changes = 0;
let entriesSeen = seen.size;

// Gives null if the server is out of reach, and no view if what came isn't a page of this seat's.
export async function load(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) });
    if (response.status >= 500) return { isDown: true };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const isOurs = response.ok && page.body.dataset.seat === seat && page.body.dataset.under;
    const needsMore = [...page.head.querySelectorAll("script[src], link[rel=stylesheet]")].some((one) => !isLoaded(one));
    if (!isOurs || needsMore) return {};
    const view = viewOf(page, response.url);
    await Promise.all([loadFor(page), seen.has(view.data.cursor) || catchUp()]);
    return { page, view };
  } catch {
    return null;
  }
}

function isLoaded(asset) {
  const name = asset.matches("script") ? "src" : "href";
  return document.querySelector(`[${name}="${CSS.escape(asset.getAttribute(name))}"]`);
}

// Pause and whatever else lies outside a view must hear of every entry that the next view will count as shown.
function catchUp() {
  return new Promise((done) => {
    const refused = () => (done(), false);
    enqueue({ method: "GET", url: `${campaign}refresh`, background: true, onDone: done, onFailure: done, onRefusal: refused });
  });
}

// Table has the log and its Undo, so a phone fetches it while there is a signal.
function wantedAddresses() {
  const lacksTable = body.dataset.tab && !document.getElementById("log")?.offsetParent && !viewForTab("table");
  const table = lacksTable ? [document.querySelector(".five-tabs [data-show-tab=table]").pathname] : [];
  return [...new Set([...doubtedAddresses(), ...table])].filter((address) => pathOf(address) !== location.pathname);
}

const pathOf = (address) => new URL(address, location.href).pathname;

async function fetchAhead() {
  // This is no reason for data-busy, which would keep a reveal's card waiting.
  if (body.hasAttribute("data-fetching")) return;
  body.toggleAttribute("data-fetching", true);
  const before = changes;
  await Promise.all(
    wantedAddresses().map(async (address) => {
      const loaded = await load(address);
      // The reader may have opened the tab meanwhile.
      if (!loaded || loaded.isDown || changes !== before || !wantedAddresses().includes(address)) return;
      const { page, view } = loaded;
      if (view?.path !== pathOf(address)) return forgetView(pathOf(address));
      keepView(view);
      emit("umf:fetched", { page, path: view.path });
    }),
  );
  body.removeAttribute("data-fetching");
  if (changes !== before) fetchAhead();
}

if (body.dataset.under) {
  on("umf:connected", fetchAhead);
  on("umf:updated", ({ text, own }) => {
    // A reader's own tap hides nothing from them, and a tab that catches up hears again of what is known already.
    const hasNews = seen.size - entriesSeen > (own ? 1 : 0);
    entriesSeen = seen.size;
    // The cards are redrawn whenever what this seat knows has changed.
    if (!hasNews || !text.includes('hx-target="#reveals"')) return;
    changes++;
    doubtViews();
    fetchAhead();
  });
}
