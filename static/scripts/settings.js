// The form for a new game: it keeps its numbers possible, and the empty board follows it.

import { unanswered } from "./actions.js";
import { find, game, htmx } from "./page.js";

const SHORTEST_WIN = 3;
/** So that "15" is not previewed as "1" on the way. */
const TYPING_PAUSE_MS = 250;

let previewTimer = 0;

export function setUpSettings() {
  const form = find("#new-game");
  if (!(form instanceof HTMLFormElement)) return;
  /** The win length that the player last chose, which returns when the board has room for it. */
  let wanted = form.win_length.value;
  showOpponent(form);
  form.addEventListener("input", ({ target }) => {
    if (target === form.win_length) wanted = form.win_length.value;
    if (target === form.size) fitWinLength(form, wanted);
    showOpponent(form);
    clearTimeout(previewTimer);
    previewTimer = setTimeout(() => preview(form), TYPING_PAUSE_MS);
  });
}

/** A late preview of the form's empty board would cover a game that has just begun. */
export function abandonPreview() {
  const form = find("#new-game");
  if (form) htmx()?.trigger(form, "htmx:abort");
}

/** While a game is on, the presets fold away. */
export function refreshSettings() {
  const { url, result } = game();
  find(".side")?.classList.toggle("in-game", Boolean(url) && result === "playing");
}

/** @param {HTMLFormElement} form */
function showOpponent(form) {
  form.dataset.opponent = form.opponent.value;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} wanted
 */
function fitWinLength(form, wanted) {
  const size = Number(form.size.value);
  if (!Number.isInteger(size) || size < SHORTEST_WIN) return;
  form.win_length.value = Number(wanted) > size ? String(size) : wanted;
}

/**
 * htmx adds the form's values to the address.
 * @param {HTMLFormElement} form
 */
function preview(form) {
  const showsNoGame = !game().url && !unanswered();
  const query = showsNoGame ? "?board=yes" : "";
  htmx()?.ajax("get", `${form.dataset.preview}${query}`, { source: form });
}
