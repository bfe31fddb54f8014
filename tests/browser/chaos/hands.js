// A person's hands and eyes. Each call finds a control and uses it in one turn, so the ledger knows what was done.
// `parts` is PARTS in handles.py.
function giveHands(parts) {
  const drawer = () => document.getElementById("drawer");
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();
  const pick = (list, chance) => list[Math.floor(chance * list.length)];
  let drawerAddress = null;

  // On a phone, a control may be on another tab of the sheet.
  function tabFor(control) {
    const pane = control.closest("[data-pane]");
    const tab = pane && document.querySelector(`[data-show-tab="${pane.dataset.pane.split(" ")[0]}"]`);
    return tab?.checkVisibility() && !pane.checkVisibility() && !control.closest(parts.wideOnly) ? tab : null;
  }

  function usable([selector, words = ""]) {
    const found = [...(drawer().open ? drawer() : document).querySelectorAll(selector)];
    return found.filter((one) => !one.matches(":disabled") && one.textContent.includes(words) && (one.checkVisibility() || tabFor(one)));
  }

  function reach(control) {
    tabFor(control)?.click();
    control.focus();
    return control;
  }

  function about(control) {
    const values = { ...(control.form && Object.fromEntries(new FormData(control.form))), ...JSON.parse(control.getAttribute("hx-vals")) };
    const marks = [...(control.closest("[data-comparison]")?.querySelectorAll("mark") ?? [])];
    return { ...values, address: control.getAttribute("hx-post"), marked: marks.map((mark) => mark.textContent).join(" ") };
  }

  function describe(node) {
    if (node.nodeType === Node.TEXT_NODE) return squeeze(node.data) || [];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(parts.unlike)) return [];
    if (node.matches("input, textarea, select")) return `${node.name}=${JSON.stringify(node.value)}${node.checked ? " checked" : ""}`;
    const marks = ["hx-vals", "hx-get", "disabled", "hidden", "data-pending"].filter((name) => node.hasAttribute(name));
    return [...marks.map((name) => `${name}=${node.getAttribute(name)}`), ...[...node.childNodes].flatMap(describe)];
  }

  window.hands = {
    offers: (controls) => Object.keys(controls).filter((name) => usable(controls[name]).length),

    all: (control) => usable(control).map(about),

    press({ control, chance }) {
      const button = pick(usable(control), chance);
      if (!button) return null;
      const values = about(reach(button));
      button.click();
      return values;
    },

    // After some word, at the end, or wherever the page has left the cursor.
    type({ control, chance, text, where, submits }) {
      const [box] = usable(control);
      if (!box || box.value.length > (box.maxLength > 0 ? box.maxLength / 2 : Infinity)) return null;
      const carriesOn = box === document.activeElement && where === "cursor";
      const ends = [...box.value.matchAll(/\S+/g)].map((word) => word.index + word[0].length);
      const at = (where === "inside" && pick(ends, chance)) || box.value.length;
      reach(box);
      if (submits) box.select();
      else if (!carriesOn) box.setSelectionRange(at, at);
      if (box !== document.activeElement) return null;
      document.execCommand("insertText", false, text);
      const values = about(box);
      if (submits) box.form.requestSubmit();
      return values;
    },

    erase({ control, chance }) {
      const [box] = usable(control);
      const word = box && pick([...box.value.matchAll(/ (w\d+x)/g)], chance);
      if (!word || reach(box) !== document.activeElement) return null;
      box.setSelectionRange(word.index, word.index + word[0].length);
      document.execCommand("delete");
      return word[1];
    },

    see: () => ({
      page: parts.page.flatMap((part) => describe(document.querySelector(part))),
      log: [...document.querySelectorAll(parts.rows)].map((row) => [row.id, row.className, ...describe(row)].join(" ")),
      drawer: drawer().open ? describe(drawer()) : [],
      // A drawer that the page drew by itself has no address.
      address: drawer().open && !drawer().querySelector(parts.drawnByPage) ? drawerAddress : null,
    }),

    open(address) {
      const button = document.body.appendChild(document.createElement("button"));
      button.setAttribute("hx-get", address);
      htmx.process(button);
      button.click();
    },
  };

  document.addEventListener("umf:filled", ({ detail: { job, url } }) => (drawerAddress = (url ?? job.url).replace(location.origin, "")));
  // Typing whose subject has gone is handed back in the drawer.
  addEventListener("DOMContentLoaded", () => {
    const report = () => drawer().querySelectorAll(parts.handedBack).forEach((box) => window.handedBack?.(box.value));
    if (drawer()) new MutationObserver(report).observe(drawer(), { childList: true });
  });
}
