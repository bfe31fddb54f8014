// Two people's versions of a text, side by side. A piece is a text that both agree on, or a pair: [mine, theirs].
import { button, element } from "../ui/element.js";

const CONTEXT = 50;

function excerpt(text, isFirst, isLast) {
  const letters = [...text];
  if (letters.length <= CONTEXT * (isFirst || isLast ? 1 : 2)) return text;
  const [start, end] = [letters.slice(0, CONTEXT).join(""), letters.slice(-CONTEXT).join("")];
  return `${isFirst ? "" : start.replace(/\s\S*$/, " ")}…${isLast ? "" : end.replace(/^\S*\s/, " ")}`;
}

function side(title, pieces, which, keep) {
  const shown = [];
  let agreed = "";
  for (const piece of pieces) {
    if (typeof piece === "string") agreed += piece;
    else {
      shown.push(excerpt(agreed, !shown.length, false));
      shown.push(piece[which].trim() ? element("mark", {}, piece[which]) : element("mark", { class: "is-cut" }, "cut"));
      agreed = "";
    }
  }
  const text = element("blockquote", { tabindex: 0 }, ...shown, excerpt(agreed, false, true));
  const tone = which ? "tone-neon" : "tone-lamp";
  return element("div", { class: tone, role: "group", "aria-label": title }, element("p", { class: "label" }, title), text, keep);
}

// `choose` is given what the server takes as `keep`.
export function comparison({ message, pieces, version }, choose) {
  const keep = (label, which, look) => button(label, () => choose(`${which}:${version}`), look);
  const sides = [side("Yours", pieces, 0, keep("Keep yours", "mine")), side("Theirs", pieces, 1, keep("Keep theirs", "theirs"))];
  return element(
    "div",
    { class: "comparison", "data-comparison": true },
    element("p", { class: "field-error", role: "alert" }, message, " Yours isn't saved until you choose."),
    element("div", { class: "comparison-sides" }, ...sides),
    keep("Keep both", "both", "btn btn-primary"),
    element("p", { class: "hint" }, "Only the marked words are in question. Everything else that you both wrote is kept."),
  );
}
