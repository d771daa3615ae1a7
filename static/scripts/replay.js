// Stepping through a game: its keys, and the address and the list of moves that follow each step.

import { find, lastMove } from "./page.js";
import { reveal } from "./viewport.js";

/** How much of the list stays in view above the current move. */
const LIST_MARGIN_PX = 80;

/** @type {Record<string, string | undefined>} */
const STEP_LINKS = {
  ArrowLeft: "#step-previous",
  ArrowRight: "#step-next",
  Home: "#step-first",
  End: "#step-last",
};

/**
 * @param {string} key
 * @returns {HTMLElement | null} The link that the key stands for, if this page is a replay.
 */
export function replayStepFor(key) {
  const selector = STEP_LINKS[key];
  return selector ? find(selector) : null;
}

export function followReplay() {
  const ply = find("#stepper")?.dataset.ply;
  if (!ply) return;
  history.replaceState(null, "", `?ply=${ply}`);
  const language = /** @type {HTMLAnchorElement} */ (find("#language"));
  language.search = `?ply=${ply}&lang=${language.lang}`;

  const currentTop = find(".moves [aria-current]")?.offsetTop ?? 0;
  find(".moves")?.scrollTo(0, currentTop - LIST_MARGIN_PX);
  reveal(lastMove());
}
