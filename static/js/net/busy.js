// data-busy is on the body from its first byte until the page has nothing left to do by itself.
const reasons = new Set(["starting"]);

export const isBusy = (reason) => reasons.has(reason);

export function setBusy(reason, busy) {
  if (busy) reasons.add(reason);
  else reasons.delete(reason);
  document.body.toggleAttribute("data-busy", reasons.size > 0);
}
