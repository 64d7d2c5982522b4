// Getting data in: the grid, pasting, files and examples.
import { find, findAll, onClick, onFileChosen, setOptions } from "./dom.js";
import { newestOnly } from "./engine.js";
import { Grid } from "./grid.js";
import { showOutcome } from "./problems.js";
import { forgetResults } from "./results.js";
import { onSelect, select, selection } from "./selection.js";
import { BLANK_TABLE, parseTable, tableText, withCells, withoutRow } from "./table.js";
import {
  change,
  FRESH_PLOT,
  fields,
  hasWork,
  load,
  onWorkChange,
  withFields,
  work,
} from "./work.js";

const askNewest = newestOnly();
const BLANK_DATA = { source: "data", fields: { x: "0", y: "1" }, table: tableText(BLANK_TABLE) };
const MORE_THAN_A_CELL = [
  /[\t\n\r]/,
  /\d[,;]? +[-−]?\.?\d\S* +[-−]?\.?\d/, // 3, 5, 8
  /^(?!\d{1,3}(,\d{2,3})*,\d{3}(\.\d+)?$)[-−\d.]+([,;][-−\d.]+){2,}$/, // 3,5,8 but not 1,200,000
  /\d\)[,;]? *\(/, // (1, 2) (3, 4)
];
let grid;
let workbook = null;

/** Asks for new work and starts on it. Gives the reply, or null if a later request overtook it. */
export async function loadFrom(request, attachment, slot = "file") {
  const reply = await askNewest(request, attachment ?? "");
  if (!reply) return null;
  showOutcome(slot, reply.problems);
  if (reply.work) startOn(reply.work);
  return reply;
}

/** The page opens with an example, unless the user has begun while it was starting. */
export async function loadFirstExample() {
  const reply = await askNewest({ action: "example" });
  if (reply?.work && !hasWork()) startOn(reply.work);
}

function startOn(newWork) {
  find("#sheet-choice").hidden = true;
  select("chosen", null);
  forgetResults();
  load(newWork);
  grid.reveal({ row: 0, column: 0 });
}

export async function openFile(file, sheet = "") {
  if (work.source !== "data" && work.source !== "printout") change({ source: "data" });
  const slot = work.source === "data" ? "file" : "address";
  const request = { action: "read", source: work.source, fields: { name: file.name, sheet } };
  const reply = await loadFrom(request, file, slot);
  if (!reply?.sheets) return;
  workbook = file;
  const sheets = reply.sheets.map((name) => [name, name]);
  setOptions(find("#sheet"), sheets);
  find("#sheet").value = reply.sheet;
  find("#sheet-choice").hidden = sheets.length < 2;
}

async function paste(event, place = { row: -1, column: 0 }) {
  const text = event.clipboardData.getData("text/plain");
  const mayBeEquation = text.includes("=") && !event.target.closest("#grid");
  if (!mayBeEquation && !MORE_THAN_A_CELL.some((pattern) => pattern.test(text.trim()))) return;
  event.preventDefault();
  const reply = await loadFrom({ action: "paste", ...place }, text);
  if (!reply?.block) return;
  // Cells pasted at the top of an example would otherwise mix with what is left of it.
  const replacesExample = work.example && place.row <= 0;
  if (replacesExample) startOn(BLANK_DATA);
  const table = withCells(work.table, reply.row, place.column, parseTable(reply.block));
  change({ table, example: "", ...FRESH_PLOT, ...(reply.row < 0 && unnamed(place.column)) });
}

/** A new header means a new variable, so what was said of the old one goes. */
function unnamed(column) {
  const axis = ["x", "y"].find((name) => fields()[name] === String(column));
  const said = ["name", "unit", "aliases", "min", "max"].map((part) => [`${axis}_${part}`, ""]);
  return axis && withFields(Object.fromEntries(said));
}

function edit({ row, column }, text) {
  const table = withCells(work.table, row, column, [[text]]);
  const patch = { table, example: "", ...FRESH_PLOT, ...(row < 0 && unnamed(column)) };
  showOutcome("file");
  change(patch, `cell ${row} ${column}`);
}

function deleteRow(row) {
  const kept = work.excluded.filter((other) => other !== row);
  const excluded = kept.map((other) => (other > row ? other - 1 : other));
  change({ table: withoutRow(work.table, row), excluded, example: "", ...FRESH_PLOT });
}

function addColumn() {
  change({ table: [...work.table, [""]] });
  grid.focus({ row: -1, column: work.table.length - 1 });
}

function clear() {
  showOutcome("file");
  startOn(BLANK_DATA);
  grid.focus({ row: 0, column: 0 });
}

function showGrid() {
  const { x, y } = work.fields.data;
  const excluded = new Set(work.excluded);
  const rowClass = (row) =>
    Object.entries({
      excluded: excluded.has(row),
      hovered: row === selection.hovered,
      chosen: row === selection.chosen,
    })
      .flatMap(([name, holds]) => (holds ? [name] : []))
      .join(" ");
  find("#put-all-back").hidden = !excluded.size;
  grid.show(work.table, { [x]: "x", [y]: "y" }, rowClass);
}

export function startData() {
  grid = new Grid(find("#grid"), {
    edit,
    paste,
    deleteRow,
    hover: (row) => select("hovered", row, "grid"),
    choose: (row) => select("chosen", row, "grid"),
  });
  onWorkChange(showGrid);
  showGrid();
  onSelect((row, from) => {
    const typing = find("#grid").contains(document.activeElement);
    if (from === "plot" && row !== null && !typing) grid.reveal({ row });
    else grid.draw();
  });
  onFileChosen("#open-file", "#data-file", openFile);
  onClick("#new-table", clear);
  onClick("#put-all-back", () => change({ excluded: [], ...FRESH_PLOT }));
  onClick("#add-column", addColumn);
  onClick("#fill-sample", () => loadFrom({ action: "sample", source: work.source }));
  find("#sheet").addEventListener("change", ({ target }) => openFile(workbook, target.value));
  find("#example").addEventListener("change", ({ target }) => {
    if (target.value) loadFrom({ action: "example", fields: { name: target.value } });
  });
  document.addEventListener("paste", (event) => {
    const inField = findAll("input:not([type]), textarea").includes(event.target);
    if (!inField && find("#grid").offsetParent) paste(event);
  });
}
