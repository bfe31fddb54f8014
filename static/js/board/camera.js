// Which part of a board is in view. It is this page's own, and only its reader moves it.
import { cards } from "./drawing.js";

const [LEAST, MOST] = [0.15, 2];
// A board opens no smaller than this, even if that leaves some of it out.
const READABLE = 0.6;
const [MARGIN, BARS, CLEAR] = [24, 64, 6];
const cameras = new Map();
let [view, world, camera] = [];

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

function show() {
  world.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
  // It is hidden until it has been laid out.
  world.style.visibility = "inherit";
}

export function attach(board) {
  [view, world] = [board.querySelector(".board-view"), board.querySelector(".board-world")];
  const known = cameras.get(board.dataset.board);
  camera = known ?? { x: 0, y: 0, scale: 1 };
  const was = camera.size;
  camera.size = [view.clientWidth, view.clientHeight];
  // A turned phone or a zoomed window keeps the same cards in its middle. A change of height alone moves nothing.
  if (known && was[0] !== camera.size[0]) return pan((camera.size[0] - was[0]) / 2, (camera.size[1] - was[1]) / 2);
  if (known) return show();
  if (cards.size) cameras.set(board.dataset.board, camera);
  fit(READABLE);
  const centre = [...cards.values()].find(({ element }) => element.matches(".is-centre"));
  if (centre) centreOn(centre);
}

function centreOn({ x, y }) {
  camera.x = view.clientWidth / 2 - x * camera.scale;
  camera.y = view.clientHeight / 2 - y * camera.scale;
  show();
}

export function fit(least = LEAST) {
  if (!cards.size) return show();
  const all = [...cards.values()];
  const [left, right] = [Math.min(...all.map(({ x, box }) => x - box.wide)), Math.max(...all.map(({ x, box }) => x + box.wide))];
  const [top, bottom] = [Math.min(...all.map(({ y, box }) => y - box.above)), Math.max(...all.map(({ y, box }) => y + box.below))];
  const fitting = Math.min((view.clientWidth - 2 * MARGIN) / (right - left), (view.clientHeight - 2 * BARS) / (bottom - top));
  camera.scale = clamp(fitting, least, 1);
  centreOn({ x: (left + right) / 2, y: (top + bottom) / 2 });
  // A board that is too tall starts at its first row, clear of the tools.
  pan(0, Math.max(0, BARS - camera.y - top * camera.scale));
}

export function pan(across, down) {
  camera.x += across;
  camera.y += down;
  show();
}

// The point on the board that lies under a point of the screen.
export function under({ clientX, clientY }) {
  const { left, top } = view.getBoundingClientRect();
  return { x: (clientX - left - camera.x) / camera.scale, y: (clientY - top - camera.y) / camera.scale };
}

// Zooms about a point of the screen, or else about the middle of the view.
export function zoom(factor, about) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const still = under(about ?? { clientX: left + width / 2, clientY: top + height / 2 });
  const scale = clamp(camera.scale * factor, LEAST, MOST);
  const growth = scale - camera.scale;
  camera.scale = scale;
  pan(-still.x * growth, -still.y * growth);
}

// Leaves unpainted what is out of view, but for `moving`, until the function that it returns is called.
export function paintOnlyInView(moving) {
  const outer = view.getBoundingClientRect();
  const outside = [...world.querySelectorAll(":scope > :not(svg), [data-ends]")].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return !moving.includes(element) && (right < outer.left || left > outer.right || bottom < outer.top || top > outer.bottom);
  });
  for (const element of outside) element.classList.add("is-unseen");
  return () => outside.forEach((element) => element.classList.remove("is-unseen"));
}

// Between the two bars, which wrap and rise on a small screen. What is too big for the gap is centred in it.
export function bringIntoView(element) {
  const [inner, outer] = [element.getBoundingClientRect(), view.getBoundingClientRect()];
  const [tools, zooming] = ["board-tools", "board-zoom"].map((id) => document.getElementById(id).getBoundingClientRect());
  const shortfall = (before, after) => (before + after > 0 ? (before - after) / 2 : Math.max(0, before) || -Math.max(0, after));
  pan(
    shortfall(outer.left + MARGIN - inner.left, inner.right + MARGIN - outer.right),
    shortfall(tools.bottom + CLEAR - inner.top, inner.bottom + CLEAR - zooming.top),
  );
}
