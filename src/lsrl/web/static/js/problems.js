// Puts each of the library's messages beside the field that it is about.
import { find, findAll } from "./dom.js";

/** Messages go in their named slot, or after their field, or else in the `fallback` slot. */
export function showProblems(root, problems = {}, fallback) {
  for (const note of findAll(".problem.of-field", root)) note.remove();
  for (const field of findAll("[aria-invalid]", root)) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  const slots = new Map(findAll("[data-problem]", root).map((s) => [s.dataset.problem, s]));
  const texts = new Map();
  for (const [name, message] of Object.entries(problems)) {
    if (name === "page") continue;
    const field = slots.has(name) ? null : find(`.field [name="${CSS.escape(name)}"]`, root);
    field?.closest("details")?.setAttribute("open", "");
    if (field?.offsetParent) markField(field, message);
    else texts.set(slots.has(name) ? name : fallback, message);
  }
  for (const [name, slot] of slots) {
    if (!slot.hasAttribute("data-kept")) setText(slot, texts.get(name) ?? "");
  }
}

/** Sets a slot that `showProblems` leaves alone, for the outcome of a single action. */
export function showOutcome(name, problems = {}) {
  const slot = find(`[data-problem="${name}"]`);
  slot.toggleAttribute("data-kept", true);
  setText(slot, problems.page ? "" : Object.values(problems).join(" "));
}

function setText(slot, text) {
  if (slot.textContent !== text) slot.textContent = text;
}

function markField(field, message) {
  const note = Object.assign(document.createElement("p"), {
    className: "problem of-field",
    id: `problem-${field.form?.id}-${field.name}`,
    role: "status",
    textContent: message,
  });
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", note.id);
  field.closest(".field").after(note);
}
