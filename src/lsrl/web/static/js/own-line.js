// The two handles of the student's own line.
import { find, findAll } from "./dom.js";
import { followPointer, frameOf, placeOver } from "./frame.js";
import { onShown, setDragging, shown } from "./results.js";
import { adjust, change, fields, work } from "./work.js";

const scatter = find("#scatter");
const handles = findAll(".handle", scatter);
const NUDGES_UP_THE_PLOT = { coarse: 50, fine: 500 };

/** The line is the height of each handle, on the plot's own scale. */
const heights = () => work.ownLine ?? shown.handles.map(({ y }) => y);

function moved(end, y) {
  const [, , low, high] = frameOf(scatter).spans;
  const kept = Math.max(low, Math.min(y, high));
  return { ownLine: heights().map((height, which) => (which === end ? kept : height)) };
}

function drag(handle, end, event) {
  const frame = frameOf(scatter);
  const start = frame.screenAt(shown.handles[end]);
  followPointer(handle, event, {
    begin() {
      setDragging(true);
      change({});
    },
    move: (_, down) => adjust(moved(end, frame.placeAt(start.x, start.y + down).y)),
    end: () => setDragging(false),
  });
}

function nudge(end, event) {
  const up = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!up) return;
  event.preventDefault();
  const [, , low, high] = frameOf(scatter).spans;
  const step = (high - low) / NUDGES_UP_THE_PLOT[event.shiftKey ? "fine" : "coarse"];
  change(moved(end, heights()[end] + up * step), "own line");
}

function showHandles() {
  const inUse = Boolean(fields().own_line && shown?.handles && frameOf(scatter));
  find("#own-line").hidden = !inUse;
  handles.forEach((handle, end) => {
    handle.hidden = !inUse;
    if (inUse) placeOver(handle, frameOf(scatter).screenAt(shown.handles[end]));
  });
}

export function startOwnLine() {
  handles.forEach((handle, end) => {
    handle.addEventListener("pointerdown", (event) => drag(handle, end, event));
    handle.addEventListener("keydown", (event) => nudge(end, event));
  });
  onShown(showHandles);
}
