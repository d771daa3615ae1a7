// How a move looks and sounds: the pending mark, the pause before a reply, and the answer.
// The analysis board, which has no `result`, gets only the pending mark.

import { cellPlayed } from "./actions.js";
import { keepInView } from "./focus.js";
import { cellNamed, controls, find, game, lastMove, onHtmx } from "./page.js";
import { onRequest, pendingAction } from "./requests.js";
import { playSound } from "./sound.js";
import { showGhost } from "./taps.js";

/** @import { HtmxDetail } from "./page.js" */
/** @import { SentRequest } from "./requests.js" */

/** A reply that comes sooner is not seen as a turn of its own. */
const REPLY_DELAY_MS = 330;

let hadFocusInControls = false;

export function setUpMoves() {
  onRequest("sent", showPending);
  onHtmx("beforeSwap", delayReply);
  onHtmx("oobBeforeSwap", ({ target }) => {
    if (target === controls()) hadFocusInControls = target.matches(":focus-within");
  });
  onRequest("answered", showAnswer);
  onRequest("failed", ({ poll }) => poll || stopThinking());
}

/** @param {SentRequest} request */
function showPending(request) {
  // An automatic retry changes nothing on screen, or the mark would flash at every attempt.
  if (request.poll || request.isLate) return;
  const cell = cellNamed(cellPlayed(request));
  showGhost(cell);
  const endsTurn = Boolean(cellPlayed(request) || request.fields.choice);
  const hasSearch = "computer" in game() || request.path.includes("/retry?");
  const needsThought = request.path.endsWith("/hint") || (endsTurn && hasSearch);
  find("#status")?.classList.toggle("thinking", needsThought);
  if (!cell?.dataset.ghost || !game().result) return;
  cell.classList.add("sent");
  find("#take-back")?.removeAttribute("disabled");
  playSound("move");
}

function stopThinking() {
  find("#status")?.classList.remove("thinking");
  find(".sent")?.classList.remove("sent");
}

/** @param {HtmxDetail} answer */
function delayReply(answer) {
  const move = pendingAction;
  if (move?.xhr !== answer.xhr || move.xhr.status !== 200 || move.isLate) return;
  if (!cellPlayed(move) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const revision = Number(/data-revision="(\d+)"/.exec(move.xhr.responseText)?.[1]);
  const hasReply = "computer" in game() && revision > Number(game().revision) + 1;
  const delay = Math.ceil(move.sentAt + REPLY_DELAY_MS - performance.now());
  if (hasReply && delay > 0) answer.swapOverride = `none swap:${delay}ms`;
}

/** @param {SentRequest} request */
function showAnswer(request) {
  const { poll, fields, xhr, before } = request;
  // `#resume` asks for a computer's move that the page came without.
  if (poll && poll.id !== "resume") return;
  stopThinking();
  showGhost(null);
  const typed = find("#typed-cell");
  // Text that was typed after the move was sent stays.
  if (xhr.status === 200 && typed instanceof HTMLInputElement && typed.value === fields.cell) {
    typed.value = "";
  }
  if (before.controls === controls() || !game().result) return;

  const cell = cellPlayed(request);
  const hasEnded = before.controls?.dataset.result === "playing" && game().result !== "playing";
  keepInView({ isMove: Boolean(cell), hasEnded, hadFocus: hadFocusInControls });
  if (hasEnded) playSound("end");
  else if (cell && ![before.lastMove, cell].includes(lastMove())) playSound("reply");
}
