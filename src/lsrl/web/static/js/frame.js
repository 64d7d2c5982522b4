// Converts between the screen and a plot's axes, from what the drawn SVG says about itself.
import { find, findAll } from "./dom.js";

const numbers = (text) => text.split(" ").map(Number);
const between = ([low, high], share) => low + share * (high - low);
const shareOf = ([low, high], value) => (value - low) / (high - low);

/** A dot is a circle, or a path that starts by moving to its center. */
function centerOf(dot) {
  if (dot.cx) return new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value);
  return new DOMPoint(...numbers(dot.getAttribute("d").slice(1).split("m")[0]));
}

/** A snapshot of the plot in this container, or null if it has none. */
export function frameOf(container) {
  const svg = find("svg[data-frame]", container);
  if (!svg) return null;
  const [left, top, right, bottom, ...spans] = numbers(svg.dataset.frame);
  const [width, height] = [right - left, bottom - top];
  const [xSpan, ySpan] = [spans.slice(0, 2), spans.slice(2)];
  const toScreen = svg.getScreenCTM();
  const fromScreen = toScreen.inverse();
  return {
    spans,
    /** The place that is these shares of the way across and up. */
    at: (across, up) => ({ x: between(xSpan, across), y: between(ySpan, up) }),
    placeAt(screenX, screenY) {
      const { x, y } = new DOMPoint(screenX, screenY).matrixTransform(fromScreen);
      return this.at((x - left) / width, 1 - (y - top) / height);
    },
    screenAt({ x, y }) {
      const point = new DOMPoint(
        left + width * shareOf(xSpan, x),
        top + height * (1 - shareOf(ySpan, y)),
      );
      return point.matrixTransform(toScreen);
    },
    contains({ x, y }) {
      return [shareOf(xSpan, x), shareOf(ySpan, y)].every((share) => share >= 0 && share <= 1);
    },
    /** Each dot's row and place on the screen. */
    dots() {
      return findAll("[data-index]", svg).map((dot) => {
        const { x, y } = centerOf(dot).matrixTransform(toScreen);
        return { row: Number(dot.dataset.index), x, y };
      });
    },
  };
}

/** Puts an absolutely positioned element at a place on the screen. */
export function placeOver(element, { x, y }) {
  const parent = element.offsetParent?.getBoundingClientRect();
  if (!parent) return;
  Object.assign(element.style, { left: `${x - parent.left}px`, top: `${y - parent.top}px` });
}

/** Calls `move` as this pointer moves, from when it has left the spot, and `end` if it did. */
export function followPointer(element, down, { begin, move, end }) {
  const SLACK_PIXELS = 3;
  const stop = new AbortController();
  const listen = (type, action) => element.addEventListener(type, action, { signal: stop.signal });
  let begun = false;
  element.setPointerCapture(down.pointerId);
  // Where the browser offers it, hear of a move at once and not at the next frame.
  listen("onpointerrawupdate" in element ? "pointerrawupdate" : "pointermove", (event) => {
    const [across, downward] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!begun && Math.hypot(across, downward) < SLACK_PIXELS) return;
    if (!begun) begin();
    begun = true;
    move(across, downward);
  });
  listen("lostpointercapture", () => {
    stop.abort();
    if (begun) end();
  });
}
