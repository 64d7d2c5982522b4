import { startCheck } from "./check.js";
import { openFile, startData } from "./data.js";
import { startDownloads } from "./downloads.js";
import { quiet, runsInBrowser } from "./engine.js";
import { startExplore } from "./explore.js";
import { startLinks } from "./links.js";
import { startOwnLine } from "./own-line.js";
import { showPractice, startPractice } from "./practice.js";
import { refresh, startResults } from "./results.js";
import { startSettings } from "./settings.js";
import { startShuffle } from "./shuffle.js";
import { openStore, recall } from "./store.js";
import { openTeachersFile, showTeach, startTeach } from "./teach.js";
import { goTo, startViews, whenEntering } from "./views.js";
import { restore } from "./work.js";

function acceptDroppedFiles() {
  const highlight = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => highlight(Boolean(event.relatedTarget)));
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    highlight(false);
    if (!file) return;
    event.preventDefault();
    if (document.body.dataset.view === "practice") goTo("analyze");
    (document.body.dataset.view === "teach" ? openTeachersFile : openFile)(file);
  });
}

startViews();
await openStore();
startSettings();
startData();
startResults();
startExplore();
startOwnLine();
startShuffle();
startCheck();
startPractice();
startTeach();
startDownloads();
acceptDroppedFiles();
whenEntering("analyze", refresh);
whenEntering("check", refresh);
whenEntering("practice", showPractice);
whenEntering("teach", showTeach);
if (recall("work")) restore(recall("work"));
goTo(recall("view") ?? "analyze");
document.body.classList.add("arranged");
await startLinks();

// Last, so that filling the offline cache does not slow the first result.
await quiet();
if (runsInBrowser) navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
