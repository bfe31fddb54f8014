// The text that each box's typing began from. The server gets it as `was`, to tell this edit from other people's.
const bases = new WeakMap();
// How a conflict in a box is to be settled, until the server has done so.
const settlements = new WeakMap();

export const keyOf = (name) => name.replaceAll(".", ":");
export const baseOf = (field) => bases.get(field) ?? field.defaultValue;
export const setBase = (field, text) => bases.set(field, text);
export const settlementOf = (field) => settlements.get(field);
export const settle = (field, how) => settlements.set(field, how);

export function forgetBase(field) {
  bases.delete(field);
  settlements.delete(field);
}

// The box stays as it is, and its default becomes what the server holds.
export function noteStored(field, text) {
  bases.set(field, baseOf(field));
  field.defaultValue = text;
}

export function noteSaved(field, text) {
  // If somebody else's text has been noted, the server may hold that still, and would have nothing to redraw.
  if (baseOf(field) === field.defaultValue) field.defaultValue = text;
  forgetBase(field);
  bases.set(field, text);
}

// A later save's body, now that the server has the `saved` one before it.
export function rebased(body, saved) {
  const fields = new URLSearchParams(body);
  for (const [name, value] of new URLSearchParams(saved)) {
    if (fields.has(`was.${keyOf(name)}`)) fields.set(`was.${keyOf(name)}`, value);
    fields.delete(`keep.${keyOf(name)}`);
  }
  return String(fields);
}
