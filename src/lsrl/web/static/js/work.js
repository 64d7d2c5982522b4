// The analysis being worked on, with undo. Every change replaces `work` and tells the listeners.
import { keep } from "./store.js";
import { BLANK_TABLE, parseTable, tableText } from "./table.js";

const UNDO_DEPTH = 200;
const BLANK = {
  source: "data",
  fields: { data: { x: "0", y: "1" }, summary: {}, equation: {}, printout: {} },
  table: BLANK_TABLE,
  excluded: [],
  answers: {},
  example: "",
  ownLine: null,
  ghost: null,
  held: null,
};

export let work = BLANK;

const listeners = [];
const past = [];
let future = [];
let lastGesture = null;

export const onWorkChange = (listener) => listeners.push(listener);
export const fields = () => work.fields[work.source];
export const hasWork = () => work !== BLANK;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** Changes with the same `gesture`, such as the keystrokes in one cell, are undone together. */
export function change(patch, gesture = null) {
  if (gesture === null || gesture !== lastGesture) past.push(work);
  if (past.length > UNDO_DEPTH) past.shift();
  future = [];
  lastGesture = gesture;
  replace({ ...work, ...patch });
}

/** A change that is not worth a step of undo. */
export const adjust = (patch) => replace({ ...work, ...patch });

export const withFields = (changed) => ({
  fields: { ...work.fields, [work.source]: { ...fields(), ...changed } },
});

/** What only made sense for the points as they were plotted. */
export const FRESH_PLOT = { ghost: null, held: null };

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from, to) {
  if (!from.length) return;
  to.push(work);
  lastGesture = null;
  // Written answers have their own undo, in their text boxes.
  replace({ ...from.pop(), answers: work.answers }, true);
}

function replace(next, undone = false) {
  const before = work;
  work = next;
  keep("work", { ...work, table: tableText(work.table) });
  for (const listener of listeners) listener(before, undone);
}

export function restore(saved) {
  replace({ ...BLANK, ...saved, table: parseTable(saved.table) });
}

/** Starts on a new table or problem, as the handler gave it. What the other sources hold stays. */
export function load({ source, fields: given, table, excluded = [], example = "" }) {
  const data = source === "data" ? { table: parseTable(table), excluded, example } : {};
  const unmarked = Object.entries(work.answers).map(([kind, { text }]) => [kind, { text }]);
  const fresh = { ...FRESH_PLOT, ownLine: null, answers: Object.fromEntries(unmarked) };
  const patch = { source, fields: { ...work.fields, [source]: given }, ...data, ...fresh };
  if (hasWork()) change(patch);
  else adjust(patch);
}

/** A request about the current work, as the arguments of `ask`. */
export function aboutWork(action, details = {}) {
  const { source, excluded, example, table } = work;
  const request = { action, source, fields: fields(), excluded, example, ...details };
  return [request, source === "data" ? tableText(table) : ""];
}
