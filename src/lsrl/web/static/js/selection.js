// Which row is under the pointer and which is chosen, shared by the grid and both plots.

export const selection = { hovered: null, chosen: null };

const listeners = [];

export const onSelect = (listener) => listeners.push(listener);

/** `from` is "grid" or "plot", so that each can scroll to or point at what the other picked. */
export function select(kind, row, from) {
  if (selection[kind] === row) return;
  selection[kind] = row;
  for (const listener of listeners) listener(row, from);
}
