// Follows a game between friends: tells `#live` when to ask, and announces the friend's moves.

import { find, game, htmx, lastMove, onHtmx } from "./page.js";
import { onRequest } from "./requests.js";
import { dropFailedAction, failedRequest } from "./retries.js";
import { playSound } from "./sound.js";
import { showGhost } from "./taps.js";

/** @import { HtmxDetail } from "./page.js" */
/** @import { SentRequest } from "./requests.js" */

/** How often a tab asks if it holds no waiting request. */
const POLL_INTERVAL_MS = 2000;
/** The server answers a waiting request within 25 s, or within 5 s while the game has a clock. */
const TIMEOUT_MS = 30000;
const TIMEOUT_WITH_CLOCK_MS = 8000;

const live = /** @type {HTMLElement} */ (find("#live"));
/** A browser has six connections to a host, so only the tab that was last used waits on one. */
const tabs = globalThis.BroadcastChannel && new BroadcastChannel("inarow-waiting");
let isLastUsed = false;
let pollTimer = 0;

/** Asks at once. `hx-sync` aborts the request that is open. */
function poll() {
  clearTimeout(pollTimer);
  htmx.trigger(live, "poll");
}

/**
 * @param {HtmxDetail} request
 * @param {Event} event
 */
function configure(request, event) {
  const hasClock = find(".clock") !== null && game().result === "playing";
  request.timeout = hasClock ? TIMEOUT_WITH_CLOCK_MS : TIMEOUT_MS;
  if (request.elt !== live) return;
  if (!("live" in game())) event.preventDefault();
  request.parameters = {
    after: game().revision ?? "",
    ply: find("#overlay")?.dataset.ply ?? "",
    // After a failure the clocks on screen may be wrong, so the answer is needed at once.
    wait: isLastUsed && !failedRequest(live) ? "yes" : "no",
  };
  if (document.hidden) request.parameters.away = "yes";
}

/** @param {SentRequest} request */
function showAnswer({ poll: sender, xhr, before }) {
  document.title = `${game().title} · inarow`;
  if (sender !== live || xhr.status !== 200) return;
  const hasEnded = game().result !== before.controls?.dataset.result;
  if (hasEnded || lastMove() !== before.lastMove) {
    dropFailedAction();
    showGhost(null);
    playSound(hasEnded ? "end" : "reply");
  }
  // The friend has accepted this player's offer of a rematch.
  if (before.controls?.querySelector("#withdraw")) find("#to-rematch")?.click();
  pollTimer = setTimeout(poll, isLastUsed ? 0 : POLL_INTERVAL_MS);
}

function useThisTab() {
  if (isLastUsed || document.hidden) return;
  isLastUsed = true;
  tabs?.postMessage("");
  poll();
}

function yieldConnection() {
  isLastUsed = false;
  poll();
}

onHtmx("configRequest", configure);
onRequest("answered", showAnswer);
tabs?.addEventListener("message", () => isLastUsed && yieldConnection());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) yieldConnection();
  else useThisTab();
});
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, useThisTab);
useThisTab();
