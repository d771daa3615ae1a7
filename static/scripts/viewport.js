// Boards too large for their frame: zoom, an overview, and the way back to the play.

import {
  cellAt,
  find,
  frame,
  lastMove,
  make,
  placeOf,
  placeOrCentre,
  size,
  words,
} from "./page.js";

/** @import { Place } from "./page.js" */
/** @typedef {{left: number, top: number, span: number}} View What the frame shows, in cells. */
/** @typedef {{page: string, zoom: number, column: number, row: number}} SavedView */

const ZOOMS = [0.5, 0.7, 1, 1.4];
const OVERVIEW_PX = 240;
/** So that a lone stone can be seen in the overview. */
const SMALLEST_STONE_PX = 6;
/** The overview waits until the new stone is painted. */
const OVERVIEW_DELAY_MS = 100;
/** How much of a cell may be cut off while it still counts as in view. */
const HIDDEN_PART = 0.25;
const STORAGE_KEY = "inarow-viewport";

const isLarge = find("#board:not(.small)") !== null;
const overview = make("canvas", { width: OVERVIEW_PX, height: OVERVIEW_PX });
let overviewTimer = 0;
let zoom = 1;

export function setUpViewport() {
  if (!frame || !isLarge) return;
  addControls(frame);
  followFrame(frame);
  // An undo or a reload loads the page anew, and should not lose the place.
  restoreView();
  addEventListener("pagehide", saveView);
}

export function refreshViewport() {
  if (!isLarge) return;
  showView();
  clearTimeout(overviewTimer);
  overviewTimer = setTimeout(drawOverview, OVERVIEW_DELAY_MS);
}

/**
 * Scrolls to a cell unless it is in view already.
 * @param {string | undefined} name
 */
export function reveal(name) {
  if (name && !isInView(name)) centreOn(placeOf(name));
}

// Where the view is

/** @param {string} selector */
function widthOf(selector) {
  return find(selector)?.getBoundingClientRect().width ?? 0;
}

function cellWidth() {
  return widthOf(".columns > :nth-child(2)");
}

/** The width of the coordinates that cover the frame's left and top. */
function gutterWidth() {
  return widthOf(".columns > :first-child");
}

/** @returns {View} */
function view() {
  if (!frame) return { left: 0, top: 0, span: size };
  const cell = cellWidth();
  return {
    left: frame.scrollLeft / cell,
    top: frame.scrollTop / cell,
    span: (frame.clientWidth - gutterWidth()) / cell,
  };
}

/** @returns {Place} */
function viewCentre() {
  const { left, top, span } = view();
  const half = (span - 1) / 2;
  return { column: left + half, row: top + half };
}

/** @param {string} name */
function isInView(name) {
  if (!isLarge) return true;
  const { column, row } = placeOf(name);
  const { left, top, span } = view();
  const offsets = [column - left, row - top];
  return offsets.every((offset) => offset > -HIDDEN_PART && offset + 1 < span + HIDDEN_PART);
}

/** The name of the cell that the page is about: one pointed out, or else the last move. */
function focalCell() {
  return find("#pointer")?.dataset.at ?? lastMove();
}

// Moving it

/** @param {Place} place */
function centreOn({ column, row }) {
  const cell = cellWidth();
  const half = (view().span - 1) / 2;
  frame?.scrollTo((column - half) * cell, (row - half) * cell);
}

/** @param {string | undefined} name */
function goTo(name) {
  const place = placeOrCentre(name);
  centreOn(place);
  cellAt(place)?.focus({ preventScroll: true });
}

/**
 * @param {number} factor
 * @param {Place} centre
 */
function setZoom(factor, centre) {
  zoom = factor;
  frame?.style.setProperty("--zoom", String(zoom));
  centreOn(centre);
  showView();
}

/** @param {number} steps */
function zoomBy(steps) {
  const factor = ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom;
  setZoom(factor, viewCentre());
}

/** @param {HTMLElement} frame */
function followFrame(frame) {
  // A phone turned on its side keeps the same cell in the middle.
  let centre = viewCentre();
  let width = frame.clientWidth;
  frame.addEventListener("scroll", () => {
    if (frame.clientWidth === width) centre = viewCentre();
    showView();
  });
  addEventListener("resize", () => {
    if (frame.clientWidth !== width) setZoom(zoom, centre);
    width = frame.clientWidth;
  });
}

// Controls

/** @param {HTMLElement} frame */
function addControls(frame) {
  const jump = make("button", {
    id: "overview",
    ariaLabel: words.overview,
    onclick: jumpFromOverview,
  });
  jump.append(overview, make("span", {}));
  const zoomOut = make("button", {
    id: "zoom-out",
    textContent: "−",
    ariaLabel: words.zoomOut,
    onclick: () => zoomBy(-1),
  });
  const zoomIn = make("button", {
    id: "zoom-in",
    textContent: "+",
    ariaLabel: words.zoomIn,
    onclick: () => zoomBy(1),
  });
  const toLast = make("button", {
    id: "to-last",
    textContent: words.last,
    onclick: () => goTo(lastMove()),
  });
  const card = make("section", { className: "card viewer", ariaLabel: words.view });
  card.append(jump, zoomOut, zoomIn, toLast);
  find(".side")?.prepend(card);

  const offscreen = make("button", {
    id: "offscreen",
    className: "button primary",
    onclick: () => goTo(focalCell()),
  });
  frame.after(offscreen);
}

/** @param {MouseEvent} event */
function jumpFromOverview(event) {
  // No `detail` means a key, which points nowhere.
  if (!event.detail) {
    goTo(lastMove());
    return;
  }
  const { left, top, width } = overview.getBoundingClientRect();
  centreOn({
    column: ((event.clientX - left) * size) / width,
    row: ((event.clientY - top) * size) / width,
  });
}

/** Moves the overview's window, and offers the way to a move that is out of view. */
function showView() {
  const outline = find("#overview span");
  const offscreen = find("#offscreen");
  if (!outline || !offscreen) return;

  const { left, top, span } = view();
  outline.style.left = shareOfBoard(left);
  outline.style.top = shareOfBoard(top);
  outline.style.width = shareOfBoard(span);
  outline.style.height = shareOfBoard(span);

  const name = focalCell();
  offscreen.hidden = !name || isInView(name);
  offscreen.textContent = words.show?.replace("%", name ?? "") ?? "";
}

/** @param {number} cells */
function shareOfBoard(cells) {
  return `${Math.min(100, (100 * cells) / size)}%`;
}

function drawOverview() {
  const context = overview.getContext("2d");
  if (!context) return;
  const cell = OVERVIEW_PX / size;
  const side = Math.max(cell, SMALLEST_STONE_PX);
  const overhang = (side - cell) / 2;
  context.clearRect(0, 0, OVERVIEW_PX, OVERVIEW_PX);
  for (const mark of ["x", "o"]) {
    context.fillStyle = getComputedStyle(overview).getPropertyValue(`--${mark}`);
    for (const stone of document.querySelectorAll(`[data-mark="${mark}"]`)) {
      const { column, row } = placeOf(stone.id);
      context.fillRect(column * cell - overhang, row * cell - overhang, side, side);
    }
  }
}

// Keeping it across page loads

function restoreView() {
  const saved = savedView();
  const isSamePage = saved?.page === location.pathname && !location.search;
  setZoom(saved?.zoom ?? 1, isSamePage ? saved : placeOrCentre(focalCell()));
}

/** @returns {SavedView | null} */
function savedView() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null; // Storage can be turned off.
  }
}

function saveView() {
  /** @type {SavedView} */
  const saved = { page: location.pathname, zoom, ...viewCentre() };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // Storage can be turned off.
  }
}
