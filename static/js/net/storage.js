// Browsers can block or fill their storage, and nothing kept there is worth an error.
function store(name) {
  return {
    get(key) {
      try {
        return JSON.parse(window[name].getItem(`umf-${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        if (value === null) window[name].removeItem(`umf-${key}`);
        else window[name].setItem(`umf-${key}`, JSON.stringify(value));
      } catch {}
    },
  };
}

export const device = store("localStorage");
export const tab = store("sessionStorage");
