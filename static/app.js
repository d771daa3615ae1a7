// Enhancements for the pages. Everything here also works, less smoothly, without it.

/** @typedef {{xhr: XMLHttpRequest, parameters: Record<string, string>, timeout: number, shouldSwap: boolean}} HtmxDetail */

const REQUEST_TIMEOUT_MS = 90_000;

/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const cellOf = (target) => (target instanceof Element ? target.closest("[data-cell]") : null);

/** @param {string | undefined} name @returns {HTMLElement | null} */
const cellNamed = (name) => (name ? find(`[data-cell="${CSS.escape(name)}"]`) : null);

/** What the server last said about the game. @returns {DOMStringMap} */
const state = () => find("#controls")?.dataset ?? {};

/** @param {string} name @param {(detail: HtmxDetail, event: Event) => void} handle */
function onHtmx(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail, event));
}

/** A control that only works with this script, so the server does not send it.
 * @param {string} id @param {string | undefined} text @param {() => void} onclick @returns {HTMLButtonElement} */
function button(id, text, onclick) {
  return Object.assign(document.createElement("button"), { id, type: "button", textContent: text, onclick });
}

// Moves

/** The cell of the move being sent, or of the one that failed. */
let sentCell = "";

/** Shows the mover's mark, faintly, on one cell or on none. @param {HTMLElement | null} cell */
function showGhost(cell) {
  find("[data-ghost]")?.removeAttribute("data-ghost");
  if (cell && !cell.dataset.mark) cell.dataset.ghost = state().turn;
}

/** @param {string} text @param {boolean} [offerRetry] */
function showNotice(text, offerRetry = false) {
  find("#notice")?.replaceChildren(text);
  find("#retry")?.remove();
  if (offerRetry) find(".alerts")?.append(button("retry", find("#notice")?.dataset.retry, retry));
}

onHtmx("configRequest", (request, event) => {
  request.timeout = REQUEST_TIMEOUT_MS;
  if (!request.parameters.revision) return;
  if (!state().turn) return event.preventDefault();
  // The rows' own copies date from when the page was loaded.
  request.parameters.revision = state().revision ?? "";
  sentCell = (request.parameters.cell ?? "").trim().toLowerCase();
  showGhost(cellNamed(sentCell));
  showNotice("");
  find("#status")?.classList.add("thinking");
});

onHtmx("afterRequest", ({ xhr }) => {
  find("#status")?.classList.remove("thinking");
  showGhost(null);
  const notice = find("#notice");
  if (xhr.status === 200) {
    /** @type {HTMLFormElement | null} */ (find("#typed"))?.reset();
  } else if (xhr.status === 0 || xhr.status >= 500) {
    // A proxy's error page, like no answer at all, leaves no sentence of ours.
    showNotice(notice?.textContent || (notice?.dataset.offline ?? ""), true);
  }
});

function retry() {
  const cell = cellNamed(sentCell);
  if (cell) cell.click();
  else location.reload();
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  const cell = cellOf(event.submitter);
  if (cell && !form.hasAttribute("hx-post")) showGhost(cell);
});

// The back-forward cache restores a page as it was left, whatever its headers say.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// Keyboard: the board is one tab stop

/** The cell that Tab lands on, and whether it has the focus. */
const cursor = { name: "", focused: false };

/** @param {HTMLElement | null} cell */
function setCursor(cell) {
  if (!cell) return;
  find('[data-cell][tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cursor.name = cell.dataset.cell ?? "";
}

/** The cell at a column and row counted from the top left, or the nearest one.
 * @param {number} column @param {number} row @returns {HTMLElement | null} */
function cellAt(column, row) {
  const rows = document.querySelectorAll('#board [role="row"]');
  /** @param {number} index */
  const clamp = (index) => Math.max(0, Math.min(rows.length - 1, Math.floor(index)));
  return cellOf(rows[clamp(row)]?.children[clamp(column) + 1] ?? null);
}

/** @returns {number} */
const boardSize = () => Number(find("#board")?.dataset.size);

/** A cell's column and row, counted from the top left. @param {HTMLElement} cell @returns {[number, number]} */
function placeOf(cell) {
  const column = [...(cell.parentElement?.children ?? [])].indexOf(cell) - 1;
  return [column, boardSize() - Number(cell.dataset.cell?.replace(/\D/g, ""))];
}

/** The last move, or the centre of an empty board. @returns {HTMLElement | null} */
const latestCell = () => find("[data-cell][aria-current]") ?? cellAt(boardSize() / 2, boardSize() / 2 - 0.5);

/** @type {Record<string, [number, number]>} */
const KEY_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -10],
  PageDown: [0, 10],
};

document.addEventListener("keydown", (event) => {
  const [cell, step] = [cellOf(event.target), KEY_STEPS[event.key]];
  if (!cell || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [column, row] = placeOf(cell);
  const toCorner = event.ctrlKey && !Number.isFinite(step[0]);
  cellAt(column + step[0], row + (toCorner ? step[0] : step[1]))?.focus();
});

document.addEventListener("focusin", (event) => setCursor(cellOf(event.target)));

onHtmx("beforeSwap", () => {
  cursor.focused = Boolean(cellOf(document.activeElement));
});

/** Brings the page in line with what the server has just put on it. */
function refresh() {
  const cell = cellNamed(cursor.name) ?? latestCell();
  setCursor(cell);
  if (cursor.focused) cell?.focus({ preventScroll: true });
  // The page came back with the computer still to move; opening it again asks for that move.
  if (find("#resume")) setTimeout(() => location.assign(state().url ?? ""), 2000);
}

onHtmx("afterRequest", refresh);
refresh();

const [frame, latest] = [find("#frame"), latestCell()];
if (frame && latest) {
  const [column, row] = placeOf(latest);
  frame.scrollTo(((column + 1) * frame.scrollWidth) / (boardSize() + 1) - frame.clientWidth / 2, ((row + 1) * frame.scrollHeight) / (boardSize() + 1) - frame.clientHeight / 2);
}
