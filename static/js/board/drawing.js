// Lays out the cards and the lines that the server has listed. Sizes are read once a redraw, so a drag only writes.
import { clearestSpots, pointOn } from "./labels.js";

const GAP = 8;
const BARB = 9;
// Several lines between two cards bow apart by this much.
const APART = 56;
const DETOUR = 100;

export const cards = new Map();
export const idOf = (element) => element.id.replace(/^\w+-/, "");

const at = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const lay = (element, { x, y }) => (element.style.translate = `${x}px ${y}px`);

// `overrides` holds the places that the server hasn't got yet, by the card's id.
export function drawAll(board, overrides) {
  cards.clear();
  for (const element of board.querySelectorAll(".board-card")) {
    const [id, face] = [idOf(element), element.querySelector(".board-face")];
    const [x, y] = element.dataset.at.split(" ").map(Number);
    const [width, height] = [face.offsetWidth / 2, face.offsetHeight / 2];
    // A card's place is the middle of its picture. Its name hangs below that.
    const box = { width, above: height, below: element.offsetHeight - height, wide: element.offsetWidth / 2, height };
    cards.set(id, { id, element, x, y, ...overrides.get(id), box, lines: [] });
  }
  const [lines, between] = [[], new Map()];
  for (const path of board.querySelectorAll("[data-ends]")) {
    const ids = path.dataset.ends.split(" ");
    const [source, target] = ids.map((id) => cards.get(id));
    const pair = ids.toSorted().join();
    const earlier = between.get(pair) ?? 0;
    between.set(pair, earlier + 1);
    const apart = Math.ceil(earlier / 2) * (earlier % 2 ? 1 : -1) * (ids[0] < ids[1] ? APART : -APART);
    const words = document.getElementById(`words-${idOf(path)}`);
    const size = words && { width: words.offsetWidth, height: words.offsetHeight };
    const line = { path, words, size, source, target, apart, isTheory: path.matches(".is-theory") };
    for (const end of [source, target]) end.lines.push(line);
    lines.push(line);
  }
  for (const card of cards.values()) layCard(card);
  lines.forEach(drawLine);
  for (const [line, spot] of clearestSpots(lines.filter(({ words }) => words), [...cards.values()])) {
    line.spot = spot;
    lay(line.words, pointOn(line));
  }
}

const layCard = ({ element, x, y, box }) => lay(element, { x: x - box.wide, y: y - box.above });

export function moveCard(card, x, y) {
  Object.assign(card, { x: Math.round(x), y: Math.round(y) });
  layCard(card);
  card.lines.forEach(drawLine);
}

// Where a line towards a point leaves a card. An arrow clears its name too, and a string is pinned to its edge.
function edge({ x, y, box }, towards, isPinned) {
  const [across, down] = [towards.x - x, towards.y - y];
  const width = box.width + (isPinned ? -4 : GAP);
  const height = isPinned ? box.height - 4 : (down > 0 ? box.below : box.above) + GAP;
  const share = Math.min(1, width / Math.abs(across), height / Math.abs(down));
  return { x: x + across * share, y: y + down * share };
}

// How far an arrow bows to pass the first card in its way, which would otherwise seem to be one of its ends.
function detour(source, target, length) {
  const [across, down] = [(target.x - source.x) / length, (target.y - source.y) / length];
  for (const card of cards.values()) {
    const [x, y] = [card.x - source.x, card.y - source.y];
    const [along, aside] = [x * across + y * down, y * across - x * down];
    if (card === source || card === target || along < 0 || along > length || Math.abs(aside) > card.box.height) continue;
    return (aside || across) > 0 ? -DETOUR : DETOUR;
  }
  return 0;
}

function drawLine(line) {
  const { path, words, source, target, apart, isTheory } = line;
  const [across, down] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(across, down) || 1;
  const bow = apart + (isTheory ? 0 : detour(source, target, length));
  // A string sags, which tells it from an arrow without its colour.
  const sag = isTheory ? Math.min(110, length / 3) : 0;
  const pull = {
    x: source.x + across / 2 - (down / length) * bow * 2 - (sag * Math.abs(down)) / length / 2,
    y: source.y + down / 2 + (across / length) * bow * 2 + sag,
  };
  const isStraight = !sag && !bow;
  const from = edge(source, isStraight ? target : pull, isTheory);
  const to = edge(target, isStraight ? source : pull, isTheory);
  if (isStraight) Object.assign(pull, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  path.setAttribute("d", `M${at(from)}Q${at(pull)} ${at(to)}${isTheory ? tack(from) + tack(to) : barbs(pull, to)}`);
  line.curve = [from, pull, to];
  if (line.spot) lay(words, pointOn(line));
}

const tack = (point) => `M${at(point)}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0m2 0h.1`;

function barbs(from, tip) {
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const barb = (turn) => at({ x: tip.x - BARB * Math.cos(angle + turn), y: tip.y - BARB * Math.sin(angle + turn) });
  return `M${barb(0.45)}L${at(tip)}L${barb(-0.45)}`;
}

// The string that is being pulled from a card, or with no card none.
export function drawThread(card, point) {
  document.getElementById("board-thread")?.setAttribute("d", card ? `M${at(card)}L${at(point)}` : "");
}
