// The writes that the server hasn't acknowledged. Each has a storage key of its own, so tabs can't overwrite each other.
// docs/dev/protocol.md lists their fields.
import { device } from "./storage.js";

const OUTCOMES_KEPT = 200;
const NOT_KEPT = "This couldn't be kept on the device. If its page has closed, see whether it arrived, or do it again.";
// Uploads, and whatever didn't fit. They last only as long as this page.
const inMemory = new Map();

const nameOf = ({ seat, key }) => `${seat}/write/${key}`;

// crypto.randomUUID is missing over plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const hasEnded = (seat) => device.get(`${seat}/ended`) !== null;

export const livesInMemory = () => [...inMemory.values()].some((write) => !write.refusal);

// Oldest first, for every seat on this device.
export function allWrites() {
  const names = device.keys().filter((name) => name.split("/")[1] === "write");
  const stored = names.map(device.get).filter((write) => write && !inMemory.has(write.key));
  return [...stored, ...inMemory.values()].sort((one, other) => one.order - other.order || (one.key < other.key ? -1 : 1));
}

export const findWrite = (write) => inMemory.get(write.key) ?? device.get(nameOf(write));

// A save that a later one of the same form follows is part of that one, as far as a person is concerned.
export function writesOf(seat) {
  const writes = allWrites().filter((write) => write.seat === seat);
  return writes.filter(({ key }) => !writes.some((later) => later.follows === key));
}

// The clock may be put back.
export const nextOrder = () => Math.max(Date.now(), (allWrites().at(-1)?.order ?? 0) + 1);

export function storeWrite(write) {
  if (!(write.body instanceof FormData) && device.set(nameOf(write), write)) return void inMemory.delete(write.key);
  inMemory.set(write.key, write);
  // The next page can then at least say what may be missing.
  device.set(nameOf(write), { ...write, body: null, text: write.text?.slice(0, 500), refusal: { message: NOT_KEPT } });
}

// Other tabs see only that a write has gone, so any outcome but a plain success is noted for them.
export function removeWrite(write, outcome) {
  const name = `${write.seat}/outcomes`;
  const noted = [...(device.get(name) ?? []), { key: write.key, ...outcome }];
  if (Object.values(outcome).some(Boolean)) device.set(name, noted.slice(-OUTCOMES_KEPT));
  inMemory.delete(write.key);
  device.set(nameOf(write), null);
}

export const outcomeOf = ({ seat, key }) => device.get(`${seat}/outcomes`)?.findLast((one) => one.key === key) ?? {};

export function withField(body, name, value) {
  const fields = new URLSearchParams(body);
  fields.set(name, value);
  return String(fields);
}

// The last release kept a seat's failed writes in one list, and its receipts for a day.
export function adoptOldWrites(seat) {
  for (const { url, key, at, body } of device.get(`unsent-${seat}`) ?? []) {
    const refusal = { message: "This was waiting when the server was upgraded. See whether it arrived." };
    const text = new URLSearchParams(body).get("text") ?? "";
    storeWrite({ seat, key, url, body, text, refusal, order: at, label: "An earlier change" });
  }
  device.set(`unsent-${seat}`, null);
}
