// Talking to the server: whose answer it is, putting it on the page, and what to do when none comes.

import { clearAlerts, messages, offerRetry, say, shownMessage } from "./alerts.js";
import { htmx, onHtmx } from "./page.js";

/** @import { HtmxDetail } from "./page.js" */

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {string} html
 * @property {number} retryAfter In seconds; zero if the server names no time.
 * @property {string | null} destination Another page to go to.
 */

/** How long a request may go unanswered before the player is told. */
export const PATIENCE_MS = 5000;
const POLL_AGAIN_MS = 3000;
/** A proxy's error page lacks this header. */
const OWN_ANSWER = "Inarow-Fragment";

/** The message that a failed look-up left, which is the only one that a later one may clear. */
let complaint = "";
let pollTimer = 0;

/**
 * @param {"GET" | "POST"} method
 * @param {string} url
 * @param {Record<string, string>} fields
 * @param {AbortSignal} signal
 * @returns {Promise<Answer | null>} Null if our server did not answer.
 */
export async function request(method, url, fields, signal) {
  const form = new URLSearchParams(fields);
  const isPost = method === "POST";
  try {
    const response = await fetch(isPost ? url : `${url}?${form}`, {
      method,
      headers: {
        "HX-Request": "true",
        "Page-Language": document.documentElement.lang,
        "Page-Player": document.body.dataset.player ?? "",
      },
      body: isPost ? form : null,
      signal,
    });
    if (!response.headers.has(OWN_ANSWER)) return null;
    return {
      status: response.status,
      html: await response.text(),
      retryAfter: Number(response.headers.get("Retry-After")),
      destination: response.headers.get("HX-Redirect"),
    };
  } catch {
    return null;
  }
}

/** @param {number} status */
export function isWorthRetrying(status) {
  return status === 429 || status >= 500;
}

/** @param {string} html Elements that each name their place on the page. */
export function swap(html) {
  htmx()?.swap(document.body, html, { swapStyle: "none" });
}

/**
 * Looks after the requests that htmx sends by itself, which are polls.
 * @param {() => void} onAnswer Called once an answer is on the page.
 */
export function setUpLookups(onAnswer) {
  onHtmx("configRequest", (lookup) => {
    lookup.timeout = PATIENCE_MS;
  });
  onHtmx("beforeSwap", (lookup) => {
    if (!isSuccess(lookup.xhr)) lookup.shouldSwap = false;
  });
  onHtmx("sendError", complain);
  onHtmx("timeout", complain);
  onHtmx("afterRequest", (lookup) => {
    if (isSuccess(lookup.xhr)) {
      if (complaint && shownMessage() === complaint) clearAlerts();
      complaint = "";
      onAnswer();
    } else if (lookup.xhr.status) {
      complain(lookup);
    }
  });
}

/** @param {XMLHttpRequest} xhr */
function isOurs(xhr) {
  return xhr.getResponseHeader(OWN_ANSWER) !== null;
}

/** @param {XMLHttpRequest} xhr */
function isSuccess(xhr) {
  return xhr.status === 200 && isOurs(xhr);
}

/** @param {HtmxDetail} lookup */
function complain({ xhr, requestConfig }) {
  const { elt: source, path } = requestConfig;
  const retry = () => {
    if (source.isConnected) htmx()?.ajax("get", path, { source });
  };
  const mayPass = !isOurs(xhr) || isWorthRetrying(xhr.status);
  clearTimeout(pollTimer);
  if (mayPass && source.hasAttribute("hx-trigger")) pollTimer = setTimeout(retry, POLL_AGAIN_MS);

  if (shownMessage() && shownMessage() !== complaint) return;
  if (isOurs(xhr)) swap(xhr.responseText);
  else say(messages().offline);
  complaint = shownMessage();
  if (mayPass) offerRetry(retry);
}
