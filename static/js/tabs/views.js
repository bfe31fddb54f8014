// A view is a page's top bar and main part, with the cursor that they were drawn at.
// Views that are out of sight stay in memory with their typing, and each tab's is stored for the next page that loads.
import { on } from "../net/events.js";
import { seen } from "../net/replies.js";
import { tab } from "../net/storage.js";
import { hasEnded } from "../net/writes.js";

const { body } = document;
const { seat } = body.dataset;
// The body's attributes that belong to one page.
const OWN = ["cursor", "tab", "keep", "public", "under"];
// Markup from before an upgrade may not suit today's scripts.
const RELEASE = document.querySelector("script[src*='js/app.']").src;
const CAMPAIGN_TABS = ["play", "table", "case"];
const TABS = [...CAMPAIGN_TABS, "rules"];
// By path.
const views = new Map();
// The path of the view that each tab returns to.
const homes = new Map();

const storageKey = (name) => `${seat}/tab/${name}`;
// The tabs whose views may show something that has since been hidden. Nobody was listening between two pages.
const left = tab.get(storageKey("left"));
const doubted = new Set(left && left.cursor === body.dataset.cursor ? left.doubted : CAMPAIGN_TABS);
const tabOf = ({ main }) => main.querySelector("[data-kept-as]")?.dataset.keptAs;

export function viewOf(page, address) {
  const { pathname, search } = new URL(address, location.href);
  return {
    path: pathname,
    address: pathname + search,
    title: page.title,
    game: page.documentElement.dataset.game,
    palette: page.documentElement.dataset.palette,
    data: Object.fromEntries(OWN.map((name) => [name, page.body.dataset[name]])),
    bar: page.querySelector(".topbar"),
    main: page.getElementById("main"),
  };
}

export function forgetView(path) {
  views.delete(path);
  for (const name of TABS) {
    if (homes.get(name) === path) homes.delete(name);
    if (tab.get(storageKey(name))?.path === path) tab.set(storageKey(name), null);
  }
}

export function keepView(view) {
  const name = tabOf(view);
  // A sheet that has been retired or given away is no longer what Play returns to.
  if (name) homes.set(name, view.path);
  else forgetView(view.path);
  views.set(view.path, view);
  doubted.delete(name);
}

// No view that is out of sight is shown again until it has been fetched anew.
export function doubtViews() {
  for (const name of CAMPAIGN_TABS) doubted.add(name);
  const returnedTo = [...homes.values()];
  for (const [path, { data }] of views) if (!returnedTo.includes(path) && data.public === undefined) views.delete(path);
}

export function doubtedAddresses() {
  return [...doubted].flatMap((name) => (views.get(homes.get(name)) ?? tab.get(storageKey(name)))?.address ?? []);
}

export function putIn(view) {
  document.querySelector(".topbar").replaceWith(view.bar);
  document.getElementById("main").replaceWith(view.main);
  // A reveal may have been covering it when it was left.
  view.main.inert = false;
  document.title = view.title;
  document.documentElement.dataset.game = view.game;
  document.documentElement.dataset.palette = view.palette;
  for (const name of OWN) {
    if (view.data[name] === undefined) delete body.dataset[name];
    else body.dataset[name] = view.data[name];
  }
  for (const part of [view.bar, view.main]) htmx.process(part);
}

function stored(name, isWanted = () => true) {
  const copy = tab.get(storageKey(name));
  if (copy?.release !== RELEASE || !isWanted(copy)) return null;
  const [bar, main] = Object.assign(document.createElement("template"), { innerHTML: copy.html }).content.children;
  return { ...copy, bar, main };
}

const trusted = (view) => (view && !doubted.has(tabOf(view)) ? view : null);

export const viewForTab = (name) => trusted(views.get(homes.get(name)) ?? stored(name));
export const viewAt = (path) => trusted(views.get(path) ?? TABS.map((name) => stored(name, (copy) => copy.path === path)).find(Boolean));

// Drafts and unsent saves put themselves back. Other typing is not in the markup.
function markup(part) {
  const TYPED = ":is([data-autosave], form:not([hx-post])) :is(textarea, [type=text], [type=search])";
  const [copy, typed] = [part.cloneNode(true), part.querySelectorAll(TYPED)];
  copy.querySelectorAll(TYPED).forEach((field, index) => (field.defaultValue = typed[index].value));
  for (const passing of copy.querySelectorAll(".draft-note, [data-refusal], [data-comparison]")) passing.remove();
  for (const waiting of copy.querySelectorAll("button[data-pending]")) waiting.removeAttribute("data-pending");
  // The content security policy refuses a style in markup.
  for (const styled of copy.querySelectorAll("[style]")) styled.removeAttribute("style");
  return copy.outerHTML;
}

export function storeViews() {
  // What a GM sees as a player must not be left for that player's own pages, which may be on this device.
  if (hasEnded(seat) || document.getElementById("previewing")) return;
  for (const [name, path] of homes) {
    const { bar, main, ...rest } = views.get(path);
    tab.set(storageKey(name), { ...rest, release: RELEASE, html: markup(bar) + markup(main) });
  }
  tab.set(storageKey("left"), { cursor: [...seen].at(-1), doubted: [...doubted] });
}

on("umf:seat-ended", ({ seat: lost }) => {
  for (const name of [...TABS, "left"]) tab.set(`${lost}/tab/${name}`, null);
  if (lost === seat) for (const map of [views, homes]) map.clear();
});
