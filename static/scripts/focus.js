// Updates the focus and the scroll position after an action.

import { cellNamed, find, lastMove } from "./page.js";
import { reveal } from "./viewport.js";

/** @type {ScrollIntoViewOptions} */
const JUST_ENOUGH = { block: "nearest", inline: "nearest" };

/** The Rival's remark arrives after the game ends, and would push Rematch out of a short window. */
export function setUpFocus() {
  const panel = find(".panel");
  if (!panel) return;
  new ResizeObserver(() => find("#rematch :focus")?.scrollIntoView(JUST_ENOUGH)).observe(panel);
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
