// Making a move: the preview under a finger, the pending mark, and retries when no answer comes.

import { cellNamed, cellOf, find, frame, make, onHtmx, words } from "./page.js";

/** @import { HtmxDetail } from "./page.js" */

const REQUEST_TIMEOUT_MS = 90_000;
const DOUBLE_CLICK_MS = 1500;
const RESUME_AFTER_MS = 2000;
const MOST_AUTOMATIC_RETRIES = 5;
const FINGERTIP_PX = 40;

/** The cell that the latest request named, if any. */
let sentCell = "";
let retries = 0;
let retryTimer = 0;
let isTouch = false;

/** @param {() => void} onAnswer Called once the server's answer is on the page. */
export function setUpMoves(onAnswer) {
  onHtmx("configRequest", prepareRequest);
  onHtmx("afterRequest", ({ xhr }) => {
    find("#status")?.classList.remove("thinking");
    if (isWorthRetrying(xhr)) {
      offerRetry(xhr);
    } else {
      settle(xhr);
      onAnswer();
    }
  });
  document.addEventListener("submit", guardForm);
  frame?.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
  });
  frame?.addEventListener("click", previewFirstTap, { capture: true });
}

/** If the page came back with the computer still to move, opening it again asks for that move. */
export function resumeIfUnanswered() {
  if (!find("#resume")) return;
  setTimeout(() => location.assign(game().url ?? ""), RESUME_AFTER_MS);
}

/** @returns {DOMStringMap} What the server last said about the game. */
function game() {
  return find("#controls")?.dataset ?? {};
}

/**
 * Shows the mover's mark, faintly, on one cell or on none.
 * @param {HTMLElement | null} cell
 */
function showGhost(cell) {
  find("#preview")?.remove();
  find("[data-ghost]")?.removeAttribute("data-ghost");
  const turn = game().turn;
  if (cell && turn && !cell.dataset.mark) cell.dataset.ghost = turn;
}

/**
 * @param {HtmxDetail} request
 * @param {Event} event
 */
function prepareRequest(request, event) {
  request.timeout = REQUEST_TIMEOUT_MS;
  const isPost = request.verb === "post";
  if (isPost && !game().turn) {
    event.preventDefault();
    return;
  }
  clearTimeout(retryTimer);
  find("#notice")?.replaceChildren();
  find("#retry")?.remove();
  sentCell = (request.parameters.cell ?? "").trim().toLowerCase();
  if (isPost) {
    // The rows' own copies date from when the page was loaded.
    request.parameters.revision = game().revision ?? "";
    showPending();
  }
}

function showPending() {
  showGhost(cellNamed(sentCell));
  find("#status")?.classList.add("thinking");
  if (!sentCell) return;
  // Until the reply comes, Undo means this move, whose revision the page does not know yet.
  find("#undo input")?.remove();
  find("#undo button")?.removeAttribute("disabled");
}

/** @param {XMLHttpRequest} xhr */
function settle(xhr) {
  retries = 0;
  showGhost(null);
  const typed = find("#typed");
  if (xhr.status === 200 && typed instanceof HTMLFormElement) typed.reset();
}

/** @param {XMLHttpRequest} xhr */
function isWorthRetrying({ status }) {
  const isUnanswered = status === 0;
  return isUnanswered || status === 429 || status >= 500;
}

/** @param {XMLHttpRequest} xhr */
function offerRetry(xhr) {
  // A proxy's error page, like no answer at all, leaves no sentence of ours.
  const notice = find("#notice");
  if (notice && !notice.textContent) notice.textContent = notice.dataset.offline ?? "";
  const button = make("button", { id: "retry", textContent: words.retry, onclick: retry });
  find(".alerts")?.append(button);

  const seconds = Number(xhr.getResponseHeader("Retry-After"));
  if (seconds && sentCell && retries < MOST_AUTOMATIC_RETRIES) {
    retries += 1;
    retryTimer = setTimeout(retry, 1000 * seconds);
  }
}

function retry() {
  const cell = cellNamed(sentCell);
  if (cell) cell.click();
  else location.reload();
}

/**
 * Asks first where a form wants that, and lets a plain form be sent only once.
 * @param {SubmitEvent} event
 */
function guardForm(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
    return;
  }
  if (form.hasAttribute("hx-post")) return;
  // The second half of a double click would start or import the game again.
  if (form.dataset.sent) {
    event.preventDefault();
    return;
  }
  form.dataset.sent = "true";
  setTimeout(() => delete form.dataset.sent, DOUBLE_CLICK_MS);
  showGhost(cellOf(event.submitter));
}

/**
 * On small cells the first tap previews and the second plays. A pan sends no click at all.
 * @param {MouseEvent} event
 */
function previewFirstTap(event) {
  const cell = cellOf(event.target);
  // No `detail` means a key, a screen reader or a retry.
  const isTap = isTouch && event.detail > 0;
  if (!cell || !isTap || cell.dataset.ghost) return;
  const widthOnScreen = cell.offsetWidth * (visualViewport?.scale ?? 1);
  if (widthOnScreen >= FINGERTIP_PX) return;

  event.preventDefault();
  event.stopPropagation();
  if (find(".thinking")) return;
  showGhost(cell);
  if (!cell.dataset.ghost) return;
  const textContent = words.tapAgain?.replace("%", cell.dataset.cell ?? "");
  frame?.after(make("p", { id: "preview", role: "status", textContent }));
}
