// The one path of every action in a game. They are sent one at a time, each with the revision on
// screen; one that fails can be sent again, and a stale one is answered with the board as it stands.

import { clearAlerts, messages, offerRetry, say, shownMessage, withdrawRetry } from "./alerts.js";
import { PATIENCE_MS, isWorthRetrying, request, swap } from "./connection.js";
import { game } from "./page.js";

/** @import { Answer } from "./connection.js" */

/**
 * @typedef {object} Action
 * @property {string} kind The last word of its address, such as `moves` or `undo`. A `look` changes nothing.
 * @property {Record<string, string>} fields
 * @property {string} [url] Its address, if that is not below the game's.
 */

/**
 * @typedef {object} Presenter How actions are addressed and shown.
 * @property {(action: Action) => {url: string, fields: Record<string, string>}} address
 * @property {(action: Action) => void} onSent
 * @property {(action: Action, answer: Answer) => number} leastTime From sending to showing, in ms.
 * @property {(action: Action, answer: Answer) => void} show Puts the answer on the page.
 * @property {() => void} onFailed
 */

/** @typedef {{action: Action, aborter: AbortController, isOverdue: boolean}} Attempt */

const MOST_AUTOMATIC_RETRIES = 5;

/** @type {Presenter} */
let presenter;
/** @type {Attempt | null} */
let attempt = null;
/** @type {Action | null} */
let failed = null;
/** @type {Action[]} */
let waiting = [];
let retries = 0;
let timer = 0;

/** @param {Presenter} chosen */
export function setUpActions(chosen) {
  presenter = chosen;
}

/** @returns {Action[]} Those that a new one would wait for, oldest first. */
export function actionsUnderWay() {
  if (!attempt || attempt.isOverdue || attempt.action.kind === "look") return [];
  return [attempt.action, ...waiting];
}

/** @returns {Action | null} The one that was sent, or could not be, and has no answer on the page. */
export function unanswered() {
  return attempt?.action ?? failed;
}

/**
 * Sends an action in its turn. The second half of a double click is left out.
 * @param {Action} action
 */
export function submit(action) {
  const earlier = actionsUnderWay();
  const text = JSON.stringify(action);
  if (!earlier.length) sendNow(action);
  else if (!earlier.some((other) => JSON.stringify(other) === text)) waiting.push(action);
}

/** @returns {boolean} Whether there was an action still unsent, which is now dropped. */
export function dropLastWaiting() {
  return waiting.pop() !== undefined;
}

/** An action that could not be sent was meant for a board that has since changed. */
export function dropFailed() {
  if (!failed) return;
  clearTimeout(timer);
  failed = null;
}

/**
 * Sends an action in place of all that are under way.
 * @param {Action} action
 */
export function sendNow(action) {
  waiting = [];
  retries = 0;
  if (action.kind !== "look") clearAlerts();
  send(action);
}

/** @param {Action} action */
async function send(action) {
  attempt?.aborter.abort();
  clearTimeout(timer);
  /** @type {Attempt} */
  const own = { action, aborter: new AbortController(), isOverdue: false };
  attempt = own;
  failed = null;
  timer = setTimeout(() => warnOfDelay(own), PATIENCE_MS);
  const sentAt = performance.now();
  presenter.onSent(action);

  const { url, fields } = presenter.address(action);
  const method = action.kind === "look" ? "GET" : "POST";
  const revision = game().revision ?? "";
  const answer = await request(method, url, { ...fields, revision }, own.aborter.signal);
  if (attempt !== own) return;
  clearTimeout(timer);
  if (!answer || isWorthRetrying(answer.status)) {
    fail(action, answer);
    return;
  }

  const pause = sentAt + presenter.leastTime(action, answer) - performance.now();
  if (pause > 0) await new Promise((resume) => setTimeout(resume, pause));
  if (attempt === own) finish(action, answer);
}

/**
 * The computer may really think that long, so the request is left open.
 * @param {Attempt} slow
 */
function warnOfDelay(slow) {
  slow.isOverdue = true;
  say(messages().slow);
  offerRetry(() => sendNow(slow.action));
}

/**
 * @param {Action} action
 * @param {Answer} answer
 */
function finish(action, answer) {
  attempt = null;
  retries = 0;
  withdrawRetry();
  if (shownMessage() === messages().slow) clearAlerts();
  if (answer.destination) {
    location.assign(answer.destination);
    return;
  }
  presenter.show(action, answer);
  // What waited was chosen for a board that a refusal or the end has done away with.
  if (answer.status !== 200 || game().result !== "playing") waiting = [];
  const next = waiting.shift();
  if (next) send(next);
}

/**
 * @param {Action} action
 * @param {Answer | null} answer
 */
function fail(action, answer) {
  attempt = null;
  failed = action;
  waiting = [];
  presenter.onFailed();
  if (answer) swap(answer.html);
  else say(messages().offline);
  offerRetry(() => {
    clearAlerts();
    sendNow(action);
  });
  if (answer?.retryAfter && retries < MOST_AUTOMATIC_RETRIES) {
    retries += 1;
    timer = setTimeout(() => {
      clearAlerts();
      send(action);
    }, 1000 * answer.retryAfter);
  }
}
