// Keeps a form's named controls and a plain object of strings in step.

export function valueIn(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "";
  return control.value;
}

/** A radio group or menu with no value given shows its first choice. */
export function showValues(form, values) {
  for (const control of form.querySelectorAll("[name]")) {
    const value = values[control.name] ?? "";
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.type === "radio") {
      const group = [...form.elements[control.name]];
      control.checked = control === (group.find((radio) => radio.value === value) ?? group[0]);
    } else if (control.value !== value) control.value = value;
  }
}

export function onFieldInput(form, action) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target.name) action(target.name, valueIn(target));
  });
}
