// What only the visitor's browser can tell of the set-up: whether it used HTTPS, and whether a stream reaches it.
const PATIENCE = 4000;
const { publicUrl, stream } = document.getElementById("findings").dataset;

function show(name) {
  document.getElementById(name).hidden = false;
}

function conclude(name) {
  clearTimeout(timer);
  source.close();
  document.getElementById("listening").remove();
  show(name);
}

if (publicUrl && new URL(publicUrl).protocol !== location.protocol) show("other_scheme");
else show(location.protocol === "https:" ? "https" : "plain_http");

const source = new EventSource(stream);
const timer = setTimeout(() => conclude("stream_held"), PATIENCE);
source.addEventListener("heartbeat", () => conclude("stream_prompt"));
source.addEventListener("error", () => conclude("stream_failed"));
