// The fields of the Analyze view: what they show, and what changing one does to the work.
import { delegate, find, findAll, onClick, setOptions, showOnly } from "./dom.js";
import { onFieldInput, showValues } from "./form.js";
import { headerOf } from "./table.js";
import { adjust, change, FRESH_PLOT, fields, onWorkChange, withFields, work } from "./work.js";

const form = find("#work");
const FRESH_AXES = { ...FRESH_PLOT, ownLine: null };
const OF_EACH_VARIABLE = ["", "_name", "_unit", "_aliases", "_transform"];
const OF_X = { x_name: "", x_unit: "", x_aliases: "", x_transform: "", predict: "", observed: "" };
const OF_Y = { y_name: "", y_unit: "", y_aliases: "", y_transform: "", y_min: "", y_max: "" };
const CLEARED_WITH = { x: OF_X, y: { ...OF_Y, observed: "" } };
const CHANGE_THE_AXES = ["x", "y", "x_transform", "y_transform", "date_order", "decimal"];
const CHANGE_THE_PLOT = ["against_fitted", "bands", "by"];

function swap() {
  const swapped = { ...OF_X, ...OF_Y, experiment: "" };
  for (const suffix of OF_EACH_VARIABLE) {
    swapped[`x${suffix}`] = fields()[`y${suffix}`] ?? "";
    swapped[`y${suffix}`] = fields()[`x${suffix}`] ?? "";
  }
  change({ ...withFields(swapped), ...FRESH_AXES });
}

function setField(name, value) {
  const otherAxis = { x: "y", y: "x" }[name];
  if (name === "source") adjust({ source: value });
  else if (name === "panel") adjust(withFields({ panel: value }));
  else if (otherAxis && fields()[otherAxis] === value) swap();
  else {
    const patch = withFields({ ...CLEARED_WITH[name], [name]: value });
    if (CHANGE_THE_AXES.includes(name)) Object.assign(patch, FRESH_AXES);
    if (CHANGE_THE_PLOT.includes(name)) Object.assign(patch, FRESH_PLOT);
    change(patch, `${work.source} ${name}`);
  }
}

function showSettings() {
  const columns = work.table.map((_, column) => [String(column), headerOf(work.table, column)]);
  for (const name of ["x", "y"]) setOptions(form.elements[name], columns);
  setOptions(form.elements.by, [["", "Nothing"], ...columns]);
  setOptions(form.elements.label, [["", "Automatic"], ...columns]);
  showValues(form, { ...fields(), source: work.source });
  showValues(find("#download-form"), fields());
  form.dataset.source = work.source;
  showOnly("sources", work.source);
  showOnly("panels", form.elements.panel.value);
  find("#example").value = work.example;
  for (const credit of findAll("[data-credit]")) {
    credit.hidden = credit.dataset.credit !== work.example;
  }
}

/** On a phone the settings start folded, so that the results are not pushed out of sight. */
function foldWhenNarrow() {
  const narrow = matchMedia("(max-width: 56rem)");
  const fold = () => find("#settings").toggleAttribute("open", !narrow.matches);
  narrow.addEventListener("change", fold);
  fold();
}

export function startSettings() {
  foldWhenNarrow();
  onFieldInput(form, setField);
  onFieldInput(find("#download-form"), (name, value) => adjust(withFields({ [name]: value })));
  onClick("#swap", swap);
  delegate(form, "click", "[data-offer]", ({ dataset }) => {
    change({ ...withFields(JSON.parse(dataset.offer)), ...FRESH_AXES });
    find("#results").focus({ preventScroll: true });
    find("#results").scrollIntoView();
  });
  onWorkChange(showSettings);
  showSettings();
}
