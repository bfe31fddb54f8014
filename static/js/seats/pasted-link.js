// An installed app has no address bar, and on an iPhone a tapped link never opens in it.
import { showRefusal } from "../forms/refusals.js";

// A link often comes with the words around it, and sometimes without its scheme.
const LINK = /(?:https?:\/\/)?([\w.:[\]-]+)(\/(?:join\/|key#|c\/|ch\/)[\w/?=&#%-]+)/i;
const form = document.getElementById("pasted-link");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [, host, path] = form.elements.link.value.match(LINK) ?? [];
  // A private link is a key, so one for another server is never shown to this one.
  if (host?.toLowerCase() === location.host) return location.assign(path);
  const message = host
    ? `That link is for ${host}, and this is ${location.host}. Open it in your browser.`
    : "That isn't a link to a table. Copy all of it, and paste it again.";
  showRefusal(form, { field: "link", message });
});
