// The form for a new game: keeps the win length within the board, and asks for the empty board.

import { unansweredAction } from "./actions.js";
import { find, game, onHtmx } from "./page.js";

const SHORTEST_WIN = 3;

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
  });
  onHtmx("configRequest", ({ elt, parameters }) => {
    // The preview includes the empty board only while no game is on screen or being started.
    if (elt === form && !game().url && !unansweredAction()) parameters.board = "yes";
  });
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
