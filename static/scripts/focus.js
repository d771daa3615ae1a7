// After an action: the address names the game, and what the player needs next is in view.

import { cellNamed, find, game, lastMove } from "./page.js";
import { reveal } from "./viewport.js";

/** @type {ScrollIntoViewOptions} */
const JUST_ENOUGH = { block: "nearest", inline: "nearest" };

/** The rival's remark comes after the end, and would push Rematch out of a short window. */
export function setUpFocus() {
  const panel = find(".panel");
  if (!panel) return;
  new ResizeObserver(() => find("#rematch :focus")?.scrollIntoView(JUST_ENOUGH)).observe(panel);
}

/** Also turns a refused post, or a puzzle move, into a page that Back and reload simply ask for. */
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
  // Nothing moves under the hand that is playing.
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
