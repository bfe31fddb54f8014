// Draws the page's map with Leaflet, which is fetched when a map is first shown. The server's hidden list is the truth.
import { setBusy } from "../net/busy.js";
import { on } from "../net/events.js";
import { announce } from "../ui/announce.js";
import { element } from "../ui/element.js";
import { hush, say } from "../ui/notice.js";
import { gather, placeNames } from "./crowds.js";

const STEP = 0.01;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const hasMouse = matchMedia("(pointer: fine)");
let leaflet;
// The map that is drawn: its Leaflet, its canvas, and what it was made from.
let view = null;

function load(addresses) {
  const [script, styles] = addresses.split(" ");
  const added = (tag, attributes) => new Promise((load, error) => document.head.prepend(element(tag, { ...attributes, load, error })));
  return Promise.all([added("script", { src: script }), added("link", { rel: "stylesheet", href: styles })]);
}

const source = () => document.querySelector("[data-map]");
const spotOf = (pin) => pin.dataset.spot.split(" ").map(Number);
const nameOf = (pin) => pin.querySelector("b").textContent;
const toLatLng = ([x, y]) => L.latLng(-y * view.height, x * view.width);
const toSpot = ({ lat, lng }) => [lng / view.width, -lat / view.height];

async function sync() {
  if (source()) {
    setBusy("map", true);
    const isLoaded = await (leaflet ??= load(source().dataset.leaflet)).catch(() => (leaflet = null));
    setBusy("map", false);
    if (!isLoaded) return;
  }
  const [canvas, now] = [document.getElementById("map-canvas"), source()?.dataset];
  if (view && (view.canvas !== canvas || view.id !== now.map || view.picture !== now.picture)) close();
  if (!canvas) return;
  view ??= open(canvas, now);
  if (view.drawn !== source().innerHTML) draw();
  followChoice();
}

function open(canvas, { map: id, name, picture, size }) {
  const [width, height] = size.split(" ").map(Number);
  const [bounds, moves, isTv] = [L.latLngBounds([-height, 0], [0, width]), !calm.matches, Boolean(canvas.closest(".tv"))];
  const map = L.map(canvas, {
    crs: L.CRS.Simple, zoomControl: false, attributionControl: false, zoomSnap: 0,
    maxBounds: bounds.pad(0.4), zoomAnimation: moves, fadeAnimation: false, inertia: moves, keyboard: !isTv,
  });
  const moving = document.getElementById("move-pin") ? " Shift and an arrow key move a pin." : "";
  canvas.role = "group";
  canvas.ariaLabel = isTv ? name : `${name}. Arrow keys move the map, plus and minus zoom it, and Tab reaches the pins.${moving}`;
  // A small screen gets a small copy first, and the whole picture once it zooms in.
  const address = () => (width * 2 ** map.getZoom() * devicePixelRatio > 1920 ? picture : `${picture}?w=1920`);
  const fit = () => {
    map.setMinZoom(-12).setMaxZoom(12).fitBounds(bounds, { animate: false });
    // Even a small picture zooms far enough to part its pins.
    map.setMinZoom(map.getZoom() - 0.5).setMaxZoom(Math.max(1, map.getZoom() + 3));
  };
  fit();
  const layer = picture ? L.imageOverlay(address(), bounds, { alt: "" }) : L.rectangle(bounds, { className: "map-blank", interactive: false });
  let [isSharp, isMoved] = [address() === picture, false];
  layer.addTo(map);
  map.on("zoomend", () => {
    if (picture && !isSharp && (isSharp = address() === picture)) layer.setUrl(picture);
  });
  // The names find room again, and a pin that is being dragged is left alone.
  map.on("moveend", () => view?.map === map && !view.isDragging && (map.getZoom() === view.zoom ? nameAll() : draw()));
  map.on("dragstart", () => (isMoved = true));
  map.on("click", ({ latlng }) => view.isPlacing && place(latlng));
  const watcher = new ResizeObserver(() => {
    const wasWhole = !isMoved && map.getZoom() <= map.getMinZoom() + 0.51;
    map.invalidateSize({ animate: false });
    if (wasWhole && canvas.clientWidth) fit();
  });
  watcher.observe(canvas);
  return { id, picture, canvas, map, width, height, fit, watcher, isTv, pins: L.layerGroup().addTo(map), drawn: null, chosen: null };
}

function close() {
  view.watcher.disconnect();
  view.map.remove();
  view = null;
}

const nameAll = () => placeNames([...view.canvas.querySelectorAll(".pin")], view.canvas.getBoundingClientRect());

function draw() {
  const { map, canvas, isTv } = view;
  const held = canvas.contains(document.activeElement) && document.activeElement.dataset.stands;
  const items = [...source().children].map((pin) => ({ pin, point: map.project(toLatLng(spotOf(pin))) }));
  view.drawn = source().innerHTML;
  view.pins.clearLayers();
  for (const group of gather(items, isTv ? 64 : 46)) view.pins.addLayer(group.length > 1 ? crowd(group) : single(group[0].pin));
  view.zoom = map.getZoom();
  nameAll();
  if (held) (canvas.querySelector(`[data-stands~="${held.split(" ")[0]}"]`) ?? canvas).focus({ preventScroll: true });
}

// Leaflet takes a string as markup, so it is only ever given elements.
const markerAt = (latlng, html, options) => L.marker(latlng, { icon: L.divIcon({ html, className: "pin-holder", iconSize: [0, 0] }), keyboard: false, ...options });

function copyOf(pin) {
  const copy = pin.firstElementChild.cloneNode(true);
  for (const name of copy.getAttributeNames()) if (!["class", "aria-current"].includes(name)) copy.removeAttribute(name);
  copy.dataset.stands = pin.dataset.pin;
  return copy;
}

const press = (id) => document.querySelector(`[data-pin="${id}"] > button`)?.click();

function single(pin) {
  const [id, copy] = [pin.dataset.pin, copyOf(pin)];
  // A finger that lands on a pin is usually moving the map.
  const draggable = Boolean(document.getElementById("move-pin")) && (hasMouse.matches || view.isPlacing);
  const marker = markerAt(toLatLng(spotOf(pin)), copy, { draggable });
  marker.on("click", () => press(id));
  marker.on("dragstart", () => (view.isDragging = true));
  marker.on("dragend", () => move(id, toSpot(marker.getLatLng())));
  copy.addEventListener("keydown", (event) => {
    if (!(event.shiftKey && event.key in ARROWS && document.getElementById("move-pin"))) return;
    event.preventDefault();
    const spot = toSpot(marker.getLatLng()).map((value, axis) => value + ARROWS[event.key][axis]);
    marker.setLatLng(toLatLng(spot));
    move(id, spot);
    const [across, down] = Object.values(onMap(spot)).map((share) => Math.round(share * 100));
    announce(`${across}% across, ${down}% down.`);
  });
  return marker;
}

function crowd(group) {
  const pins = group.map(({ pin }) => pin);
  const bounds = L.latLngBounds(pins.map((pin) => toLatLng(spotOf(pin))));
  const attributes = { class: "pin pin-crowd", "data-stands": pins.map((pin) => pin.dataset.pin).join(" ") };
  const count = element("i", {}, String(pins.length));
  const face = view.isTv ? element("span", attributes, count) : element("button", { ...attributes, "aria-label": `${pins.length} pins, around ${nameOf(pins[0])}` }, count);
  const marker = markerAt(toLatLng(spotOf(pins[0])), face);
  return marker.on("click", () => {
    const { map } = view;
    if (map.getZoom() < map.getMaxZoom() - 0.01) return map.fitBounds(bounds, { padding: [80, 80], maxZoom: map.getZoom() + 3, animate: !calm.matches });
    // They are too close for any zoom to part them.
    const names = pins.map((pin) => element("button", { class: "btn btn-quiet", click: () => press(pin.dataset.pin) }, nameOf(pin)));
    map.openPopup(element("div", { class: "pin-names" }, ...names), marker.getLatLng(), { closeButton: false, className: "pin-popup" });
    names[0].focus();
  });
}

function submit(id, values) {
  const form = document.getElementById(id);
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  form.requestSubmit();
}

const onMap = ([x, y]) => Object.fromEntries(Object.entries({ x, y }).map(([axis, value]) => [axis, Math.min(1, Math.max(0, value)).toFixed(4)]));

function move(pin, spot) {
  view.isDragging = false;
  submit("move-pin", { pin, ...onMap(spot) });
}

function setPlacing(isPlacing) {
  view.isPlacing = isPlacing;
  view.canvas.classList.toggle("is-placing", isPlacing);
  draw();
  if (!isPlacing) return hush();
  view.canvas.focus();
  say("Tap where the pin goes.", "Enter puts it in the middle, and Escape stops. Pins can be dragged meanwhile.", { calm: true });
}

function place(latlng) {
  setPlacing(false);
  submit("place-pin", { ...onMap(toSpot(latlng)), at: document.querySelector("#city-choices [name=at]")?.value ?? "" });
}

function followChoice() {
  const pin = source().querySelector("[aria-current]")?.parentElement;
  if (pin && pin.id !== view.chosen) view.map.panInside(toLatLng(spotOf(pin)), { padding: [60, 60], animate: false });
  view.chosen = pin?.id;
}

document.addEventListener("click", ({ target }) => {
  const does = view && target.closest("[data-map-does]")?.dataset.mapDoes;
  if (does === "place") setPlacing(!view.isPlacing);
  else if (does === "fit") view.fit();
  else if (does) view.map.setZoom(view.map.getZoom() + (does === "in" ? 1 : -1));
});

document.addEventListener("keydown", (event) => {
  if (!view?.isPlacing) return;
  if (event.key === "Escape") setPlacing(false);
  if (event.key === "Enter" && event.target === view.canvas) place(view.map.getCenter());
});

document.addEventListener("focusin", ({ target }) => {
  const pin = target.matches(".pin:focus-visible") && document.querySelector(`[data-pin="${target.dataset.stands.split(" ")[0]}"]`);
  if (pin) view.map.panInside(toLatLng(spotOf(pin)), { padding: [90, 90], animate: false });
});

// A move that is refused leaves the list as it was, and the pin has to go back.
on("umf:refused", () => view && source() && draw());
on("umf:updated", () => view?.isDragging || sync());
htmx.registerExtension("umf-map", { htmx_before_morph_node: (old) => !old.matches("#map-canvas") });
sync();
