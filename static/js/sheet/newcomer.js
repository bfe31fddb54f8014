// Turning the primer's cards, and trying another name. Neither needs the server.
function turn(button) {
  const cards = [...button.closest(".primer").querySelectorAll(".primer-card")];
  const place = cards.findIndex((card) => card.matches(".is-current"));
  const next = cards.at((place + Number(button.dataset.turn)) % cards.length);
  for (const card of cards) card.classList.toggle("is-current", card === next);
}

function anotherName(button) {
  const names = JSON.parse(button.dataset.names);
  const box = button.form.elements.namedItem("name");
  box.value = names[(names.indexOf(box.value) + 1) % names.length];
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-turn], [data-names]");
  if (button) (button.dataset.turn ? turn : anotherName)(button);
});
