// Updates the address, the focus and the scroll position after an action.

import { cellNamed, find, game, lastMove } from "./page.js";
import { reveal } from "./viewport.js";

/** @type {ScrollIntoViewOptions} */
const JUST_ENOUGH = { block: "nearest", inline: "nearest" };

/** The Rival's remark arrives after the game ends, and would push Rematch out of a short window. */
export function setUpFocus() {
  const panel = find(".panel");
  if (!panel) return;
  new ResizeObserver(() => find("#rematch :focus")?.scrollIntoView(JUST_ENOUGH)).observe(panel);
}

/** Also replaces a refused post or a puzzle move in the history, so that reload does not post. */
export function nameGameInAddress() {
  const isRefusedStart = find("#controls") !== null && location.pathname.endsWith("/games");
  const url = game().url ?? (isRefusedStart ? find(".brand")?.getAttribute("href") : null);
  if (url && url !== location.pathname) {
    history.replaceState(null, "", url);
    const language = find("#language");
    if (language instanceof HTMLAnchorElement) language.pathname = url;
  } else if (find(".refusal, .puzzle")) {
    history.replaceState(null, "", location.href);
  }
}

/** @param {{isMove: boolean, hasEnded: boolean, hadFocus: boolean}} outcome */
export function keepInView({ isMove, hasEnded, hadFocus }) {
  if (hasEnded) {
    const rematch = find("#rematch button");
    rematch?.focus({ preventScroll: true });
    find("#status")?.scrollIntoView(JUST_ENOUGH);
    rematch?.scrollIntoView(JUST_ENOUGH);
    return;
  }
  // The page must not scroll while the player is making moves.
  if (isMove) return;
  const name = find("#pointer")?.dataset.at ?? lastMove();
  reveal(name);
  find("#status")?.scrollIntoView(JUST_ENOUGH);
  cellNamed(name ?? "")?.scrollIntoView(JUST_ENOUGH);
  // The button that was pressed is gone or disabled.
  if (hadFocus && !find("#controls:focus-within")) {
    find('[data-cell][tabindex="0"]')?.focus({ preventScroll: true });
  }
}
