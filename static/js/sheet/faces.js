// Entering real dice from the keyboard. The last face makes the roll, so arrows only move; a digit, Space or Enter chooses.
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!target.matches(".face input") || event.ctrlKey || event.metaKey || event.altKey) return;
  const faces = [...target.closest(".faces").querySelectorAll("input")];
  const moved = key in STEPS && faces.at((faces.indexOf(target) + STEPS[key]) % faces.length);
  const chosen = key === "Enter" ? target : faces.find((face) => face.value === (key === "0" ? "10" : key));
  if (!moved && !chosen) return;
  event.preventDefault();
  (moved || chosen).focus();
  chosen?.click();
});
