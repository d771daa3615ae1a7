// Tells the player when a request is slow or has failed, and sends it again.

import { clearAlerts, messages, offerRetry, say, shownMessage, withdrawRetry } from "./alerts.js";
import { isFromServer, onRequest, send } from "./requests.js";

/** @import { SentRequest } from "./requests.js" */
/** @typedef {HTMLElement | undefined} Sender The element that polls, or nothing for the player. */

const SLOW_WARNING_MS = 5000;
const RETRY_DELAY_MS = 2000;

/** @type {Map<Sender, {request: SentRequest, timer: number}>} The last failure of each sender. */
const failures = new Map();
/** The message that this module showed. It clears no other. */
let ownMessage = "";

export function setUpRetries() {
  onRequest("sent", noteSent);
  onRequest("failed", noteFailure);
  onRequest("answered", ({ poll }) => {
    for (const sender of failures.keys()) {
      if (sender === poll || sender?.isConnected === false) forget(sender);
    }
  });
}

/** @param {Sender} [sender] */
export function failedRequest(sender) {
  return failures.get(sender)?.request;
}

/** The player has chosen another action, or the board that the failed one was meant for is gone. */
export function dropFailedAction() {
  forget(undefined);
  clearAlerts();
}

/** @param {SentRequest} request */
function noteSent(request) {
  clearTimeout(failures.get(request.poll)?.timer);
  request.isLate = failures.has(request.poll);
  if (request.poll || request.isLate) return;
  const timer = setTimeout(() => {
    // The request stays open, since the computer may still be thinking.
    request.isLate = true;
    failures.set(undefined, { request, timer: 0 });
    report(messages().slow);
  }, SLOW_WARNING_MS);
  request.xhr.addEventListener("loadend", () => clearTimeout(timer));
}

/** @param {SentRequest} request */
function noteFailure(request) {
  const { poll, xhr } = request;
  const isFirst = !failures.has(poll);
  const delay = retryDelay(request);
  failures.set(poll, { request, timer: delay && setTimeout(() => retry(request), delay) });

  // Proxies cut long polls, so one broken poll is not reported. A stall always is.
  const isMinor = isFirst || ![ownMessage, ""].includes(shownMessage());
  if (poll && (failures.has(undefined) || (isMinor && !request.hasTimedOut))) return;
  if (isFromServer(xhr)) report(reasonIn(xhr));
  else report(delay && !poll ? messages().unsent : messages().offline);
}

/**
 * A request is sent again by itself only if it cannot take effect twice. The server knows a repeated
 * move by its revision, and counts a puzzle once. A first move has no revision,
 * so it is repeated only if it never left the browser.
 * @param {SentRequest} request
 * @returns {number} In ms; zero if the player has to ask.
 */
function retryDelay({ poll, xhr, path, fields, wasOffline }) {
  if (poll) return RETRY_DELAY_MS;
  if (isFromServer(xhr)) return 1000 * Number(xhr.getResponseHeader("Retry-After"));
  const isFirstMove = path.endsWith("/games") && "cell" in fields;
  const isRepeatable = path.endsWith("/moves") || path.includes("/puzzles/");
  return isRepeatable || (isFirstMove && wasOffline) ? RETRY_DELAY_MS : 0;
}

/** @param {XMLHttpRequest} xhr */
function reasonIn(xhr) {
  const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return answer.querySelector("#notice")?.textContent ?? messages().offline;
}

/** @param {string} [message] */
function report(message = "") {
  // Saying it again would make a screen reader repeat it at every attempt.
  if (shownMessage() !== message) say(message);
  ownMessage = message;
  offerRetry(retryAll);
}

function retryAll() {
  const failed = [...failures.values()];
  dropFailedAction();
  for (const { request } of failed) retry(request);
}

/** @param {SentRequest} request */
function retry(request) {
  if (request.poll?.isConnected === false) forget(request.poll);
  else send(request);
}

/** @param {Sender} sender */
function forget(sender) {
  clearTimeout(failures.get(sender)?.timer);
  if (!failures.delete(sender)) return;
  // The message is about the failed action if there is one, and otherwise about every failed poll.
  if (sender && failures.size) return;
  withdrawRetry();
  if (shownMessage() === ownMessage) clearAlerts();
}
