// A number on the sheet shows the taps that are still on their way to the server.
import { on } from "../net/events.js";
import { writesOf } from "../net/writes.js";

const { seat } = document.body.dataset;

const within = (value, number) => Math.max(0, Math.min(value, Number(number.dataset.most ?? Infinity)));

function waitingFor(number) {
  return writesOf(seat).filter(({ adds, refusal }) => adds?.to === number.dataset.tally && !refusal);
}

function valueOf(number, writes) {
  const stored = Number(number.dataset.value);
  // A tap whose reply was lost is in the server's number already.
  const hasArrived = ({ sent, adds }, place) => place === 0 && sent && adds.gives === stored;
  const missing = writes.filter((write, place) => !hasArrived(write, place));
  return missing.reduce((value, { adds }) => within(value + adds.amount, number), stored);
}

export function drawTallies() {
  for (const number of document.querySelectorAll("[data-tally]")) {
    const writes = waitingFor(number);
    if (!writes.length && !number.hasAttribute("data-pending")) continue;
    const value = valueOf(number, writes);
    number.textContent = value;
    number.toggleAttribute("data-pending", writes.length > 0);
    const vital = number.closest(".vital");
    vital?.querySelectorAll(".pips i").forEach((one, place) => one.classList.toggle("lit", place < value));
    vital?.querySelector(".pips-bar")?.setAttribute("value", value);
  }
}

on("umf:job", ({ job: { source, write } }) => {
  const { addsTo } = source.dataset;
  const number = addsTo && document.querySelector(`[data-tally="${addsTo}"]`);
  if (!write || !number) return;
  const amount = Number(source.dataset.amount);
  write.adds = { to: addsTo, amount, gives: within(valueOf(number, waitingFor(number)) + amount, number) };
});
on("umf:outbox", drawTallies);
on("umf:updated", drawTallies);
