// The modules talk through events on the document, which docs/dev/protocol.md lists.
export const emit = (name, detail = {}) => document.dispatchEvent(new CustomEvent(name, { detail, cancelable: true }));

export const on = (name, listener) => document.addEventListener(name, (event) => listener(event.detail, event));
