// Times, on the reader's own clock. The server knows no reader's zone, so it writes words that are true anywhere.
import { on } from "../net/events.js";

const DAY = 24 * 3600_000;
// The words are English, as the pages are. The reader's settings choose between 8 pm and 20:00.
const { hour12, timeZone: OWN_ZONE } = new Intl.DateTimeFormat([], { hour: "numeric" }).resolvedOptions();
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

function partsOf(when, options) {
  const parts = new Intl.DateTimeFormat("en-US", options).formatToParts(when);
  return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
}

function date(when, timeZone) {
  const { day: number, month, year } = partsOf(when, { dateStyle: "long", timeZone });
  return `${number} ${month}${Math.abs(when - Date.now()) > 300 * DAY ? ` ${year}` : ""}`;
}

const weekday = (when, timeZone) => partsOf(when, { weekday: "long", timeZone }).weekday;
const day = (when, timeZone) => `${weekday(when, timeZone)} ${date(when, timeZone)}`;

function hour(when, timeZone) {
  const parts = partsOf(when, { hour: "numeric", minute: "2-digit", hourCycle: hour12 ? "h12" : "h23", timeZone });
  if (!hour12) return `${parts.hour}:${parts.minute}`;
  return `${parts.hour}${parts.minute === "00" ? "" : `:${parts.minute}`}\u00a0${parts.dayPeriod.toLowerCase()}`;
}

function shortDay(when) {
  const parts = partsOf(when, { day: "numeric", month: "short" });
  return `${parts.day} ${parts.month}`;
}

// The GM's clock is worth showing only where it differs from the reader's.
function elsewhere(when, { zone, place }) {
  const otherDay = weekday(when, zone) === weekday(when) ? "" : `${weekday(when, zone)} `;
  return otherDay || hour(when, zone) !== hour(when) ? ` · ${otherDay}${hour(when, zone)} ${place}` : "";
}

function inLog(when) {
  const isToday = when.toDateString() === new Date().toDateString();
  const format = isToday ? { timeStyle: "short" } : { month: "short", day: "numeric" };
  // At the table nobody needs telling that it is evening.
  const parts = new Intl.DateTimeFormat([], format).formatToParts(when).filter(({ type }) => type !== "dayPeriod");
  return parts.map(({ value }) => value).join("").trim();
}

const midnight = (when) => new Date(when).setHours(0, 0, 0, 0);
const STYLES = {
  date: (when) => date(when),
  day: (when) => day(when),
  hour: (when) => `${hour(when)} your time`,
  "day-hour": (when) => `${day(when)}, ${hour(when)}`,
  stamp: (when) => `${shortDay(when)}, ${hour(when)}`,
  relative: (when) => relative.format(Math.round((midnight(when) - midnight(Date.now())) / DAY), "day"),
  elsewhere,
};

function rewrite(time) {
  try {
    const words = STYLES[time.dataset.shows](new Date(time.dateTime), time.dataset);
    if (time.textContent !== words) time.textContent = words;
  } catch (error) {
    // An old browser may not know a new zone, and then the server's words stand.
    if (!(error instanceof RangeError)) throw error;
  }
}

// A repeating date moves on by the clock, with no change for an open page to hear of.
const asked = new Set();

function askAgain(element) {
  const { lapses } = element.dataset;
  if (new Date(lapses) > Date.now() || asked.has(lapses)) return;
  asked.add(lapses);
  htmx.trigger(element, "lapsed");
}

function localTimes() {
  for (const time of document.querySelectorAll(":is(.log-entry, .session-menu) time:not([title], [data-shows])")) {
    const when = new Date(time.dateTime);
    time.textContent = inLog(when);
    time.title = when.toLocaleString();
  }
  document.querySelectorAll("time[data-shows]").forEach(rewrite);
  for (const option of document.querySelectorAll("option[data-own-zone][value='']")) {
    Object.assign(option, { value: OWN_ZONE, textContent: `This device’s: ${OWN_ZONE.replaceAll("_", " ")}` });
  }
}

for (const name of ["umf:updated", "visibilitychange"]) on(name, localTimes);
for (const name of ["umf:connected", "umf:switched", "visibilitychange"]) {
  on(name, () => document.querySelectorAll("[data-lapses]").forEach(askAgain));
}
localTimes();
