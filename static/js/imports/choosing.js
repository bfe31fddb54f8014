// A file or a folder reaches Bring in your notes by its two buttons, or by a drop anywhere on the page.
import { refuse, send } from "./sending.js";

const dropzone = document.getElementById("dropzone");
// Hidden folders can hold far more than the notes do. Only Obsidian's settings for templates are of any use.
const SETTINGS = /(^|\/)\.obsidian\/(templates\.json|plugins\/(templater-obsidian\/(data\.json)?)?)?$/;
const isWanted = (path) => !/(^|\/)\./.test(path) || SETTINGS.test(path);

// A folder goes as one stream: a line that lists its files, and then the files end to end.
function sendFolder(name, found) {
  const listing = JSON.stringify(found.map(([path, file]) => [path.toWellFormed?.() ?? path, file.size]));
  send(new Blob([listing, "\n", ...found.map(([, file]) => file)]), { filename: name, files: found.length });
}

async function* filesIn(entry) {
  const path = entry.fullPath.slice(1);
  if (!isWanted(entry.isFile ? path : `${path}/`)) return;
  if (entry.isFile) return yield [path, await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length; some = await next()) {
    for (const inner of some) yield* filesIn(inner);
  }
}

async function takeDrop({ items, files }) {
  // The entries can be had only while the event lasts.
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (files.length === 1 && !entries[0]?.isDirectory) return send(files[0], { filename: files[0].name });
  const found = entries.length ? [] : [...files].map((file) => [file.name, file]);
  try {
    for (const entry of entries) for await (const one of filesIn(entry)) found.push(one);
  } catch {
    return refuse("That folder can't be read. Zip it, and drop the ZIP.");
  }
  sendFolder(entries.length === 1 ? entries[0].name : `${found.length} files`, found);
}

dropzone.addEventListener("change", ({ target }) => {
  const files = [...target.files];
  if (files.length && target.webkitdirectory) {
    // Before iOS 18.4 the button picks loose files, which have no path.
    const found = files.map((file) => [file.webkitRelativePath || `Files/${file.name}`, file]);
    sendFolder(found[0][0].split("/")[0], found.filter(([path]) => isWanted(path)));
  } else if (files.length) send(files[0], { filename: files[0].name });
  // The same file may be picked again.
  target.value = "";
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  dropzone.setAttribute("data-dropping", "");
});
document.addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) dropzone.removeAttribute("data-dropping");
});
document.addEventListener("drop", (event) => {
  dropzone.removeAttribute("data-dropping");
  if (!carriesFiles(event)) return;
  event.preventDefault();
  takeDrop(event.dataTransfer);
});
