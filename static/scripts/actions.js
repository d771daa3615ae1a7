// Decides when htmx sends each action in a game: one at a time, with the revision on screen.
// The queue of `hx-sync` cannot do this. It drops a request whose form an answer has replaced.

import { messages, say } from "./alerts.js";
import { find, game, htmx, onHtmx, stage } from "./page.js";
import { isBusy, onRequest, pendingAction, send } from "./requests.js";
import { dropFailedAction, failedRequest } from "./retries.js";

/** @import { HtmxDetail } from "./page.js" */
/** @import { Outgoing, SentRequest } from "./requests.js" */

/** @type {Outgoing[]} */
let queue = [];

export function setUpActions() {
  if (!game().result) return;
  onHtmx("confirm", admit);
  onHtmx("configRequest", addGameState);
  onRequest("answered", sendNext);
  onRequest("failed", sendNext);
}

/** @returns {SentRequest | undefined} The action that is on its way, or that has failed. */
export function unansweredAction() {
  return pendingAction ?? failedRequest();
}

/**
 * @param {Outgoing} action
 * @returns {string} The cell that the action plays, or nothing if it is not a move.
 */
export function cellPlayed(action) {
  return isUndo(action) ? "" : (action.fields.cell ?? "").trim().toLowerCase();
}

/** Whether the computer has to move before the player can. */
export function awaitsComputer() {
  return "computer" in game() && (actionsAhead().some(cellPlayed) || !("turn" in game()));
}

/** @returns {Outgoing[]} The actions that a new one would wait for. */
function actionsAhead() {
  return pendingAction && isBusy() ? [pendingAction, ...queue] : [];
}

/** @param {Outgoing} action */
function isUndo({ path, fields }) {
  return path.endsWith("/undo") && !fields.answer;
}

/**
 * Lets a form's request go, queues it, or turns it down.
 * @param {HtmxDetail} request
 * @param {Event} event
 */
function admit({ verb, elt, path, question, issueRequest }, event) {
  if (verb !== "post" || elt === stage) return;
  event.preventDefault();
  if (question && !confirm(question)) return;
  const action = { verb, path, fields: { ...htmx.values(elt, verb), revision: "" } };
  const cell = cellPlayed(action);
  if (isRepeat(action)) return;
  if (isUndo(action) && undoUnanswered(action)) return;

  if (cell && game().result !== "playing") say(messages().finished);
  else if (cell && awaitsComputer()) say(messages().notTaken?.replace("%", () => cell));
  else if (isBusy()) queue.push(action);
  else {
    abandonEarlier();
    issueRequest(true);
  }
}

/** @param {Outgoing} action Perhaps the second half of a double click. */
function isRepeat(action) {
  const ahead = actionsAhead();
  if (cellPlayed(action)) return ahead.map(cellPlayed).includes(cellPlayed(action));
  const last = ahead.pop();
  const { answer, choice } = action.fields;
  return (
    last?.path === action.path && last.fields.answer === answer && last.fields.choice === choice
  );
}

/**
 * Until an action is answered, Undo means that action, and never the move before it.
 * @param {Outgoing} undo
 * @returns {boolean} Whether there was such an action.
 */
function undoUnanswered(undo) {
  if (queue.pop()) return true;
  const { cell, revision } = unansweredAction()?.fields ?? {};
  // An answer that has arrived is swapped in after a pause. An ordinary undo then follows it.
  if (!cell || pendingAction?.xhr.readyState === XMLHttpRequest.DONE) return false;
  abandonEarlier();
  send({ ...undo, fields: { cell, revision } });
  return true;
}

function abandonEarlier() {
  queue = [];
  pendingAction?.xhr.abort();
  dropFailedAction();
}

/**
 * Answers leave the board's forms in place, so their address and revision can be out of date.
 * @param {HtmxDetail} request
 */
function addGameState(request) {
  const { verb, path, elt, parameters: fields } = request;
  if (verb !== "post") return;
  const { url, revision: shown = "" } = game();
  // A retry keeps its revision, so that the server knows it for a repeat.
  const revision = (elt === stage && fields.revision) || shown;
  if (!cellPlayed({ verb, path, fields })) {
    fields.revision = revision;
  } else if (url) {
    request.path = `${url}/moves`;
    request.parameters = { cell: fields.cell, revision };
  } else {
    // The first move starts the game that the settings form shows.
    const settings = new FormData(/** @type {HTMLFormElement} */ (find("#new-game")));
    request.parameters = {
      .../** @type {Record<string, string>} */ (Object.fromEntries(settings)),
      cell: fields.cell,
      shown_size: find("#board")?.dataset.size ?? "",
      via: "board",
    };
  }
}

/** @param {SentRequest} request */
function sendNext({ poll, xhr }) {
  if (poll) return;
  // The queued actions were chosen for a board that a refusal or the end of the game has changed.
  if (xhr.status !== 200 || failedRequest() || game().result !== "playing") queue = [];
  const next = queue.shift();
  if (next) send(next);
}
