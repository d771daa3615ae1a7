// Helpers for the other modules: htmx, the page's elements, and the board's cells by name and place.

/** @typedef {{column: number, row: number}} Place Counted from zero at the top left. */

/**
 * @typedef {object} HtmxDetail The fields of htmx's events that the modules use.
 * @property {HTMLElement} elt
 * @property {HTMLElement} target
 * @property {string} verb
 * @property {string} path
 * @property {Record<string, string>} parameters
 * @property {Record<string, string>} headers
 * @property {number} timeout
 * @property {string | null} question
 * @property {(isConfirmed: boolean) => void} issueRequest
 * @property {HtmxDetail} requestConfig
 * @property {XMLHttpRequest} xhr
 * @property {boolean} shouldSwap
 * @property {string} swapOverride
 */

/**
 * @typedef {object} Htmx
 * @property {(verb: string, path: string, context: object) => Promise<void>} ajax
 * @property {(element: Element, name: string) => void} trigger
 * @property {(form: Element, verb: string) => Record<string, string>} values
 */

/** @typedef {"localStorage" | "sessionStorage"} StorageName */

export const htmx = /** @type {Htmx} */ (Reflect.get(window, "htmx"));

/** The element around the board and the messages. No swap replaces it. */
export const stage = find(".stage");

/** The box that the board scrolls in, on pages that have a board. */
export const frame = find("#frame");

/** The translated labels of the controls that scripts make. */
export const words = stage?.dataset ?? {};

/**
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function find(selector) {
  return document.querySelector(selector);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** The buttons beside the board. Every answer that changes the game replaces this element. */
export function controls() {
  return find("#controls");
}

/** @returns {DOMStringMap} What the server last said about the game on screen. */
export function game() {
  return controls()?.dataset ?? {};
}

/** The number of cells along the board's side. A swap may change it. */
export function boardSize() {
  return Number(find("#board")?.dataset.size);
}

/**
 * @param {StorageName} storage
 * @param {string} key
 * @returns {string | null}
 */
export function stored(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null; // Storage can be turned off.
  }
}

/**
 * @param {StorageName} storage
 * @param {string} key
 * @param {string} value
 */
export function store(storage, key, value) {
  try {
    window[storage].setItem(key, value);
  } catch {
    // Storage can be turned off.
  }
}

/**
 * @param {string} name
 * @param {(detail: HtmxDetail, event: Event) => void} handle
 */
export function onHtmx(name, handle) {
  document.addEventListener(`htmx:${name}`, (event) => {
    handle(/** @type {CustomEvent} */ (event).detail, event);
  });
}

/**
 * @param {EventTarget | null} target
 * @returns {HTMLElement | null}
 */
export function cellOf(target) {
  return target instanceof Element ? target.closest("[data-cell]") : null;
}

/**
 * @param {string} name
 * @returns {HTMLElement | null}
 */
export function cellNamed(name) {
  return name ? find(`[data-cell="${CSS.escape(name)}"]`) : null;
}

/**
 * @param {Place} place
 * @returns {HTMLElement | null} The cell there, or the nearest one.
 */
export function cellAt({ column, row }) {
  const rows = find('[role="grid"]')?.children;
  const cells = rows?.[ontoBoard(row)]?.querySelectorAll("[data-cell]");
  return cellOf(cells?.[ontoBoard(column)] ?? null);
}

/** @param {number} index */
function ontoBoard(index) {
  return Math.max(0, Math.min(boardSize() - 1, Math.floor(index)));
}

/**
 * @param {string} name Such as `h8` or `ax50`.
 * @returns {Place}
 */
export function placeOf(name) {
  const letters = name.replace(/\d/g, "");
  const digits = name.replace(/\D/g, "");
  let columnNumber = 0;
  for (const letter of letters) {
    columnNumber = 26 * columnNumber + letter.charCodeAt(0) - "a".charCodeAt(0) + 1;
  }
  return { column: columnNumber - 1, row: boardSize() - Number(digits) };
}

/**
 * @param {string | undefined} name
 * @returns {Place} The centre if no cell is named.
 */
export function placeOrCentre(name) {
  if (name) return placeOf(name);
  return { column: Math.floor(boardSize() / 2), row: Math.floor((boardSize() - 1) / 2) };
}

/** @returns {string | undefined} The name of the last move's cell. */
export function lastMove() {
  return find("[data-cell][aria-current]")?.dataset.cell;
}
