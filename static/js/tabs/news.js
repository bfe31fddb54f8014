// Tells the server how far the reader has seen "New since you looked". A tab that was only fetched ahead says nothing.
import { on } from "../net/events.js";
import { request } from "../net/request.js";

const { campaign, seat } = document.body.dataset;
let told;

async function tell() {
  const newest = document.querySelector("[data-newest]")?.dataset.newest;
  if (!newest || newest === told || document.hidden) return;
  told = newest;
  const reply = await request({ url: `${campaign}looked`, body: `entry=${newest}`, seat });
  if (!reply) told = null;
}

for (const name of ["umf:connected", "umf:updated", "visibilitychange"]) on(name, tell);
