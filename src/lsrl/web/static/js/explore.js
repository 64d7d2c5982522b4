// Moving, adding and leaving out points, by pointer or keyboard.
import { find, findAll, onClick } from "./dom.js";
import { followPointer, frameOf, placeOver } from "./frame.js";
import { movePoint, onShown, pendingMove, setDragging, shown } from "./results.js";
import { onSelect, select, selection } from "./selection.js";
import { cellAt, rowCount } from "./table.js";
import { canRedo, canUndo, change, fields, onWorkChange, redo, undo, work } from "./work.js";

const [scatter, residuals] = [find("#scatter"), find("#residuals")];
const REACH_PIXELS = { touch: 24, other: 14 };
const NUDGES_ACROSS_THE_PLOT = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const canExplore = () => document.body.dataset.view === "analyze" && shown?.line;
const isPoint = (row) =>
  row !== null && [fields().x, fields().y].every((column) => cellAt(work.table, row, column));
const dotOf = (row, plot = scatter) =>
  frameOf(plot)
    ?.dots()
    .find((dot) => dot.row === row);

function dotNear(plot, { clientX, clientY }, pointerType) {
  if (!canExplore()) return null;
  let [nearest, least] = [null, REACH_PIXELS[pointerType] ?? REACH_PIXELS.other];
  for (const dot of frameOf(plot)?.dots() ?? []) {
    const distance = Math.hypot(dot.x - clientX, dot.y - clientY);
    if (distance < least) [nearest, least] = [dot, distance];
  }
  return nearest;
}

/** Starts a step of undo, leaves the present line as a ghost, and holds the axes still. */
function beginChange(gesture = null, patch = {}) {
  const held = { scatter: frameOf(scatter)?.spans, residuals: frameOf(residuals)?.spans };
  change({ ghost: shown.line, held, ...patch }, gesture);
}

function addPoint(place) {
  let row = rowCount(work.table);
  while (pendingMove(row)) row++;
  beginChange();
  movePoint(row, place);
  select("chosen", row, "plot");
}

function toggleLeftOut() {
  const row = selection.chosen;
  if (!canExplore() || !isPoint(row)) return;
  const others = work.excluded.filter((other) => other !== row);
  beginChange(null, { excluded: others.length < work.excluded.length ? others : [...others, row] });
}

function press(event) {
  const plot = event.currentTarget;
  if (event.button !== 0 || event.target.closest(".handle")) return;
  const dot = dotNear(plot, event, event.pointerType);
  select("chosen", dot?.row ?? null, "plot");
  if (!dot || plot !== scatter) return;
  const frame = frameOf(scatter);
  followPointer(scatter, event, {
    begin() {
      setDragging(true);
      beginChange();
    },
    move: (across, down) => movePoint(dot.row, frame.placeAt(dot.x + across, dot.y + down)),
    end: () => setDragging(false),
  });
}

let nudged = { row: null };

function nudge([across, up]) {
  const [frame, dot] = [frameOf(scatter), dotOf(selection.chosen)];
  if (!dot) return;
  if (nudged.row !== dot.row || nudged.ghost !== work.ghost || !work.ghost) {
    beginChange();
    nudged = { row: dot.row, ghost: work.ghost, ...frame.placeAt(dot.x, dot.y) };
  }
  const [from, to] = [frame.at(0, 0), frame.at(across, up)];
  const axis = across ? "x" : "y";
  nudged[axis] += (to[axis] - from[axis]) / NUDGES_ACROSS_THE_PLOT;
  movePoint(dot.row, { [axis]: nudged[axis] });
}

function chooseNext([across, up]) {
  const dots = frameOf(scatter).dots();
  dots.sort((a, b) => (across ? a.x - b.x : b.y - a.y) || a.row - b.row);
  const rows = [...new Set(dots.map((dot) => dot.row))];
  const place = rows.indexOf(selection.chosen);
  const next = place < 0 ? 0 : (place + (across || up)) % rows.length;
  select("chosen", rows.at(next) ?? null, "plot");
}

function pressKey(event) {
  if (event.target !== scatter || !canExplore()) return;
  const arrow = ARROWS[event.key];
  if (arrow) (event.shiftKey ? nudge : chooseNext)(arrow);
  else if (event.key === "Delete" || event.key === "Backspace") toggleLeftOut();
  else if (event.key === "Escape") select("chosen", null, "plot");
  else return;
  event.preventDefault();
}

function describe(row) {
  const columns = [fields().x, fields().y, shown?.label];
  const dragged = (column) =>
    pendingMove(row) &&
    shown?.cells.find((cell) => `${cell.row} ${cell.column}` === `${row} ${column}`);
  const [x, y, label] = columns.map((c) => dragged(c)?.text ?? cellAt(work.table, row, c));
  return `${label || `Row ${row + 1}`}: (${x}, ${y})`;
}

function showSelection() {
  for (const [kind, row] of Object.entries(selection)) {
    for (const dot of findAll(`#plots .${kind}`)) dot.classList.remove(kind);
    for (const dot of findAll(`#plots [data-index="${row}"]`)) dot.classList.add(kind);
  }
  const isDrawn = (row) => work.source === "data" && find(`[data-index="${row}"]`, scatter);
  const leftOut = work.excluded.includes(selection.chosen);
  find("#leave-out").disabled = !isPoint(selection.chosen);
  find("#leave-out span").textContent = leftOut ? "Put back" : "Leave out";
  find("#chosen-point").textContent = isDrawn(selection.chosen)
    ? describe(selection.chosen) + (leftOut ? ", left out" : "")
    : "";
  const pointedAt = selection.hovered ?? (scatter.matches(":focus") ? selection.chosen : null);
  showTip(isDrawn(pointedAt) ? pointedAt : null);
}

function showTip(row) {
  const tip = find("#tip");
  tip.hidden = row === null;
  if (tip.hidden) return;
  tip.textContent = describe(row);
  const { x, y } = dotOf(row);
  const half = tip.offsetWidth / 2;
  placeOver(tip, { x: Math.max(half, Math.min(x, innerWidth - half - 16)), y });
}

function listenToPointer(plot) {
  plot.addEventListener("pointerdown", press);
  plot.addEventListener("pointerleave", () => select("hovered", null, "plot"));
  plot.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const dot = dotNear(plot, event, event.pointerType);
    plot.classList.toggle("over-dot", Boolean(dot));
    select("hovered", dot?.row ?? null, "plot");
  });
}

function undoByKey(event) {
  const inTextField = event.target.matches("textarea, input:not([type], #grid input)");
  if (!(event.ctrlKey || event.metaKey) || inTextField || !find("#work").offsetParent) return;
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

export function startExplore() {
  [scatter, residuals].forEach(listenToPointer);
  scatter.addEventListener("keydown", pressKey);
  scatter.addEventListener("blur", showSelection);
  scatter.addEventListener("dblclick", (event) => {
    if (!canExplore() || event.target.closest(".handle") || dotNear(scatter, event)) return;
    const place = frameOf(scatter).placeAt(event.clientX, event.clientY);
    if (frameOf(scatter).contains(place)) addPoint(place);
  });
  // A finger on a point drags it, and anywhere else scrolls the page.
  const holdPage = (event) => dotNear(scatter, event.touches[0], "touch") && event.preventDefault();
  scatter.addEventListener("touchstart", holdPage, { passive: false });
  onClick("#add-point", () => {
    addPoint(frameOf(scatter).at(0.5, 0.85));
    scatter.focus();
  });
  onClick("#leave-out", toggleLeftOut);
  onClick("#undo", undo);
  onClick("#redo", redo);
  for (const button of findAll("[data-undo]")) button.addEventListener("click", undo);
  document.addEventListener("keydown", undoByKey);
  onWorkChange(() => {
    for (const button of findAll("#undo, [data-undo]")) button.disabled = !canUndo();
    find("#redo").disabled = !canRedo();
  });
  onSelect(showSelection);
  onShown(showSelection);
}
