// The faint mark of a move that is not played yet, and the first tap on a small cell, which shows it.

import { awaitsComputer } from "./actions.js";
import { cellOf, find, frame, game, make, words } from "./page.js";

const FINGERTIP_PX = 40;

let isTouch = false;

export function setUpTaps() {
  frame?.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
  });
  frame?.addEventListener("click", previewFirstTap, { capture: true });
}

/**
 * Shows the mover's mark, faintly, on one cell or on none.
 * @param {HTMLElement | null} cell
 */
export function showGhost(cell) {
  find("#preview")?.remove();
  find(".sent")?.classList.remove("sent");
  find("[data-ghost]")?.removeAttribute("data-ghost");
  const { turn } = game();
  if (cell && turn && !cell.dataset.mark) cell.dataset.ghost = turn;
}

/**
 * On small cells the first tap previews and the second plays. A pan sends no click at all.
 * @param {MouseEvent} event
 */
function previewFirstTap(event) {
  const cell = cellOf(event.target);
  const isTap = isTouch && event.detail > 0;
  if (!cell || !isTap || cell.dataset.ghost || cell.dataset.mark || !game().turn) return;
  const widthOnScreen = cell.offsetWidth * (window.visualViewport?.scale ?? 1);
  if (widthOnScreen >= FINGERTIP_PX) return;
  // While the computer is to move, the tap goes through and gets a message that says so.
  if (awaitsComputer()) return;
  // So does a tap on a forbidden cell, which is told why.
  if (find(`#forbidden[data-cells~="${cell.dataset.cell}"]`)) return;

  event.preventDefault();
  event.stopPropagation();
  showGhost(cell);
  const textContent = words.tapAgain?.replace("%", cell.dataset.cell ?? "");
  frame?.after(make("p", { id: "preview", role: "status", textContent }));
}
