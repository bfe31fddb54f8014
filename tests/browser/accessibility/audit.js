// What axe doesn't measure. Each check returns a line for every fault in the open dialog, or else in the page.
window.audit = (() => {
  const CONTROLS = "a[href], button, summary, input:not([type=hidden]), select, textarea";
  const STATES = ":is(a, button)[aria-current]:not([aria-current=false]), [aria-pressed=true]";
  const scope = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const box = (element) => element.getBoundingClientRect();
  const style = getComputedStyle;
  const kind = (element) => [element.localName, ...element.classList].join(".");
  const name = (element) => `${kind(element.parentElement)} > ${kind(element)}`;
  const told = (element, words) => `${name(element)} ${words} “${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}”`;
  const all = (selector) => [...scope().querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const forReaders = (element) => element && (style(element).clipPath === "inset(50%)" || forReaders(element.parentElement));
  const controls = () => all(CONTROLS).filter((one) => !one.matches(":disabled") && !forReaders(one));
  const oneOfEach = (elements) => [...new Map(elements.map((one) => [name(one), one]).reverse()).values()];

  function pressable(control) {
    const after = style(control, "::after");
    if (after.position === "absolute" && after.inset === "0px") return control.offsetParent;
    return control.closest("label") ?? control;
  }

  // A link in running text is as tall as its line, as WCAG allows.
  function inSentence(control) {
    if (control.localName !== "a" || control instanceof SVGElement || style(control).display !== "inline") return false;
    let block = control;
    while (style(block).display === "inline") block = block.parentElement;
    return !!control.closest(".prose") || block.innerText.trim() !== control.innerText.trim();
  }

  // A board is panned and zoomed by its reader, and its List has the same controls at full size.
  // Each of its controls must still come into view with the focus.
  const onBoard = (one) => one.closest(".board-view");

  function targets() {
    const least = (one) => (one.closest(".desk, .journal, .city, .menu-list") && innerWidth >= 720 && matchMedia("(pointer: fine)").matches ? 30 : 44);
    const small = (one) => Math.min(box(pressable(one)).width, box(pressable(one)).height) < least(one) - 0.5;
    const size = (one) => `is ${Math.round(box(pressable(one)).width)} by ${Math.round(box(pressable(one)).height)}`;
    return oneOfEach(controls().filter((one) => small(one) && !inSentence(one) && !onBoard(one))).map((one) => told(one, size(one)));
  }

  function fit() {
    const frame = scope() === document.body ? document.documentElement : scope();
    const scrolled = (one) => one !== scope() && (style(one).overflowX !== "visible" || scrolled(one.parentElement));
    const outside = (one) => box(one).width && (box(one).right > box(frame).right + 1 || box(one).left < box(frame).left - 1);
    const cut = (one) => ["hidden", "clip"].includes(style(one).overflowX) && one.scrollWidth > one.clientWidth + 1;
    const hasWords = (one) => [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\p{L}{4}/u.test(node.data));
    const ems = (one, side) => box(one)[side] / parseFloat(style(one).fontSize);
    const squeezed = (one) => hasWords(one) && ems(one, "width") < 2.5 && ems(one, "height") > 6 && style(one).writingMode === "horizontal-tb";
    const elements = all(":not(svg *, input, select)");
    return [
      ...(frame.scrollWidth > frame.clientWidth ? [`scrolls sideways by ${frame.scrollWidth - frame.clientWidth}`] : []),
      ...elements.filter((one) => outside(one) && !scrolled(one.parentElement) && !forReaders(one)).slice(0, 1).map((one) => told(one, "is off the screen")),
      ...oneOfEach(elements.filter((one) => cut(one) && !forReaders(one) && !one.matches(".board-view"))).map((one) => told(one, "is cut short")),
      ...oneOfEach(elements.filter((one) => squeezed(one) && !forReaders(one))).map((one) => told(one, "is squeezed into a column of letters")),
    ];
  }

  // An iPhone zooms in on a box whose text is smaller than this, and stays there.
  function zooms() {
    const boxes = all("textarea, select, input:not([type=checkbox], [type=radio], [type=file])");
    const small = (one) => innerWidth < 720 && parseFloat(style(one).fontSize) < 16;
    return oneOfEach(boxes.filter(small)).map((one) => told(one, "makes an iPhone zoom"));
  }

  function motion() {
    const moves = (look) => /[1-9]/.test(look.transitionDuration + look.animationDuration) || look.scrollBehavior === "smooth";
    const moving = oneOfEach(all("*")).filter((one) => [null, "::before", "::after"].some((part) => moves(style(one, part))));
    return moving.map((one) => told(one, "moves"));
  }

  // Of whatever has the focus.
  function focused() {
    const control = document.activeElement;
    if (control === document.body) return ["nothing has the focus"];
    const ring = style(style(control).opacity === "0" ? control.parentElement : control);
    if (ring.outlineStyle === "none" || parseFloat(ring.outlineWidth) < 2) return [told(control, "shows no focus")];
    const { left, right, top, bottom } = control.getClientRects()[0];
    const middle = (from, to, end) => (Math.max(from, 0) + Math.min(to, end)) / 2;
    const over = document.elementFromPoint(middle(left, right, innerWidth), middle(top, bottom, innerHeight));
    const seen = over && (pressable(control).contains(over) || over.contains(control));
    return seen ? [] : [told(control, `has the focus under ${over ? name(over) : "the screen's edge"}`)];
  }

  function focus() {
    document.activeElement.blur();
    const faults = oneOfEach(controls()).flatMap((control) => {
      control.focus({ focusVisible: true });
      return focused();
    });
    document.activeElement.blur();
    return faults;
  }

  // With the system's colours forced, a state that only our colours showed looks the same on and off.
  function states() {
    const TRAITS = ["fontWeight", "textDecorationLine", "borderBottom", "borderTop", "outline", "backgroundColor", "content"];
    const look = (one) => [one, ...one.querySelectorAll("*")].flatMap((part) => [null, "::before"].map((pseudo) => {
      const now = style(part, pseudo);
      // A forced background differs only in how see-through it is.
      const painted = now.forcedColorAdjust === "none";
      return TRAITS.map((trait) => (trait !== "backgroundColor" || painted) && now[trait]);
    })).join();
    const same = (one) => {
      const flip = one.matches("input") ? "checked" : one.ariaCurrent ? "ariaCurrent" : "ariaPressed";
      const [was, before] = [one[flip], look(pressable(one))];
      one[flip] = null;
      const after = look(pressable(one));
      one[flip] = was;
      return before === after;
    };
    const unseenInputs = all(":checked").filter((one) => style(one).opacity === "0");
    return oneOfEach([...all(STATES), ...unseenInputs]).filter(same).map((one) => told(one, "is marked by colour alone"));
  }

  // What can be done from here. A .wide-only control is a short cut to something in a drawer,
  // and a page of steps has its own way out in place of the main links. A phone has the menu, the log and Undo under Table.
  // It has a case's board on a page of its own.
  function offers() {
    const offer = (one) => ["href", "hx-get", "hx-post", "hx-vals", "name"].map((part) => one.getAttribute(part) ?? "").join(" ").trim();
    return controls().filter((one) => offer(one) && !one.matches(".wide-only, :has(.step-actions) .topbar-nav a, :has(.bar-who) .topbar-nav a, :has(.bar-who, .five-tabs) :is(.brand, .menu *), .sheet-page > .side *, .case-page > #board *, #undo-bar *")).map((one) => [offer(one), told(one, "is out of reach")]);
  }

  async function rules(only) {
    const options = { resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) };
    const { violations } = await axe.run(scope() === document.body ? document : scope(), options);
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `axe ${id}: ${node.html.replace(/\s+/g, " ").slice(0, 140)}`));
  }

  function unfold() {
    for (const details of scope().querySelectorAll("details:not(.menu, [name])")) details.open = true;
    scope().querySelector("#unfold[aria-expanded=false]")?.click();
  }

  // Runs the checks under each of the page's tabs, or once if it shows none.
  async function everywhere(check) {
    const [tabs, found] = [all(".tabbar :is(button, [href^='#'])[data-show-tab]"), []];
    for (const tab of tabs.length ? tabs.reverse() : [null]) {
      tab?.click();
      found.push(...(await check()));
    }
    return found;
  }

  // Axe is slow, and two of a run of rows with the same markup tell it as much as all of them.
  function repeats() {
    const markup = (one) => [one, ...one.querySelectorAll("*")].map((part) => kind(part) + part.getAttributeNames());
    return all(":has(> :nth-child(3)):not(svg, svg *, tr, dl)").flatMap((parent) => {
      const met = {};
      const third = (shape) => (met[shape] = (met[shape] ?? 0) + 1) > 2;
      return [...parent.children].filter((one) => !one.hidden && third([...new Set(markup(one))].sort()));
    });
  }

  async function colours() {
    const root = document.documentElement;
    const spare = repeats();
    for (const one of spare) one.hidden = true;
    const dark = await rules();
    root.dataset.theme = "light";
    const light = await rules(["color-contrast", "link-in-text-block"]);
    delete root.dataset.theme;
    for (const one of spare) one.hidden = false;
    return [...dark, ...light.map((line) => `${line} (light)`)];
  }

  function reachable() {
    const menus = all("details.menu");
    for (const menu of menus) menu.open = true;
    const found = offers();
    for (const menu of menus) menu.open = false;
    return found;
  }

  return {
    unfold,
    focused,
    colours: () => everywhere(colours),
    layout: () => everywhere(() => [...fit(), ...targets(), ...zooms(), ...motion(), ...focus()]),
    states: () => everywhere(states),
    offers: () => everywhere(reachable),
  };
})();
