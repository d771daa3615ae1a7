// The board is one tab stop, with a cursor that the keys move inside it.

import {
  cellAt,
  cellNamed,
  cellOf,
  find,
  frame,
  lastMove,
  onHtmx,
  placeOf,
  placeOrCentre,
} from "./page.js";
import { stepLinkFor } from "./analysis-board.js";
import { reveal } from "./viewport.js";

/** @typedef {{right: number, down: number}} Step */

/** @type {Record<string, Step | undefined>} */
const STEPS = {
  ArrowLeft: { right: -1, down: 0 },
  ArrowRight: { right: 1, down: 0 },
  ArrowUp: { right: 0, down: -1 },
  ArrowDown: { right: 0, down: 1 },
  Home: { right: -Infinity, down: 0 },
  End: { right: Infinity, down: 0 },
  PageUp: { right: 0, down: -10 },
  PageDown: { right: 0, down: 10 },
};

/** @type {Record<string, Step | undefined>} */
const STEPS_WITH_CONTROL = {
  ...STEPS,
  Home: { right: -Infinity, down: -Infinity },
  End: { right: Infinity, down: Infinity },
};

/** The name of the cell that Tab lands on. */
let cursor = "";
/** Whether a swap has replaced the cell that had the focus. */
let hasLostFocus = false;
let wasReachedByPointer = false;

export function setUpKeyboard() {
  // Firefox makes any scrolling box a tab stop.
  frame?.setAttribute("tabindex", "-1");
  frame?.addEventListener("pointerdown", () => {
    wasReachedByPointer = true;
  });
  document.addEventListener("keydown", handleKey);
  document.addEventListener("focusin", (event) => setCursor(cellOf(event.target)));
  onHtmx("oobBeforeSwap", ({ target }) => {
    if (target.contains(cellOf(document.activeElement))) hasLostFocus = true;
  });
}

/** Puts the tab stop and the focus back after a swap has replaced cells. */
export function restoreCursor() {
  const cell = cellNamed(cursor) ?? cellAt(placeOrCentre(lastMove()));
  setCursor(cell);
  if (hasLostFocus) cell?.focus({ preventScroll: true });
  hasLostFocus = false;
}

/** @param {HTMLElement | null} cell */
function setCursor(cell) {
  if (!cell) return;
  find('[data-cell][tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cursor = cell.dataset.cell ?? "";
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || event.metaKey || target.matches("input, select, textarea")) return;
  if (event.key === "Tab") wasReachedByPointer = false;

  const cell = cellOf(target);
  const step = (event.ctrlKey ? STEPS_WITH_CONTROL : STEPS)[event.key];
  const stepLink = stepLinkFor(event.key);
  // On the analysis board the keys step through the moves, unless Tab put the focus on a cell.
  if (stepLink && (!cell || wasReachedByPointer)) {
    event.preventDefault();
    stepLink.click();
  } else if (cell && step) {
    event.preventDefault();
    moveFocus(cell, step);
  }
}

/**
 * @param {HTMLElement} from
 * @param {Step} step
 */
function moveFocus(from, step) {
  const { column, row } = placeOf(from.dataset.cell ?? "");
  const next = cellAt({ column: column + step.right, row: row + step.down });
  next?.focus({ preventScroll: true });
  reveal(next?.dataset.cell);
}
