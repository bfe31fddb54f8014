// Puts a newer text in a box without taking the cursor from the words that it is at.
const CONTEXT = 24;

export function replaceText(field, text) {
  const { value: old, selectionStart, selectionEnd, selectionDirection, scrollTop } = field;
  if (field !== document.activeElement || selectionStart === null) return void (field.value = text);
  // The server may have trimmed the space that has just been typed.
  if (old.trim() === text.trim()) return;
  if (selectionEnd === old.length && text === text.trimEnd()) text += old.slice(old.trimEnd().length);
  field.value = text;
  field.setSelectionRange(placeIn(text, old, selectionStart), placeIn(text, old, selectionEnd), selectionDirection);
  field.scrollTop = scrollTop;
}

function placeIn(text, old, at) {
  const [before, after] = [old.slice(0, at), old.slice(at)];
  if (text.startsWith(before)) return at;
  if (after && text.endsWith(after)) return text.length - after.length;
  // It has changed on both sides, so look for the nearest copy of the words just before the cursor.
  for (let length = CONTEXT; length >= 3; length /= 2) {
    const words = before.slice(-length);
    const found = [text.lastIndexOf(words, at - words.length), text.indexOf(words, at - words.length)];
    const places = found.filter((start) => start >= 0).map((start) => start + words.length);
    if (places.length) return places.sort((one, other) => Math.abs(one - at) - Math.abs(other - at))[0];
  }
  return after ? Math.min(at, text.length) : text.length;
}
