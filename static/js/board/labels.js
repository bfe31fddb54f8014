// Where along its line each label goes, so that it covers neither another label nor, if it can help it, a card.
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
// A short line has no room for a second label, which then goes above or below it, by this many of its own heights.
const ASIDE = [0, 1, -1];
const SPOTS = ASIDE.flatMap((aside) => ALONG.map((along) => ({ along, aside })));
const MARGIN = 2;
// Words over words can't be read, while a card can spare a corner.
const WORSE = 4;

export function pointOn({ curve: [from, pull, to], size, spot: { along, aside } }) {
  const mix = (axis) => (1 - along) ** 2 * from[axis] + 2 * along * (1 - along) * pull[axis] + along ** 2 * to[axis];
  return { x: mix("x"), y: mix("y") + aside * (size.height + 2 * MARGIN) };
}

function boxAt(line, spot) {
  const { x, y } = pointOn({ ...line, spot });
  const [across, down] = [line.size.width / 2 + MARGIN, line.size.height / 2 + MARGIN];
  return { left: x - across, right: x + across, top: y - down, bottom: y + down, weight: WORSE };
}

function covered(box, others) {
  let sum = 0;
  for (const other of others) {
    const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
    const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
    if (across > 0 && down > 0) sum += across * down * other.weight;
  }
  return sum;
}

// Gives each line with its spot. Earlier lines choose first, so a new one never moves the others' words.
export function clearestSpots(lines, cards) {
  const taken = cards.map(({ x, y, box }) => ({ left: x - box.width, right: x + box.width, top: y - box.above, bottom: y + box.below, weight: 1 }));
  return lines.map((line) => {
    let best = { cost: Infinity };
    for (const spot of SPOTS) {
      const box = boxAt(line, spot);
      // Words that have left their line are harder to match to it.
      const cost = covered(box, taken) + Math.abs(spot.aside) * line.size.width * line.size.height;
      if (cost < best.cost) best = { spot, box, cost };
      if (!best.cost) break;
    }
    taken.push(best.box);
    return [line, best.spot];
  });
}
