// Plays the shuffle test, from the first shuffle to the last, as frames drawn by the handler.
import { fill, find, onClick, randomSeed } from "./dom.js";
import { newestOnly } from "./engine.js";
import { showOutcome } from "./problems.js";
import { aboutWork, onWorkChange } from "./work.js";

const askNewest = newestOnly();
const stage = find("#shuffle-stage");
let timer;
let run = 0;

function play([frame, ...later]) {
  fill(stage, frame.markup);
  stage.dataset.state = later.length ? "playing" : "finished";
  if (later.length) timer = setTimeout(play, frame.milliseconds, later);
}

function stop() {
  run++;
  clearTimeout(timer);
  fill(stage);
  showOutcome("shuffle");
  delete stage.dataset.state;
}

async function shuffle() {
  stop();
  const thisRun = run;
  const reply = await askNewest(...aboutWork("shuffle", { seed: randomSeed() }));
  if (!reply || thisRun !== run) return;
  showOutcome("shuffle", reply.problems);
  if (!reply.frames) return;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  play(still ? reply.frames.slice(-1) : reply.frames);
  stage.scrollIntoView({ block: "nearest" });
}

export function startShuffle() {
  onClick("#run-shuffle", shuffle);
  onWorkChange(stop);
}
