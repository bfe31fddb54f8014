// Says what happens at the table to a screen reader, once. Replies leave their sentences in #news.
const PAUSE = 100;
const LINGER = 5000;
const announcer = document.getElementById("announcer");
const said = new Map();
let waiting = [];
let emptying;

function speak() {
  announcer.textContent = waiting.join(" ");
  waiting = [];
  // Words left here could still be read after the GM has hidden what they tell of.
  clearTimeout(emptying);
  emptying = setTimeout(() => (announcer.textContent = ""), LINGER);
}

export function announce(words) {
  waiting.push(words);
  // A modal dialog silences all that is outside it, and a region has to be in place before its words arrive.
  announcer.textContent = "";
  ([...document.querySelectorAll(":modal")].at(-1) ?? document.body).append(announcer);
  setTimeout(() => waiting.length && speak(), PAUSE);
}

document.addEventListener("umf:updated", () => {
  const lines = [...document.getElementById("news").children];
  for (const line of lines) {
    // A roll is sent again after each change to it, most of which leave its result alone.
    if (said.get(line.dataset.entry) !== line.textContent) announce(line.textContent);
    said.set(line.dataset.entry, line.textContent);
    line.remove();
  }
});

// Emptying the drawer takes the region with it.
document.getElementById("drawer").addEventListener("close", () => {
  announcer.textContent = "";
  document.body.append(announcer);
});
