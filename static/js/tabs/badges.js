// Table counts the entries that this device hasn't shown, and Case the finds. The server says what the seat may see.
import { on } from "../net/events.js";
import { request } from "../net/request.js";
import { device } from "../net/storage.js";
import { hasEnded } from "../net/writes.js";
import { element } from "../ui/element.js";

// A burst of changes asks once.
const PAUSE = 400;
const MOST = 9;
const { body } = document;
const { campaign, seat } = body.dataset;
const [READ, FOUND] = [`${seat}/read`, `${seat}/found`];
let news = { unread: [], finds: null };
let timer;
let asking = 0;
let hasAnswer = false;

const isShown = (selector) => !document.hidden && document.querySelector(selector)?.offsetParent;

function drawBadge(name, count) {
  const badge = document.querySelector(`.five-tabs [data-show-tab=${name}] .badge`);
  if (!badge) return;
  badge.hidden = count === 0;
  const forReaders = (words) => element("span", { class: "visually-hidden" }, words);
  badge.replaceChildren(...(count ? [forReaders(", "), count > MOST ? `${MOST}+` : String(count), forReaders(" new")] : []));
}

function draw() {
  if (hasEnded(seat)) return;
  if (isShown("#log") || !device.get(READ)) {
    device.set(READ, body.dataset.cursor);
    news.unread = [];
  }
  if (isShown(".case-page") && news.finds) device.set(FOUND, news.finds);
  const found = device.get(FOUND) ?? [];
  drawBadge("table", news.unread.length);
  drawBadge("case", (news.finds ?? []).filter((id) => !found.includes(id)).length);
}

async function ask() {
  const read = device.get(READ) ?? body.dataset.cursor;
  asking++;
  const reply = await request({ method: "GET", url: `${campaign}badges?read=${read}`, seat });
  asking--;
  // With no answer to build on, the next change asks again.
  hasAnswer = Boolean(reply?.ok);
  if (!hasAnswer) return;
  news = JSON.parse(reply.text);
  // The log was read while the answer was on its way.
  if (read !== (device.get(READ) ?? read)) news.unread = [];
  draw();
}

function askSoon() {
  timer ??= setTimeout(() => {
    timer = null;
    ask();
  }, PAUSE);
}

if (body.dataset.under) {
  draw();
  on("umf:connected", askSoon);
  // The log may have come into view.
  for (const name of ["visibilitychange", "click"]) on(name, draw);
  on("umf:switched", () => isShown(".case-page") && ask());
  on("umf:updated", ({ own, entries, hasNews, unread }) => {
    if (hasNews && unread) news.unread = [...new Set([...news.unread, ...unread])];
    draw();
    // An update that lists what it leaves unread has changed nothing else.
    if (unread && hasAnswer && !asking) return;
    // A reader's own tap changes no count, unless it is a find, or other people's entries came with it.
    if (hasNews && (!own || entries > 1 || isShown(".case-page"))) askSoon();
  });
}
