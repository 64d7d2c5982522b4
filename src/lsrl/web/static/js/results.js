// Asks for the analysis whenever the work changes, and shows each part in its place.
import { copy, delegate, fill, find, findAll, fromTemplate } from "./dom.js";
import { ask, inTurn } from "./engine.js";
import { showProblems } from "./problems.js";
import { withCells } from "./table.js";
import { aboutWork, adjust, onWorkChange, work } from "./work.js";

const form = find("#work");
const results = find("#results");
const listeners = [];
const STANDARD_REM = 16;
const SHARE_OF_HEIGHT = { analyze: 0.46, check: 0.34 };

/** The last reply that had results. */
export let shown = null;
export const onShown = (listener) => listeners.push(listener);

let started = false;
let shownSource = null;
let dragging = false;
let writingCells = false;
/** Where points have been moved to, by row, until the handler has put that into cells. */
let moves = new Map();

/** A typo leaves the last results in view, faded. Those of some other problem would mislead. */
export function forgetResults() {
  shownSource = null;
}

export const pendingMove = (row) => moves.get(row);

export function movePoint(row, place) {
  moves.set(row, { ...moves.get(row), row, ...place });
  refresh();
}

/** During a drag only the line and the plots are worked out. */
export function setDragging(now) {
  dragging = now;
  results.classList.toggle("dragging", now);
  // Its legend comes and goes, which would jolt the plot below it on a phone.
  find("#scatter").style.height = now ? `${find("#scatter").offsetHeight}px` : "";
  if (!now) refresh();
}

/** In units that make the plots' text grow with the page's. */
export function plotSize() {
  const scale = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = find("#scatter").clientWidth || 480;
  const room = innerHeight * SHARE_OF_HEIGHT[document.body.dataset.view];
  const height = Math.min(0.72 * width, Math.max(room, 15 * scale));
  return [width, height].map((length) => Math.round((length * STANDARD_REM) / scale));
}

export const refresh = inTurn(async () => {
  if (!started || !form.offsetParent) return;
  const { ghost, held, ownLine, source } = work;
  const [queue, sent] = [moves, [...moves.values()]];
  const size = plotSize();
  const details = { ghost, held, own_line: ownLine, moves: sent, live: dragging, size };
  const reply = await ask(
    ...aboutWork("analyze", { ...details, view: document.body.dataset.view }),
  );
  if (queue !== moves || source !== work.source) return;
  if (!details.live) {
    for (const move of sent) if (moves.get(move.row) === move) moves.delete(move.row);
    if (reply.cells?.length) writeCells(reply.cells);
  }
  show(reply, details.live);
  if (!dragging && reply.regions && String(size) !== String(plotSize())) refresh();
});

function writeCells(cells) {
  const put = (table, { row, column, text }) => withCells(table, row, column, [[text]]);
  writingCells = true;
  adjust({ table: cells.reduce(put, work.table), example: "" });
  writingCells = false;
}

function show(reply, live) {
  const stale = !reply.regions && !reply.waiting && shownSource === work.source;
  results.dataset.state = reply.regions ? "ready" : stale ? "stale" : "empty";
  for (const region of findAll("[data-region]", results)) region.inert = stale;
  if (reply.regions) {
    [shown, shownSource] = [live ? { ...shown, ...reply } : reply, work.source];
    for (const [name, markup] of Object.entries(reply.regions)) showRegion(name, markup);
    find("#plots").classList.toggle("both", Boolean(reply.regions.residuals));
  } else {
    fill(find('[data-region="notes"]'), reply.offers);
    if (!stale) [shown, shownSource] = [null, null];
  }
  if (!live) showBesideFields(reply.problems);
  for (const listener of listeners) listener(reply);
}

function showBesideFields(problems) {
  for (const name of ["x_name", "x_unit", "y_name", "y_unit"]) {
    form.elements[name].placeholder = shown?.placeholders?.[name] ?? "";
  }
  showProblems(form, problems, "source");
}

function showRegion(name, markup) {
  const region = find(`[data-region="${name}"]`);
  if (!fill(region, markup)) return;
  for (const sentence of findAll("p[data-kind]", region)) {
    sentence.append(fromTemplate("copy-button"));
  }
}

export function startResults() {
  onWorkChange((before, undone) => {
    if (writingCells) return;
    if (undone || (before.ghost && !work.ghost)) moves = new Map();
    const onlyAnswers = Object.keys(work).every((k) => k === "answers" || work[k] === before[k]);
    if (!onlyAnswers || !started) {
      started = true;
      refresh();
    }
  });
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width && shown) refresh();
    width = contentRect.width;
  }).observe(find("#scatter"));
  delegate(results, "click", "[data-copy]", (button) => {
    copy(find(".text", button.parentElement).textContent);
  });
}
