// Lists with a write-in, swapping two scores, and choosing a file again.

// In a data-either group, a write-in and a chosen option put each other out.
document.addEventListener("input", ({ target }) => {
  const group = target.closest("[data-either]");
  if (!group) return;
  if (target.type !== "radio") {
    for (const option of group.querySelectorAll("[type=radio]")) option.checked = false;
    return;
  }
  for (const text of group.querySelectorAll("[type=text]")) text.value = "";
});

document.addEventListener(
  "click",
  ({ target }) => {
    const group = target.closest("button[value]")?.closest("[data-either]");
    for (const text of group?.querySelectorAll("[type=text]") ?? []) text.value = "";
  },
  true,
);

// Arrow keys click a radio button too, and there the focus has to stay in the group.
document.addEventListener("click", ({ target, detail }) => {
  const next = target.type === "radio" && detail && target.closest("[data-then]")?.dataset.then;
  if (next) document.querySelector(next).focus();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-swap]");
  if (!button) return;
  const { form } = button;
  const first = form.querySelector("[aria-pressed=true]");
  (first ?? button).setAttribute("aria-pressed", !first);
  if (!first || first === button) return;
  form.elements.first.value = first.dataset.swap;
  form.elements.second.value = button.dataset.swap;
  form.requestSubmit();
});

// A browser reports no change when the same file is chosen again, as it is once its faults have been put right.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-preview] input[type=file]")) target.value = "";
});
