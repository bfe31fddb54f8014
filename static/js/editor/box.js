// What the editor's parts share: its box, writing into that, and asking the server.
import { request } from "../net/request.js";

export const boxOf = (inside) => inside.closest?.(".editor")?.querySelector("textarea") ?? null;
// Where the scripts keep their own elements.
export const ownOf = (box) => box.closest(".editor").querySelector(".editor-own");
export const addressOf = (path) => `${document.body.dataset.campaign}${path}`;
export const ask = (path, more = {}) => request({ method: "GET", url: addressOf(path), seat: document.body.dataset.seat, ...more });

// It is typed, as far as the browser knows, so that undo, drafts and saving all hear of it.
export function write(box, start, end, text, selection = [start + text.length]) {
  box.focus();
  box.setSelectionRange(start, end);
  // A box behind a dialog can't take the focus.
  if (document.activeElement !== box || !document.execCommand(text ? "insertText" : "delete", false, text)) {
    box.setRangeText(text, start, end);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.setSelectionRange(selection[0], selection.at(-1));
}

htmx.registerExtension("umf-editor", {
  htmx_before_morph_node: (old) => !old.matches?.(".editor-own"),
});
