// Enhancements for the pages. Every game can be played, less smoothly, without them.

/** @typedef {{xhr: XMLHttpRequest, verb: string, parameters: Record<string, string>, timeout: number}} HtmxDetail */
/** @typedef {[column: number, row: number]} Place Counted from the top left. */

const REQUEST_TIMEOUT_MS = 90_000;
const FINGERTIP_PX = 40;
const ZOOMS = [0.5, 0.7, 1, 1.4];
const MOST_AUTOMATIC_RETRIES = 5;

/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const cellOf = (target) => (target instanceof Element ? target.closest("[data-cell]") : null);

/** @param {string | undefined} name @returns {HTMLElement | null} */
const cellNamed = (name) => (name ? find(`[data-cell="${CSS.escape(name)}"]`) : null);

/** What the server last said about the game. @returns {DOMStringMap} */
const state = () => find("#controls")?.dataset ?? {};

const frame = find("#frame");
const size = Number(find("#board")?.dataset.size);
/** The translated labels of the controls that this script makes. */
const words = find(".stage")?.dataset ?? {};

/** @param {string} name @param {(detail: HtmxDetail, event: Event) => void} handle @returns {void} */
function onHtmx(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail, event));
}

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @returns {HTMLElementTagNameMap[Tag]} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Cells

/** @param {Place} place @returns {HTMLElement | null} The cell there, or the nearest one. */
function cellAt([column, row]) {
  /** @param {number} index @returns {number} */
  const clamp = (index) => Math.max(0, Math.min(size - 1, Math.floor(index)));
  return cellOf(find('[role="grid"]')?.children[clamp(row)]?.querySelectorAll("[data-cell]")[clamp(column)] ?? null);
}

/** @param {string} name @returns {Place} */
function placeOf(name) {
  const column = [...name.replace(/\d/g, "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  return [column - 1, size - Number(name.replace(/\D/g, ""))];
}

/** @returns {string | undefined} */
const lastMove = () => find("[data-cell][aria-current]")?.dataset.cell;

/** The cell that the page is about: one pointed out, or else the last move. @returns {string | undefined} */
const focalCell = () => find("#pointer")?.dataset.at ?? lastMove();

/** @param {string | undefined} name @returns {Place} The centre if there is no such cell. */
const placeOrCentre = (name) => (name ? placeOf(name) : [size >> 1, (size - 1) >> 1]);

// Moves

/** What the move being sent names, and how often it has been sent again. */
const sent = { cell: "", retries: 0, timer: 0 };

/** Shows the mover's mark, faintly, on one cell or on none. @param {HTMLElement | null} cell @returns {void} */
function showGhost(cell) {
  find("#preview")?.remove();
  find("[data-ghost]")?.removeAttribute("data-ghost");
  if (cell && !cell.dataset.mark && state().turn) cell.dataset.ghost = state().turn;
}

/** @returns {void} */
function retry() {
  const cell = cellNamed(sent.cell);
  if (cell) cell.click();
  else location.reload();
}

onHtmx("configRequest", (request, event) => {
  request.timeout = REQUEST_TIMEOUT_MS;
  if (request.verb === "post" && !state().turn) return event.preventDefault();
  clearTimeout(sent.timer);
  find("#notice")?.replaceChildren();
  find("#retry")?.remove();
  sent.cell = (request.parameters.cell ?? "").trim().toLowerCase();
  if (request.verb !== "post") return;
  // The rows' own copies date from when the page was loaded.
  request.parameters.revision = state().revision ?? "";
  showGhost(cellNamed(sent.cell));
  find("#status")?.classList.add("thinking");
  if (!sent.cell) return;
  // Until the reply comes, Undo means this move, whose revision the page does not know yet.
  find("#undo input")?.remove();
  find("#undo button")?.removeAttribute("disabled");
});

onHtmx("afterRequest", ({ xhr }) => {
  find("#status")?.classList.remove("thinking");
  const [notice, wait] = [find("#notice"), Number(xhr.getResponseHeader("Retry-After"))];
  if (xhr.status === 0 || xhr.status === 429 || xhr.status >= 500) {
    // A proxy's error page, like no answer at all, leaves no sentence of ours.
    if (notice && !notice.textContent) notice.textContent = notice.dataset.offline ?? "";
    find(".alerts")?.append(make("button", { id: "retry", textContent: words.retry, onclick: retry }));
    if (wait && sent.cell && sent.retries++ < MOST_AUTOMATIC_RETRIES) sent.timer = setTimeout(retry, 1000 * wait);
    return;
  }
  sent.retries = 0;
  showGhost(null);
  if (xhr.status === 200) /** @type {HTMLFormElement | null} */ (find("#typed"))?.reset();
  refresh();
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (form.hasAttribute("hx-post")) return;
  // The second half of a double click would start or import the game again.
  if (form.dataset.sent) return event.preventDefault();
  form.dataset.sent = "true";
  setTimeout(() => delete form.dataset.sent, 1500);
  showGhost(cellOf(event.submitter));
});

// The back-forward cache restores a page as it was left, whatever its headers say.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// Touch: on small cells the first tap previews and the second plays. A pan sends no click at all.

const pointer = { isTouch: false, wasOnBoard: false };

frame?.addEventListener("pointerdown", (event) => {
  Object.assign(pointer, { isTouch: event.pointerType !== "mouse", wasOnBoard: true });
});

frame?.addEventListener(
  "click",
  (event) => {
    const cell = cellOf(event.target);
    // No `detail` means a key, a screen reader or a retry.
    if (!cell || !pointer.isTouch || !event.detail || cell.dataset.ghost) return;
    if (cell.offsetWidth * (visualViewport?.scale ?? 1) >= FINGERTIP_PX) return;
    event.preventDefault();
    event.stopPropagation();
    if (find(".thinking")) return;
    showGhost(cell);
    const textContent = words.tapAgain?.replace("%", cell.dataset.cell ?? "");
    if (cell.dataset.ghost) frame.after(make("p", { id: "preview", role: "status", textContent }));
  },
  true,
);

// Keyboard: the board is one tab stop

/** The cell that Tab lands on, and whether it had the focus before the last swap. */
const cursor = { name: "", focused: false };

/** @param {HTMLElement | null} cell @returns {void} */
function setCursor(cell) {
  if (!cell) return;
  find('[data-cell][tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  cursor.name = cell.dataset.cell ?? "";
}

/** @type {Record<string, Place>} */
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

/** @type {Record<string, string>} */
const REPLAY_KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || /** @type {Element} */ (event.target).matches("input, select, textarea")) return;
  if (event.key === "Tab") pointer.wasOnBoard = false;
  const [cell, step] = [cellOf(event.target), KEY_STEPS[event.key]];
  const replayStep = find(`#step-${REPLAY_KEYS[event.key]}`);
  // In a replay the keys step through the game, unless the board itself was reached by keyboard.
  if (replayStep && (!cell || pointer.wasOnBoard)) {
    event.preventDefault();
    replayStep.click();
  } else if (cell && step) {
    event.preventDefault();
    const [column, row] = placeOf(cell.dataset.cell ?? "");
    const toCorner = event.ctrlKey && !Number.isFinite(step[0]);
    const next = cellAt([column + step[0], row + (toCorner ? step[0] : step[1])]);
    next?.focus({ preventScroll: true });
    if (!isInView(next?.dataset.cell)) centreOn(placeOf(cursor.name));
  }
});

document.addEventListener("focusin", (event) => setCursor(cellOf(event.target)));

onHtmx("beforeSwap", () => (cursor.focused = Boolean(cellOf(document.activeElement))));

// Large boards: zoom, an overview, and the way back to the play

/** The width of a cell, and of the coordinates that cover the frame's left and top. @returns {[number, number]} */
function scale() {
  const [corner, column] = find(".columns")?.children ?? [];
  return [column.getBoundingClientRect().width, corner.getBoundingClientRect().width];
}

/** The first place in view and the width of the view, in cells. @returns {[number, number, number]} */
function view() {
  const [cell, gutter] = scale();
  return frame ? [frame.scrollLeft / cell, frame.scrollTop / cell, (frame.clientWidth - gutter) / cell] : [0, 0, size];
}

/** @returns {Place} */
function viewCentre() {
  const [left, top, span] = view();
  return [left + (span - 1) / 2, top + (span - 1) / 2];
}

/** @param {string | undefined} name @returns {boolean} */
function isInView(name) {
  if (!name || !overview) return true;
  const [[column, row], [left, top, span]] = [placeOf(name), view()];
  return [column - left, row - top].every((offset) => offset > -0.25 && offset < span - 0.75);
}

/** @param {Place} place @returns {void} */
function centreOn([column, row]) {
  const [[cell], [, , span]] = [scale(), view()];
  frame?.scrollTo((column - (span - 1) / 2) * cell, (row - (span - 1) / 2) * cell);
}

/** @param {string | undefined} name @returns {void} */
function goTo(name) {
  centreOn(placeOrCentre(name));
  cellAt(placeOrCentre(name))?.focus({ preventScroll: true });
}

let zoom = 1;

/** @param {number} factor @param {Place} centre @returns {void} */
function setZoom(factor, centre) {
  zoom = factor;
  frame?.style.setProperty("--zoom", String(zoom));
  centreOn(centre);
  showView();
}

/** Moves the overview's window, and offers the way to a move that is out of view. @returns {void} */
function showView() {
  const [left, top, span] = view().map((cells) => `${Math.min(100, (100 * cells) / size)}%`);
  Object.assign(find("#overview span")?.style ?? {}, { left, top, width: span, height: span });
  const [name, offer] = [focalCell(), find("#offscreen")];
  if (!offer) return;
  offer.hidden = isInView(name);
  offer.textContent = words.show?.replace("%", name ?? "") ?? "";
}

/** @returns {void} */
function drawOverview() {
  const context = overview?.getContext("2d");
  if (!overview || !context) return;
  const unit = overview.width / size;
  const grow = Math.max(0, 6 - unit) / 2; // So that a lone stone can be seen.
  context.clearRect(0, 0, overview.width, overview.width);
  for (const mark of ["x", "o"]) {
    context.fillStyle = getComputedStyle(overview).getPropertyValue(`--${mark}`);
    for (const stone of document.querySelectorAll(`[data-mark="${mark}"]`)) {
      const [column, row] = placeOf(stone.id);
      context.fillRect(column * unit - grow, row * unit - grow, unit + 2 * grow, unit + 2 * grow);
    }
  }
}

/** @param {HTMLElement} frame @param {HTMLCanvasElement} overview @returns {void} */
function addViewControls(frame, overview) {
  const jump = make("button", { id: "overview", ariaLabel: words.overview });
  jump.append(overview, make("span", {}));
  jump.onclick = (event) => {
    const { left, top, width } = overview.getBoundingClientRect();
    if (event.detail) centreOn([((event.clientX - left) * size) / width, ((event.clientY - top) * size) / width]);
    else goTo(lastMove());
  };
  /** @param {number} step @returns {() => void} */
  const zoomBy = (step) => () => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + step] ?? zoom, viewCentre());
  const card = make("section", { className: "card viewer", ariaLabel: words.view });
  card.append(
    jump,
    make("button", { id: "zoom-out", textContent: "−", ariaLabel: words.zoomOut, onclick: zoomBy(-1) }),
    make("button", { id: "zoom-in", textContent: "+", ariaLabel: words.zoomIn, onclick: zoomBy(1) }),
    make("button", { id: "to-last", textContent: words.last, onclick: () => goTo(lastMove()) }),
  );
  find(".side")?.prepend(card);
  frame.after(make("button", { id: "offscreen", className: "button primary", onclick: () => goTo(focalCell()) }));
  // A phone turned on its side keeps the same cell in the middle.
  let [centre, width] = [viewCentre(), frame.clientWidth];
  frame.addEventListener("scroll", () => {
    if (frame.clientWidth === width) centre = viewCentre();
    showView();
  });
  addEventListener("resize", () => {
    if (frame.clientWidth !== width) setZoom(zoom, centre);
    width = frame.clientWidth;
  });

  // An undo or a reload loads the page anew, and should not lose the place.
  const saved = remembered();
  setZoom(saved?.zoom ?? 1, saved?.page === location.pathname && !location.search ? saved.centre : placeOrCentre(focalCell()));
  addEventListener("pagehide", () => remembered({ page: location.pathname, zoom, centre: viewCentre() }));
}

/** @typedef {{page: string, zoom: number, centre: Place}} SavedView */

/** Stores the view if one is given, and returns the stored one.
 * @param {SavedView} [value] @returns {SavedView | null} */
function remembered(value) {
  try {
    if (value) sessionStorage.setItem("inarow-view", JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem("inarow-view") ?? "null");
  } catch {
    return null; // Storage can be turned off.
  }
}

const overview = find("#board:not(.small)") ? make("canvas", { width: 240, height: 240 }) : null;
let overviewTimer = 0;

/** Brings the page in line with what the server has just put on it. @returns {void} */
function refresh() {
  if (!frame) return;
  const cell = cellNamed(cursor.name) ?? cellAt(placeOrCentre(lastMove()));
  setCursor(cell);
  if (cursor.focused) cell?.focus({ preventScroll: true });

  const ply = find("#stepper")?.dataset.ply;
  if (ply) {
    history.replaceState(null, "", `?ply=${ply}`);
    const language = /** @type {HTMLAnchorElement} */ (find("#language"));
    language.search = `?ply=${ply}&lang=${language.lang}`;
    find(".moves")?.scrollTo(0, (find(".moves [aria-current]")?.offsetTop ?? 0) - 80);
    if (!isInView(lastMove())) centreOn(placeOrCentre(lastMove()));
  }
  if (overview) {
    showView();
    clearTimeout(overviewTimer);
    overviewTimer = setTimeout(drawOverview, 100); // After the stone is painted.
  }
  // The page came back with the computer still to move; opening it again asks for that move.
  if (find("#resume")) setTimeout(() => location.assign(state().url ?? ""), 2000);
}

// Firefox makes any scrolling box a tab stop.
frame?.setAttribute("tabindex", "-1");
if (frame && overview) addViewControls(frame, overview);
refresh();
