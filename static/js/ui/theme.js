// A classic script in the head, so that the chosen theme is there before the first paint.
{
  const root = document.documentElement;
  try {
    if (localStorage.getItem("umf-theme")) root.dataset.theme = localStorage.getItem("umf-theme");
  } catch {
    // Storage is blocked: the default theme will do.
  }
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-theme]")) return;
    root.dataset.theme = getComputedStyle(root).colorScheme === "light" ? "dark" : "light";
    localStorage.setItem("umf-theme", root.dataset.theme);
  });
}
