// Which pins are drawn alone, which merge into a count, and where there is room for a name.

// Groups the items whose points lie within `reach` pixels of an earlier one's.
export function gather(items, reach) {
  const groups = [];
  for (const item of items) {
    const near = groups.find(([first]) => first.point.distanceTo(item.point) < reach);
    if (near) near.push(item);
    else groups.push([item]);
  }
  return groups;
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// A name goes to the right of its pin, or else to the left, or else shows only on hover and focus.
export function placeNames(pins, frame) {
  for (const pin of pins) pin.classList.remove("names-left", "is-unnamed");
  const heads = pins.map((pin) => pin.querySelector("i").getBoundingClientRect());
  const names = pins.map((pin) => pin.querySelector("b")?.getBoundingClientRect());
  const taken = [];
  names.forEach((right, at) => {
    if (!right) return;
    const end = heads[at].left - (right.left - heads[at].right);
    const left = { top: right.top, bottom: right.bottom, left: end - right.width, right: end };
    const isFree = (box) => box.top >= frame.top && box.left >= frame.left && box.right <= frame.right && !taken.some((other) => overlap(box, other)) && !heads.some((head, other) => other !== at && overlap(box, head));
    const spot = [right, left].find(isFree);
    if (spot) taken.push(spot);
    if (spot !== right) pins[at].classList.add(spot ? "names-left" : "is-unnamed");
  });
}
