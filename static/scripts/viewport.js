// Boards too large for their frame: the scroll position, the zoom, and keeping the last move in view.
// A swap may bring a board of another size, so every measure is taken afresh.

import { boardSize, find, frame, placeOf, placeOrCentre, store, stored } from "./page.js";

/** @import { Place } from "./page.js" */
/** @typedef {{left: number, top: number, span: number}} View What the frame shows, in cells. */
/** @typedef {{subject: string, zoom: string, column: number, row: number}} SavedView */

/** The widths of a cell that zooming offers. A step that shows the whole board may be added. */
const ZOOMS_PX = [15, 21, 30, 42];
/** Cells narrower than this cannot be played. */
const SMALLEST_PX = 10;
/** A step of zoom changes the cells by at least this factor. */
const LEAST_STEP = 1.15;
/** As in board.css, where a board with cells this wide is shown whole. */
const ROOMY_PX = 18;
/** How much of a cell may be cut off while it still counts as in view. */
const HIDDEN_PART = 0.25;
const STORAGE_KEY = "inarow-viewport";

let followed = "";

export function setUpViewport() {
  if (!frame) return;
  keepCentreOnResize(frame);
  restoreView();
  addEventListener("pagehide", saveView);
}

/** Brings a new move or hint into view. An answer with neither leaves the view alone. */
export function refreshViewport() {
  if (followed === subject()) return;
  followed = subject();
  if (focalCell()) reveal(focalCell());
  else centreOn(placeOrCentre(undefined));
}

/**
 * Scrolls to a cell unless it is in view already.
 * @param {string | undefined} name
 */
export function reveal(name) {
  if (name && (!isInView(name) || isUnderViewer(name))) centreOn(placeOf(name));
}

export function isLarge() {
  return find("#board")?.classList.contains("large") ?? false;
}

/** The name of the cell that the page is about: one blamed or pointed out, or else the last move. */
export function focalCell() {
  return find(".blamed, #pointer")?.dataset.at ?? find("#overlay")?.dataset.last;
}

function subject() {
  return `${boardSize()} ${focalCell()}`;
}

/** The widths of the strip of coordinates, of one cell, and of the margin on the far side. */
function widths() {
  const columns = find("#board")?.querySelector(".columns");
  const [all = 0, gutter = 0, cell = 0] = [columns, columns?.children[0], columns?.children[1]].map(
    (element) => element?.getBoundingClientRect().width,
  );
  return { gutter, cell, rim: all - gutter - cell * boardSize() };
}

/** @returns {View} */
export function view() {
  if (!frame) return { left: 0, top: 0, span: 0 };
  const { gutter, cell } = widths();
  return {
    left: frame.scrollLeft / cell,
    top: frame.scrollTop / cell,
    span: (frame.clientWidth - gutter) / cell,
  };
}

/** @returns {Place} */
function viewCentre() {
  const { left, top, span } = view();
  const half = (span - 1) / 2;
  return { column: left + half, row: top + half };
}

/** @param {string} name */
export function isInView(name) {
  if (!isLarge()) return true;
  const { column, row } = placeOf(name);
  const { left, top, span } = view();
  const offsets = [column - left, row - top];
  return offsets.every((offset) => offset > -HIDDEN_PART && offset + 1 < span + HIDDEN_PART);
}

/** @param {string} name */
function isUnderViewer(name) {
  const viewer = find("#viewer");
  const board = find("#board")?.getBoundingClientRect();
  if (!viewer || viewer.hidden || !board) return false;
  const { left, top } = viewer.getBoundingClientRect();
  const { gutter, cell } = widths();
  const { column, row } = placeOf(name);
  const right = board.left + gutter + (column + 1) * cell;
  const bottom = board.top + gutter + (row + 1) * cell;
  return right > left && bottom > top;
}

/** @param {Place} place */
export function centreOn({ column, row }) {
  const { cell } = widths();
  const half = (view().span - 1) / 2;
  frame?.scrollTo((column - half) * cell, (row - half) * cell);
}

/** The cell widths one step in and one step out, where there is such a step. */
export function zoomSteps() {
  const { gutter, cell, rim } = widths();
  const whole = ((frame?.offsetWidth ?? 0) - gutter - rim - 1) / boardSize();
  const isShownWhole = view().span >= boardSize();
  if (!isLarge() || (isShownWhole && cell >= ROOMY_PX)) return {};
  const zooms = ZOOMS_PX.filter((zoom) => zoom > whole * LEAST_STEP);
  // The style sheet shows the whole board at any zoom below the one that just fits.
  if (whole >= SMALLEST_PX) zooms.unshift(Math.floor(whole) - 1);
  return {
    closer: zooms.find((zoom) => zoom > cell * LEAST_STEP),
    farther: isShownWhole ? undefined : zooms.filter((zoom) => zoom * LEAST_STEP < cell).pop(),
  };
}

/** @param {number | undefined} cellWidth */
export function zoomTo(cellWidth) {
  if (!cellWidth) return;
  const centre = viewCentre();
  frame?.style.setProperty("--zoom", `${cellWidth}px`);
  centreOn(centre);
}

/**
 * A phone turned on its side keeps the same cell in the middle.
 * @param {HTMLElement} frame
 */
function keepCentreOnResize(frame) {
  let centre = viewCentre();
  let width = frame.clientWidth;
  frame.addEventListener("scroll", () => {
    if (frame.clientWidth === width) centre = viewCentre();
  });
  new ResizeObserver(() => {
    if (frame.clientWidth !== width) centreOn(centre);
    width = frame.clientWidth;
  }).observe(frame);
}

function restoreView() {
  /** @type {SavedView | null} */
  const saved = JSON.parse(stored("sessionStorage", STORAGE_KEY) ?? "null");
  followed = subject();
  if (saved?.zoom) frame?.style.setProperty("--zoom", saved.zoom);
  const isSame = saved?.subject === location.pathname + followed;
  centreOn(isSame ? saved : placeOrCentre(focalCell()));
}

function saveView() {
  const zoom = frame?.style.getPropertyValue("--zoom") ?? "";
  /** @type {SavedView} */
  const saved = { subject: location.pathname + subject(), zoom, ...viewCentre() };
  store("sessionStorage", STORAGE_KEY, JSON.stringify(saved));
}
