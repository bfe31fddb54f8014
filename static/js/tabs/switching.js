// A player's tabs change the page in place: one that has been opened comes back at once, and then catches up.
// The drawer, the toast, Pause, the outbox and the stream belong to no tab, and carry on.
import { saveAll } from "../forms/autosave.js";
import { sendFinished } from "../forms/drafts.js";
import { hasEdits } from "../forms/fields.js";
import { isBusy, setBusy } from "../net/busy.js";
import { emit, on } from "../net/events.js";
import { isReady, loadFor } from "../net/on-demand.js";
import { seen } from "../net/replies.js";
import { closeDrawer } from "../ui/drawer.js";
import { say } from "../ui/notice.js";
import { rememberPlace, returnToPlace } from "../ui/place.js";
import { load } from "./fetching.js";
import { forgetView, keepView, putIn, storeViews, viewAt, viewForTab, viewOf } from "./views.js";

const { body } = document;
// Back changes the address before this script hears of it.
let address = location.href;
// The tab whose page is on its way. A later tap takes its place.
let awaited = null;

function leave() {
  saveAll();
  sendFinished(document);
  closeDrawer();
  rememberPlace();
  const view = viewOf(document, address);
  emit("umf:switching", { path: view.path });
  keepView(view);
}

function enter(view, pane, isFresh) {
  address = location.href;
  putIn(view);
  returnToPlace(pane);
  emit("umf:switched");
  emit("umf:updated", { own: false, text: "" });
  if (!isFresh || view.data.cursor !== [...seen].at(-1)) emit("umf:behind");
}

function go(view, pane, isFresh = false) {
  const byKeyboard = document.activeElement.matches(".five-tabs :focus-visible");
  leave();
  history.scrollRestoration = "manual";
  history.replaceState({ pane: body.dataset.tab }, "");
  history.pushState({ pane }, "", view.address);
  enter(view, pane, isFresh);
  if (byKeyboard) document.querySelector(".five-tabs [aria-current=page]").focus({ preventScroll: true });
}

async function fetchAndGo(link, pane) {
  waitFor(link);
  const loaded = await load(link.href);
  if (awaited !== link) return;
  if (loaded?.view) go(loaded.view, pane, true);
  // Only the service worker's copy is a reason to leave a page that works.
  else if (loaded || (await window.caches?.match(link.pathname))) location.assign(link.href);
  else say("That didn't load.", "The table is out of reach.");
  waitFor(null);
}

// A view that an earlier page stored may need scripts that this one hasn't run. The browser has them in its cache.
async function prepareAndGo(link, view, pane) {
  waitFor(link);
  await loadFor(view.main);
  if (awaited !== link) return;
  go(view, pane);
  waitFor(null);
}

function waitFor(link) {
  awaited?.removeAttribute("aria-busy");
  awaited = link;
  awaited?.setAttribute("aria-busy", true);
  setBusy("switching", Boolean(link));
}

function tapped(event) {
  const link = event.target.closest(".five-tabs a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  waitFor(null);
  // ui/place.js has shown a pane of this page. The browser asks before typing that only a button saves is left.
  if (event.defaultPrevented || [...document.querySelectorAll("[data-ask-to-leave]")].some(hasEdits)) return;
  event.preventDefault();
  const pane = link.dataset.showTab;
  if (link.pathname === location.pathname) return scrollTo(0, 0);
  const name = pane === "story" ? "play" : pane;
  // From within a tab, its own link leads to its first page.
  const isWithin = document.querySelector(`[data-kept-as=${name}]`);
  const view = isWithin ? viewAt(link.pathname) : viewForTab(name);
  if (!view || view.path === location.pathname) fetchAndGo(link, pane);
  else if (isReady(view.main)) go(view, pane);
  else prepareAndGo(link, view, pane);
}

function travelled({ state }) {
  waitFor(null);
  if (location.pathname === new URL(address).pathname) {
    if (!state?.pane) return;
    rememberPlace();
    return returnToPlace(state.pane);
  }
  const view = viewAt(location.pathname);
  if (!view) return location.reload();
  leave();
  enter(view, state?.pane, false);
}

if (body.dataset.under) {
  document.addEventListener("click", tapped);
  addEventListener("popstate", travelled);
  on("umf:updated", () => location.pathname === new URL(address).pathname && (address = location.href));
  addEventListener("pagehide", () => {
    // When the server sends the reader elsewhere, what this view shows may be gone.
    if (isBusy("leaving")) forgetView(new URL(address).pathname);
    else if (document.querySelector(".topbar")) keepView(viewOf(document, address));
    storeViews();
  });
}
