// The controls that float over a large board. Each is shown only while it would do something.

import { boardSize, cellAt, find, frame, make, placeOf, placeOrCentre, words } from "./page.js";
import { centreOn, focalCell, isInView, isLarge, view, zoomSteps, zoomTo } from "./viewport.js";

const OVERVIEW_PX = 300;
/** Stones are drawn once with each margin, so that a lone one shows and none hides another. */
const MARGINS_PX = [4, 2, 0];
/** A board with more stones than this is drawn without margins. */
const MOST_ENLARGED = 500;
/** The overview waits until the new stone is painted. */
const OVERVIEW_DELAY_MS = 400;

const canvas = make("canvas", { width: OVERVIEW_PX, height: OVERVIEW_PX });
const outline = make("span", {});
const viewer = make("div", { id: "viewer", className: "viewer", hidden: true });
const overview = control("overview", "", words.overview, jumpFromOverview);
const zoomIn = control("zoom-in", "+", words.zoomIn, () => zoomTo(zoomSteps().closer));
const zoomOut = control("zoom-out", "−", words.zoomOut, () => zoomTo(zoomSteps().farther));
const offscreen = control("offscreen", "", undefined, goToPlay);
let overviewTimer = 0;

export function setUpViewer() {
  if (!frame) return;
  overview.append(canvas, outline);
  viewer.append(overview, zoomIn, zoomOut);
  offscreen.className = "button";
  frame.after(offscreen, viewer);
  frame.addEventListener("scroll", showControls);
  addEventListener("resize", showControls);
  drawOverview();
}

export function refreshViewer() {
  showControls();
  clearTimeout(overviewTimer);
  overviewTimer = setTimeout(drawOverview, OVERVIEW_DELAY_MS);
}

/**
 * @param {string} id
 * @param {string} textContent
 * @param {string | undefined} label
 * @param {(event: MouseEvent) => void} act
 */
function control(id, textContent, label, act) {
  const button = make("button", { id, textContent, hidden: true });
  if (label) button.setAttribute("aria-label", label);
  button.addEventListener("click", (event) => {
    act(event);
    showControls();
    // A button that hides itself would lose the keyboard focus.
    if (button.hidden && viewer.contains(button)) (button === zoomIn ? zoomOut : zoomIn).focus();
  });
  return button;
}

function goToPlay() {
  const place = placeOrCentre(focalCell());
  centreOn(place);
  cellAt(place)?.focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function jumpFromOverview(event) {
  // A click without `detail` comes from a key, and has no position.
  if (!event.detail) {
    goToPlay();
    return;
  }
  const { left, top, width } = canvas.getBoundingClientRect();
  const cell = width / boardSize();
  centreOn({ column: (event.x - left) / cell, row: (event.y - top) / cell });
}

function showControls() {
  const { left, top, span } = view();
  const { closer, farther } = zoomSteps();
  const name = focalCell();
  const isOffscreen = name !== undefined && !isInView(name);

  viewer.hidden = !closer && !farther;
  zoomIn.hidden = !closer;
  zoomOut.hidden = !farther;
  overview.hidden = span >= boardSize();
  offscreen.hidden = !isOffscreen;
  if (isOffscreen) offscreen.textContent = words.show?.replace("%", name) ?? "";

  outline.style.left = shareOfBoard(left);
  outline.style.top = shareOfBoard(top);
  outline.style.width = shareOfBoard(span);
  outline.style.height = shareOfBoard(span);
}

/** @param {number} cells */
function shareOfBoard(cells) {
  return `${Math.min(100, (100 * cells) / boardSize())}%`;
}

function drawOverview() {
  const context = isLarge() && canvas.getContext("2d");
  if (!context) return;
  const cell = OVERVIEW_PX / boardSize();
  const palette = getComputedStyle(canvas);
  const sides = ["x", "o"].map((mark) => ({
    colour: palette.getPropertyValue(`--${mark}`),
    places: [...document.querySelectorAll(`[data-mark=${mark}]`)].map(({ id }) => placeOf(id)),
  }));
  const isCrowded = Number(find("#overlay")?.dataset.ply) > MOST_ENLARGED;
  context.clearRect(0, 0, OVERVIEW_PX, OVERVIEW_PX);
  for (const margin of isCrowded ? [0] : MARGINS_PX) {
    const width = cell + 2 * margin;
    for (const { colour, places } of sides) {
      context.fillStyle = colour;
      for (const { column, row } of places) {
        context.fillRect(column * cell - margin, row * cell - margin, width, width);
      }
    }
  }
}
