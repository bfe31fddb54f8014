// Zooms a handout within its frame: by its buttons, a pinch, a double tap, or the wheel with Ctrl held.
import { on } from "../net/events.js";

const STEP = 2;
const MOST = 8;
const SIZES = "min(100vw, 1000px)";
// Each zoomed viewer's scale and scroll position, which a redraw would lose.
const views = new WeakMap();
let pinch = null;

const viewerAt = (target) => target.closest?.("[data-viewer]");
const frameAt = (target) => target.closest?.(".viewer-frame") && viewerAt(target);
const scaleOf = (viewer) => views.get(viewer)?.scale ?? 1;

function draw(viewer) {
  const { scale, left, top } = views.get(viewer);
  viewer.style.setProperty("--zoom", scale);
  // The browser fetches a sharper size once it is told that the picture is drawn larger.
  for (const image of viewer.querySelectorAll("img")) image.sizes = `calc(${SIZES} * ${scale})`;
  viewer.querySelector(".viewer-frame").scrollTo(left, top);
}

// The point under the fingers, or else the middle, stays where it is.
function zoom(viewer, wanted, point) {
  const frame = viewer.querySelector(".viewer-frame");
  const box = frame.getBoundingClientRect();
  const [x, y] = point ? [point.clientX - box.left, point.clientY - box.top] : [box.width / 2, box.height / 2];
  const scale = Math.min(MOST, Math.max(1, wanted));
  const growth = scale / scaleOf(viewer);
  views.set(viewer, { scale, left: (frame.scrollLeft + x) * growth - x, top: (frame.scrollTop + y) * growth - y });
  draw(viewer);
}

document.addEventListener("click", ({ target }) => {
  const way = target.closest("[data-zoom]")?.dataset.zoom;
  if (way) zoom(viewerAt(target), scaleOf(viewerAt(target)) * (way === "in" ? STEP : 1 / STEP));
});

document.addEventListener("dblclick", (event) => {
  const viewer = frameAt(event.target);
  if (viewer) zoom(viewer, scaleOf(viewer) > 1 ? 1 : 3, event);
});

function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const viewer = viewerAt(event.target);
  zoom(viewer, scaleOf(viewer) * 2 ** (-event.deltaY / 200), event);
}

// On the document, a listener that may cancel would slow the scrolling of every page.
document.addEventListener("pointerover", ({ target }) => frameAt(target)?.addEventListener("wheel", wheel, { passive: false }));

const spread = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

document.addEventListener("touchstart", ({ touches }) => {
  const viewer = touches.length === 2 && frameAt(touches[0].target);
  pinch = viewer ? { viewer, perPixel: scaleOf(viewer) / spread(touches) } : null;
});

document.addEventListener("touchmove", ({ touches }) => {
  if (!pinch || touches.length !== 2) return;
  const [one, other] = touches;
  const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
  zoom(pinch.viewer, pinch.perPixel * spread(touches), middle);
});

document.addEventListener(
  "scroll",
  ({ target }) => {
    const view = views.get(frameAt(target));
    if (view) Object.assign(view, { left: target.scrollLeft, top: target.scrollTop });
  },
  true,
);

on("umf:updated", () => {
  for (const viewer of document.querySelectorAll("[data-viewer]")) {
    if (views.has(viewer) && !viewer.style.getPropertyValue("--zoom")) draw(viewer);
  }
});
