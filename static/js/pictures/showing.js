// One new handout is usually meant for showing at once, so the drawer that asks "to whom" opens by itself.
import { hasUnsentText } from "../forms/fields.js";
import { on } from "../net/events.js";
import { enqueue } from "../net/outbox.js";
import { drawer, drawerTurn } from "../ui/drawer.js";
import { button } from "../ui/element.js";
import { hush, say } from "../ui/notice.js";

function ask(url) {
  hush();
  enqueue({ method: "GET", url: new URL(url, location).href, target: drawer, scope: drawer, drawerTurn });
}

on("umf:uploaded", ({ reply, isAlone, input }) => {
  if (!(reply?.next && isAlone)) return;
  // The upload may have been slow, and the GM may be in the middle of something else by now.
  const isTyping = document.activeElement.matches("textarea, input[type=text], input[type=search]");
  const isFree = drawer.open ? drawer.contains(input) && !hasUnsentText(drawer) : !isTyping;
  if (isFree) ask(reply.next);
  else say("Added.", reply.title, { calm: true, offer: button("Show", () => ask(reply.next)) });
});
