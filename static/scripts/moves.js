// What the forms of a game ask for, and how a turn looks while it is on its way.

import {
  actionsUnderWay,
  dropLastWaiting,
  sendNow,
  setUpActions,
  submit,
  unanswered,
} from "./actions.js";
import { messages, say } from "./alerts.js";
import { swap } from "./connection.js";
import { keepInView } from "./focus.js";
import { noteFocus } from "./keyboard.js";
import { cellNamed, find, game, htmx, lastMove, onHtmx } from "./page.js";
import { abandonPreview } from "./settings.js";
import { playSound } from "./sound.js";
import { showGhost } from "./taps.js";

/** @import { Action } from "./actions.js" */
/** @import { Answer } from "./connection.js" */
/** @import { HtmxDetail } from "./page.js" */

/** A reply that comes sooner is not seen as a turn of its own. */
const REPLY_AFTER_MS = 330;
const RESUME_AFTER_MS = 2000;

let resumeTimer = 0;

/** @param {() => void} onAnswer Called once the server's answer is on the page. */
export function setUpMoves(onAnswer) {
  onHtmx("confirm", takeOver);
  setUpActions({
    address,
    onSent: showPending,
    leastTime,
    onFailed: stopThinking,
    show: (action, answer) => showAnswer(action, answer, onAnswer),
  });
}

/** If the page came back with the computer still to move, looking again asks for that move. */
export function resumeIfUnanswered() {
  clearTimeout(resumeTimer);
  resumeTimer = setTimeout(() => {
    if (find("#resume") && !unanswered()) submit({ kind: "look", fields: {} });
  }, RESUME_AFTER_MS);
}

/**
 * htmx would send each post as it comes, with the revision that its form was born with.
 * @param {HtmxDetail} post
 * @param {Event} event
 */
function takeOver({ verb, elt: form, path, question }, event) {
  if (verb !== "post") return;
  event.preventDefault();
  if (question && !confirm(question)) return;
  const { cell, answer, choice } = htmx()?.values(form, "post") ?? {};
  const kind = path.slice(path.lastIndexOf("/") + 1);
  if (cell !== undefined) move(cell);
  else if (choice) submit({ kind, fields: { choice } });
  else if (kind === "undo" && !answer) undo();
  else if (kind === "games") submit({ kind, url: path, fields: fieldsOf(form) });
  else submit({ kind, fields: answer ? { answer } : {} });
}

/** @param {string} cell */
function move(cell) {
  const action = { kind: "moves", fields: { cell } };
  const earlier = actionsUnderWay().filter(isMove);
  if (earlier.some((other) => cellIn(other) === cellIn(action))) return;
  const awaitsReply = "computer" in game() && (earlier.length > 0 || !("turn" in game()));
  if (game().result !== "playing") say(messages().finished);
  else if (awaitsReply) say(messages().notTaken?.replace("%", () => cellIn(action)));
  else submit(action);
}

/** Until a move is answered, Undo means that move, and never the one before it. */
function undo() {
  if (dropLastWaiting()) return;
  const cell = unanswered()?.fields.cell;
  if (cell) sendNow({ kind: "undo", fields: { cell } });
  else submit({ kind: "undo", fields: {} });
}

/** @param {Action} action */
function isMove(action) {
  return action.kind === "moves";
}

/** @param {Action} action */
function cellIn(action) {
  return (action.fields.cell ?? "").trim().toLowerCase();
}

/** @param {Action} action */
function address({ kind, fields, url: ownUrl }) {
  if (ownUrl) return { url: ownUrl, fields };
  const { url } = game();
  if (url) return { url: kind === "look" ? url : `${url}/${kind}`, fields };
  // The first move starts the game that the form shows.
  const form = /** @type {HTMLFormElement} */ (find("#new-game"));
  const shown_size = find("#board")?.dataset.size ?? "";
  return { url: form.action, fields: { ...fieldsOf(form), ...fields, shown_size, via: "board" } };
}

/** @param {HTMLElement} form */
function fieldsOf(form) {
  const data = new FormData(/** @type {HTMLFormElement} */ (form));
  return /** @type {Record<string, string>} */ (Object.fromEntries(data));
}

/** @param {Action} action */
function showPending(action) {
  const cell = isMove(action) ? cellNamed(cellIn(action)) : null;
  showGhost(cell);
  const endsTurn = isMove(action) || action.kind === "choose";
  const needsThought = action.kind === "hint" || (endsTurn && "computer" in game());
  find("#status")?.classList.toggle("thinking", needsThought);
  if (!game().url) abandonPreview();
  if (!cell?.dataset.ghost) return;
  cell.classList.add("sent");
  find("#take-back")?.removeAttribute("disabled");
  playSound("move");
}

function stopThinking() {
  find("#status")?.classList.remove("thinking");
  find(".sent")?.classList.remove("sent");
}

/**
 * @param {Action} action
 * @param {Answer} answer
 */
function leastTime(action, { status, html }) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isCalm || status !== 200 || !isMove(action) || !("computer" in game())) return 0;
  const revision = Number(/data-revision="(\d+)"/.exec(html)?.[1]);
  const hasReply = revision > Number(game().revision) + 1;
  return hasReply ? REPLY_AFTER_MS : 0;
}

/**
 * @param {Action} action
 * @param {Answer} answer
 * @param {() => void} onAnswer
 */
function showAnswer(action, { status, html }, onAnswer) {
  const wasPlaying = game().result === "playing";
  const lastBefore = lastMove();
  const hadFocus = find("#controls:focus-within") !== null;
  noteFocus();
  stopThinking();
  showGhost(null);
  swap(html);
  if (status === 200) clearTyped(action);
  onAnswer();

  const hasEnded = wasPlaying && game().result !== "playing";
  const hasReply = isMove(action) && ![lastBefore, cellIn(action)].includes(lastMove());
  keepInView({ isMove: isMove(action), hasEnded, hadFocus });
  if (hasEnded) playSound("end");
  else if (hasReply) playSound("reply");
}

/**
 * What has been typed since the move was sent stays.
 * @param {Action} action
 */
function clearTyped({ fields }) {
  const typed = find("#typed-cell");
  if (typed instanceof HTMLInputElement && typed.value === fields.cell) typed.value = "";
}
