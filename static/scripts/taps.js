// Clicks and taps that must not play a stone: a first tap on a small cell, and the second of a pair.

import { awaitsComputer } from "./actions.js";
import { cellOf, find, frame, game, make, stored, store, words } from "./page.js";

const FINGERTIP_PX = 40;
const DOUBLE_TAP_MS = 600;
/** How long a plain form ignores being sent again. */
const RESEND_MS = 1500;
/** The last tap is kept in storage, because it may load another page. */
const LAST_TAP = "inarow-tap";

let isTouch = false;

export function setUpTaps() {
  document.addEventListener("click", ignoreSecondTap, { capture: true });
  document.addEventListener("submit", sendOnce);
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
 * The first tap on a button may put the board in its place. The second tap must not play there.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  // A click without `detail` comes from a key or a screen reader.
  if (!event.detail) return;
  const tap = { x: event.clientX, y: event.clientY, time: Date.now() };
  if (!cellOf(event.target)) {
    store("sessionStorage", LAST_TAP, JSON.stringify(tap));
    return;
  }
  const first = JSON.parse(stored("sessionStorage", LAST_TAP) ?? "null");
  if (!first || tap.time - first.time > DOUBLE_TAP_MS) return;
  if (Math.hypot(tap.x - first.x, tap.y - first.y) > FINGERTIP_PX / 2) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The second half of a double click would start or import the game again.
 * @param {SubmitEvent} event
 */
function sendOnce(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("hx-post")) return;
  if (form.dataset.sent) {
    event.preventDefault();
    return;
  }
  form.dataset.sent = "true";
  setTimeout(() => delete form.dataset.sent, RESEND_MS);
  showGhost(cellOf(event.submitter));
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

  event.preventDefault();
  event.stopPropagation();
  showGhost(cell);
  const textContent = words.tapAgain?.replace("%", cell.dataset.cell ?? "");
  frame?.after(make("p", { id: "preview", role: "status", textContent }));
}
