// A phone folds a sheet's prompts into one line, which only its reader unfolds. Redrawing the line leaves it as it was.
import { on } from "../net/events.js";

const sheet = () => document.querySelector(".sheet");
const cards = () => [...document.querySelectorAll("#prompts > article")];
let known = cards().map(({ id }) => id);

function draw() {
  const line = document.getElementById("unfold");
  if (!line) sheet()?.classList.remove("is-unfolded");
  line?.setAttribute("aria-expanded", sheet().classList.contains("is-unfolded"));
}

on("click", (_, { target }) => {
  if (!target.closest("#unfold")) return;
  sheet().classList.toggle("is-unfolded");
  draw();
});

on("umf:updated", ({ own }) => {
  draw();
  // A card that a person's own tap has brought up is shown to them. One from elsewhere never moves the page.
  const arrived = own && cards().find(({ id }) => !known.includes(id));
  if (arrived) (arrived.offsetParent ? arrived : document.getElementById("unfold")).scrollIntoView({ block: "nearest" });
  known = cards().map(({ id }) => id);
});
