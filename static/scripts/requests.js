// Follows each request that htmx sends, and tells the other modules how it ended.
// An action is a request that the player made. Any other is a poll, which the page made by itself.

import { controls, htmx, lastMove, onHtmx, stage } from "./page.js";

/** @import { HtmxDetail } from "./page.js" */

/**
 * @typedef {object} Outgoing What htmx needs to send a request.
 * @property {string} verb
 * @property {string} path
 * @property {Record<string, string>} fields
 * @property {HTMLElement} [poll] The element that polls. An action has none.
 */

/**
 * @typedef {object} Progress
 * @property {XMLHttpRequest} xhr
 * @property {number} sentAt
 * @property {boolean} wasOffline The browser had no network when it was sent.
 * @property {{controls: HTMLElement | null, lastMove?: string}} before The page when it was sent.
 * @property {boolean} [isLate] The player has been told of a delay, so a new action replaces it.
 * @property {boolean} [hasTimedOut]
 */

/** @typedef {Outgoing & Progress} SentRequest */
/** @typedef {"sent" | "answered" | "failed"} Phase A refusal that is final counts as an answer. */

/** @type {Record<Phase, ((request: SentRequest) => void)[]>} */
const listeners = { sent: [], answered: [], failed: [] };
/** @type {WeakMap<XMLHttpRequest, SentRequest>} */
const requests = new WeakMap();
/** @type {Set<SentRequest>} Polls to repeat, because their answers were out of date. */
const outdated = new Set();

/** @type {SentRequest | null} The action whose answer is not on the page yet. */
export let pendingAction = null;

export function setUpRequests() {
  onHtmx("configRequest", (request) => {
    request.headers["Page-Language"] = document.documentElement.lang;
    request.headers["Page-Player"] = document.body.dataset.player ?? "";
    // The server does not read it, and the address of an analysis can be kilobytes long.
    delete request.headers["HX-Current-URL"];
    // The computer may think for a minute.
    if (isAction(request)) request.timeout = 0;
  });
  onHtmx("beforeRequest", track);
}

/**
 * @param {Phase} phase
 * @param {(request: SentRequest) => void} listener
 */
export function onRequest(phase, listener) {
  listeners[phase].push(listener);
}

/**
 * Has htmx send a request that had to wait, or send one again. An action is sent from the stage,
 * because a swap may have removed its form.
 * @param {Outgoing} request
 */
export function send({ verb, path, fields, poll }) {
  if (!poll) pendingAction?.xhr.abort();
  // A failure reaches the listeners, so the rejected promise adds nothing.
  htmx.ajax(verb, path, { source: poll ?? stage, values: fields }).catch(() => {});
}

/** Whether a new action has to wait for its turn. */
export function isBusy() {
  return pendingAction !== null && !pendingAction.isLate;
}

/** @param {XMLHttpRequest} xhr A proxy's error page lacks the header. */
export function isFromServer(xhr) {
  return xhr.getResponseHeader("Inarow-Fragment") !== null;
}

/** @param {XMLHttpRequest} xhr */
function hasFailed(xhr) {
  return !isFromServer(xhr) || xhr.status === 429 || xhr.status >= 500;
}

/** @param {HtmxDetail} request */
function isAction({ verb, elt }) {
  return verb === "post" || elt === stage;
}

/**
 * Listens on the request and its target, since events from a replaced element miss the document.
 * @param {HtmxDetail} detail
 */
function track({ xhr, target, requestConfig }) {
  const { verb, path, parameters, elt } = requestConfig;
  const poll = isAction(requestConfig) ? undefined : elt;
  const fields = poll ? {} : { ...parameters };
  const before = { controls: controls(), lastMove: lastMove() };
  const progress = { xhr, before, sentAt: performance.now(), wasOffline: !navigator.onLine };
  /** @type {SentRequest} */
  const request = { verb, path, fields, poll, ...progress };
  requests.set(xhr, request);
  if (!poll) pendingAction = request;
  target.addEventListener("htmx:beforeSwap", checkAnswer);
  xhr.addEventListener("abort", () => end(request, null));
  xhr.addEventListener("error", () => end(request, "failed"));
  xhr.addEventListener("timeout", () => {
    request.hasTimedOut = true;
    end(request, "failed");
  });
  xhr.addEventListener("load", () => {
    const finish = () => end(request, hasFailed(xhr) ? "failed" : "answered");
    const isSwapDelayed = target.classList.contains("htmx-swapping");
    if (outdated.has(request)) end(request, null);
    else if (isSwapDelayed) target.addEventListener("htmx:afterSettle", finish, { once: true });
    else finish();
  });
  for (const listener of listeners.sent) listener(request);
}

/** @param {Event} event */
function checkAnswer(event) {
  const answer = /** @type {CustomEvent<HtmxDetail>} */ (event).detail;
  const request = requests.get(answer.xhr);
  if (!request || hasFailed(answer.xhr)) {
    answer.shouldSwap = false;
  } else if (isOutdated(request)) {
    answer.shouldSwap = false;
    outdated.add(request);
  } else if (answer.xhr.status >= 400) {
    // A refusal has only out-of-band parts, so it must not replace the element that asked.
    answer.swapOverride = "none";
  }
}

/**
 * A poll's picture of the game must not overtake the answer to an action, or cover it later.
 * Aborting the poll with `hx-sync` would do that too, but would cost every move a new connection.
 * @param {SentRequest} request
 */
function isOutdated({ poll, before, xhr }) {
  const isOvertaken = pendingAction !== null || before.controls !== controls();
  return poll !== undefined && isOvertaken && /id="(controls|seats)"/.test(xhr.responseText);
}

/**
 * @param {SentRequest} request
 * @param {Phase | null} phase Null if it was aborted, or its answer was out of date.
 */
function end(request, phase) {
  if (request === pendingAction) pendingAction = null;
  if (phase) for (const listener of listeners[phase]) listener(request);
  if (pendingAction) return;
  for (const poll of outdated) {
    outdated.delete(poll);
    send(poll);
  }
}
