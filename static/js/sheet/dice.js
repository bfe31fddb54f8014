// Dice that have just been thrown tumble in, with a rattle and a buzz if this device has asked for them.
// They show their real faces from the first frame, beside the total, so nothing waits for them.
import { on } from "../net/events.js";
import { device } from "../net/storage.js";
import { drawer } from "../ui/drawer.js";

const TUMBLE = 480;
// When a die strikes the table, as parts of the tumble, and how loudly.
const BOUNCES = [[0, 0.5], [0.4, 0.3], [0.7, 0.15], [0.88, 0.06]];
const BUZZ = [25, 150, 15, 120, 10];
// A roll is drawn again after every change to it, and is thrown only once.
const shown = new Set();
let audio;

const wants = (option) => Boolean(device.get(`dice-${option}`));

function tumble(die, place) {
  const turn = place % 2 ? 1 : -1;
  const frames = [
    { translate: "-28px -18px", rotate: `${turn * 400}deg`, scale: 0.7 },
    { translate: "-8px 0", rotate: `${turn * 130}deg`, scale: 1, offset: 0.4 },
    { translate: "-4px -8px", rotate: `${turn * 60}deg`, offset: 0.55 },
    { translate: "0 0", rotate: `${turn * -12}deg`, offset: 0.8 },
    { translate: "0 0", rotate: "0deg", scale: 1 },
  ];
  die.animate(frames, { duration: TUMBLE + 40 * (place % 3), easing: "ease-out" });
}

// Each knock is a short, falling note, so there is no sound file to fetch.
function rattle(count) {
  for (let die = 0; die < Math.min(count, 3); die++) {
    for (const [part, volume] of BOUNCES) {
      const at = audio.currentTime + (part * TUMBLE + die * 45) / 1000;
      const note = new OscillatorNode(audio, { type: "triangle" });
      const gain = new GainNode(audio);
      note.frequency.setValueAtTime(1400 + 900 * Math.random(), at).exponentialRampToValueAtTime(300, at + 0.03);
      gain.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + 0.04);
      note.connect(gain).connect(audio.destination);
      note.start(at);
      note.stop(at + 0.05);
    }
  }
}

on("umf:filled", ({ job }) => {
  const thrown = drawer.querySelector("[data-thrown]");
  if (!thrown || shown.has(thrown.dataset.thrown)) return;
  shown.add(thrown.dataset.thrown);
  // A roll that is opened from the log fell long ago.
  if (job.method === "GET") return;
  const dice = thrown.querySelectorAll(".die");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) dice.forEach(tumble);
  if (wants("sound") && audio?.state === "running") rattle(dice.length);
  if (wants("vibration")) navigator.vibrate?.(BUZZ);
});

function showOptions() {
  for (const button of document.querySelectorAll("[data-dice-option]")) {
    button.ariaPressed = wants(button.dataset.diceOption);
    button.hidden = button.dataset.diceOption === "vibration" && !(navigator.vibrate && navigator.maxTouchPoints);
  }
}

document.addEventListener("click", ({ target }) => {
  const option = target.closest("[data-dice-option]")?.dataset.diceOption;
  if (option) device.set(`dice-${option}`, !wants(option) || null);
  // A browser lets sound start only during a tap, and the dice come later.
  if (wants("sound")) (audio ??= new AudioContext()).resume();
  if (!option) return;
  showOptions();
  if (option === "sound" && wants(option)) rattle(2);
  if (option === "vibration" && wants(option)) navigator.vibrate(BUZZ);
});
on("umf:updated", showOptions);
showOptions();
