import "./net/htmx-bridge.js";
import "./net/live.js";
import "./forms/autosave.js";
import "./forms/pending.js";
import "./forms/drafts.js";
import "./forms/choosing.js";
import "./forms/ask-to-leave.js";
import "./ui/live-drawer.js";
import "./ui/place.js";
import "./ui/controls.js";
import "./ui/search.js";
import "./ui/pause.js";
import "./ui/kept.js";
import "./ui/announce.js";
import "./ui/reveal-cards.js";
import "./ui/faces.js";
import "./pictures/choosing.js";
import "./offline/unsent-bar.js";
import "./offline/tallies.js";
import "./offline/rolls.js";
import "./offline/keep.js";
import "./offline/seat-ended.js";
import { setBusy } from "./net/busy.js";
import { startOutbox } from "./net/outbox.js";

// Every module is listening by now. htmx may not have found the page's triggers until it has loaded.
startOutbox();
addEventListener("load", () => setBusy("starting", false));
