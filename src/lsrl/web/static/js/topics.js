// A list of topics to tick, in groups.
import { find, findAll } from "./dom.js";

/** `changed` gets the ticked topics, or null for all. The result shows such a choice. */
export function topicPicker(root, changed) {
  const boxes = findAll("[data-topic]", root);

  function show(topics) {
    for (const box of boxes) box.checked = topics?.includes(box.dataset.topic) ?? true;
    for (const group of findAll(".topic-group", root)) {
      const ticked = findAll("[data-topic]", group).map((box) => box.checked);
      const whole = find("[data-whole-group]", group);
      whole.checked = ticked.every(Boolean);
      whole.indeterminate = !whole.checked && ticked.some(Boolean);
    }
  }

  root.addEventListener("change", ({ target }) => {
    if (target.matches("[data-whole-group]")) {
      const members = findAll("[data-topic]", target.closest(".topic-group"));
      for (const box of members) box.checked = target.checked;
    }
    const ticked = boxes.filter((box) => box.checked).map((box) => box.dataset.topic);
    const topics = ticked.length === boxes.length ? null : ticked;
    show(topics);
    changed(topics);
  });
  return show;
}
