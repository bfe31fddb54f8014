// A drawer that was opened from inside data-returns-to gives way to that address once it has done its job.
import { on } from "../net/events.js";
import { enqueue } from "../net/outbox.js";
import { closeDrawer, drawer, drawerTurn } from "../ui/drawer.js";

let returnTo = null;

on("umf:job", ({ job }) => {
  if (job.method === "GET") returnTo = job.source.closest("[data-returns-to]")?.dataset.returnsTo ?? returnTo;
});
on("umf:closing", ({ dialog }) => dialog === drawer && (returnTo = null));

on("umf:drawer-done", ({ job }, event) => {
  if (!returnTo || !job.inDrawer || drawer.querySelector("[data-returns-to]")) return;
  event.preventDefault();
  const turn = drawerTurn;
  const needed = () => drawer.open && turn === drawerTurn;
  enqueue({ method: "GET", url: returnTo, target: drawer, drawerTurn, needed, onFailure: closeDrawer, onRefusal: closeDrawer });
});
