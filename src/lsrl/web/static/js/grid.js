// An editable grid. It has inputs only for the cells in view, so any size of table is quick.
import { delegate, find, fromTemplate } from "./dom.js";
import { cellAt, headerOf, rowCount } from "./table.js";

const SPARE_ROWS = 3;
const NARROWEST_COLUMN_REM = 4.5;
const ROW_REM = 1.75;
const TALLEST_PIXELS = 8_000_000;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const remPixels = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

export class Grid {
  #table = [];
  #rowClass = () => "";
  #roles = [];
  #first = { row: 0, column: 0 };
  #visible = { rows: 0, columns: 0 };
  #typedInRow = false;

  /** `on` holds the callbacks: edit, paste, deleteRow, hover and choose. */
  constructor(scroller, on) {
    this.scroller = scroller;
    this.window = find("table", scroller);
    new ResizeObserver(() => this.#layOut()).observe(scroller);
    scroller.addEventListener("scroll", () => this.#followScroll());
    scroller.addEventListener("pointerleave", () => on.hover(null));
    const listen = (type, selector, action) =>
      delegate(scroller, type, selector, (target, event) =>
        action(this.#placeOf(target), target, event),
      );
    listen("pointerover", "td, th", ({ row }) => on.hover(row < 0 ? null : row));
    listen("click", ".delete", ({ row }) => on.deleteRow(row));
    listen("paste", "input", (place, _, event) => on.paste(event, place));
    listen("input", "input", (place, input) => {
      this.#typedInRow = true;
      on.edit(place, input.value);
    });
    listen("focusin", "input", ({ row }, input) => {
      this.#makeTabStop(input);
      on.choose(row < 0 ? null : row);
    });
    listen("keydown", "input", (place, input, event) => {
      const deleting = event.key === "Delete" && event.shiftKey && place.row >= 0;
      const target = deleting ? place : this.#destination(place, input, event);
      if (!target) return;
      event.preventDefault();
      if (deleting) on.deleteRow(place.row);
      this.#typedInRow &&= target.row === place.row;
      this.focus(target);
    });
  }

  /** `roles` names what each column is used as, and `rowClass` styles a row. */
  show(table, roles, rowClass) {
    [this.#table, this.#roles, this.#rowClass] = [table, roles, rowClass];
    this.#layOut();
  }

  focus({ row, column }) {
    const place = {
      row: clamp(row, -1, this.#rowTotal() - 1),
      column: clamp(column, 0, this.#table.length - 1),
    };
    this.reveal(place);
    const line = this.window.rows[place.row < 0 ? 0 : place.row - this.#first.row + 1];
    const input = find("input", line.cells[place.column - this.#first.column + 1]);
    input.blur();
    input.focus({ preventScroll: true });
    input.select();
  }

  reveal({ row, column = this.#first.column }) {
    const { rows, columns } = this.#visible;
    if (row >= 0) this.#first.row = clamp(this.#first.row, row - rows + 1, row);
    this.#first.column = clamp(this.#first.column, column - columns + 1, column);
    const [last, room] = [this.#lastFirst(), this.#scrollRoom()];
    this.scroller.scrollTo(
      (room.x * this.#first.column) / (last.column || 1),
      (room.y * this.#first.row) / (last.row || 1),
    );
    this.draw();
  }

  draw() {
    for (const line of this.window.rows) {
      const { row } = this.#placeOf(line.cells[0]);
      line.className = row < 0 ? "headers" : this.#rowClass(row);
      line.ariaRowIndex = row + 2;
      line.cells[0].firstChild.textContent = row < 0 ? "Row" : row + 1;
      find(".delete", line)?.setAttribute("aria-label", `Delete row ${row + 1}`);
      for (const input of line.querySelectorAll("input")) this.#drawCell(input);
    }
  }

  #drawCell(input) {
    const { row, column } = this.#placeOf(input);
    const text = cellAt(this.#table, row, column);
    if (input.value !== text) input.value = text;
    const name = headerOf(this.#table, column);
    input.ariaLabel = row < 0 ? `Header of column ${column + 1}` : `${name}, row ${row + 1}`;
    input.title = text.length > 8 ? text : "";
    input.parentElement.dataset.role = this.#roles[column] ?? "";
  }

  #destination({ row, column }, input, { key, shiftKey, ctrlKey, metaKey }) {
    const lastColumn = this.#table.length - 1;
    const [atStart, atEnd] = [
      input.selectionStart === 0,
      input.selectionEnd === input.value.length,
    ];
    const nextRow = { row: row + 1, column: 0 };
    // Tab runs on through the table only while entering data. Otherwise it leaves the grid.
    const onward = column < lastColumn ? { row, column: column + 1 } : nextRow;
    const rowBelowIsBlank = row + 1 >= rowCount(this.#table);
    const reach = ctrlKey || metaKey ? Infinity : 1;
    return {
      ArrowUp: { row: row - reach, column },
      ArrowDown: {
        row: Math.min(row + reach, Math.max(row + 1, rowCount(this.#table) - 1)),
        column,
      },
      ArrowLeft: atStart && !shiftKey && column > 0 && { row, column: column - 1 },
      ArrowRight: atEnd && !shiftKey && column < lastColumn && { row, column: column + 1 },
      PageUp: { row: row - this.#visible.rows, column },
      PageDown: { row: row + this.#visible.rows, column },
      Enter: rowBelowIsBlank && column === lastColumn ? nextRow : { row: row + 1, column },
      Tab: this.#typedInRow && !shiftKey && onward,
    }[key];
  }

  #placeOf(element) {
    const cell = element.closest("td, th");
    const line = cell.parentElement.rowIndex;
    const row = line === 0 ? -1 : this.#first.row + line - 1;
    return { row, column: this.#first.column + cell.cellIndex - 1 };
  }

  #rowTotal() {
    return Math.max(rowCount(this.#table) + SPARE_ROWS, this.#visible.rows);
  }

  #lastFirst() {
    const { rows, columns } = this.#visible;
    return { row: this.#rowTotal() - rows, column: this.#table.length - columns };
  }

  #scrollRoom() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.scroller;
    return { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
  }

  #followScroll() {
    const [last, room] = [this.#lastFirst(), this.#scrollRoom()];
    const { scrollTop, scrollLeft } = this.scroller;
    this.#first = {
      row: clamp(Math.round((last.row * scrollTop) / (room.y || 1)), 0, last.row),
      column: clamp(Math.round((last.column * scrollLeft) / (room.x || 1)), 0, last.column),
    };
    this.draw();
  }

  #layOut() {
    const { clientWidth: width, clientHeight: height } = this.scroller;
    if (!width || !this.#table.length) return;
    const rem = remPixels();
    const fitting = Math.max(2, Math.floor((width - 3 * rem) / (NARROWEST_COLUMN_REM * rem)));
    this.#build(Math.floor(height / (ROW_REM * rem)) - 1, Math.min(this.#table.length, fitting));
    const last = this.#lastFirst();
    Object.assign(this.window.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.window.parentElement.style, {
      width: `${width + last.column * NARROWEST_COLUMN_REM * rem}px`,
      height: `${Math.min(height + last.row * ROW_REM * rem, TALLEST_PIXELS)}px`,
    });
    this.window.ariaRowCount = this.#rowTotal() + 1;
    this.window.style.setProperty("--digits", String(this.#rowTotal()).length);
    this.#followScroll();
  }

  #build(rows, columns) {
    if (rows === this.#visible.rows && columns === this.#visible.columns) return;
    const focused = this.window.contains(document.activeElement) && document.activeElement;
    const place = focused && this.#placeOf(focused);
    this.#visible = { rows, columns };
    this.window.replaceChildren();
    for (let line = 0; line <= rows; line++) this.#buildLine(line === 0);
    this.#makeTabStop(find("input", this.window.rows[1]));
    if (place) queueMicrotask(() => this.focus(place));
  }

  #buildLine(isHeader) {
    const line = this.window.insertRow();
    const number = line.appendChild(document.createElement("th"));
    number.scope = isHeader ? "col" : "row";
    number.append(document.createElement("span"));
    if (!isHeader) number.append(fromTemplate("delete-button"));
    for (let column = 0; column < this.#visible.columns; column++) {
      const input = line.insertCell().appendChild(document.createElement("input"));
      Object.assign(input, { tabIndex: -1, spellcheck: false, autocapitalize: "off" });
    }
  }

  #makeTabStop(input) {
    find('input[tabindex="0"]', this.window)?.setAttribute("tabindex", "-1");
    input.tabIndex = 0;
  }
}
