// Browsers can block or fill their storage, so `set` says whether it worked. What a seat keeps is named "SEAT/…".
const PREFIX = "umf-";

function store(name) {
  function attempt(use, otherwise) {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  }
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + key)), null),
    set: (key, value) =>
      attempt((storage) => {
        if (value === null) storage.removeItem(PREFIX + key);
        else storage.setItem(PREFIX + key, JSON.stringify(value));
        return true;
      }, false),
    keys: () => attempt(Object.keys, []).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [])),
  };
}

export const device = store("localStorage");
export const tab = store("sessionStorage");
