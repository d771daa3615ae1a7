// A game between friends: the other's moves as they come, the clocks, and the link to send.

import { actionsUnderWay, dropFailed, unanswered } from "./actions.js";
import { clearAlerts, messages, say, shownMessage } from "./alerts.js";
import { refresh } from "./app.js";
import { isWorthRetrying, request, swap } from "./connection.js";
import { noteFocus } from "./keyboard.js";
import { find, game, lastMove } from "./page.js";
import { playSound } from "./sound.js";
import { showGhost } from "./taps.js";

/** How often a tab asks that holds no connection. */
const POLL_MS = 2000;
/** The server answers sooner than this even when nothing happens. */
const SILENCE_MS = 30000;
const ACTION_POLL_MS = 20;
const TICK_MS = 100;
const LOW_TIME_MS = 10000;

/** A browser has six connections to a host, so only the tab that was last used waits on one. */
const tabs = globalThis.BroadcastChannel && new BroadcastChannel("inarow-waiting");
let isLastUsed = false;
let hasFailed = false;
let asking = new AbortController();
let askedAfter = 0;
let clocksReadAt = performance.now();

/** @param {number} ms */
function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}

/** Drops the request that is open, and follows the game from what is on screen now. */
async function follow() {
  asking.abort();
  const own = (asking = new AbortController());
  while (!own.signal.aborted && "live" in game()) {
    // After a failure the clocks may be wrong, so that answer is not waited for.
    const waits = isLastUsed && !document.hidden && !hasFailed;
    const hadFailed = hasFailed;
    const silence = setTimeout(() => own.signal.aborted || follow(), SILENCE_MS);
    const isWorthAsking = await ask(waits, own.signal);
    clearTimeout(silence);
    if (!isWorthAsking) return;
    if (hasFailed || !(waits || hadFailed)) await pause(POLL_MS);
  }
}

/**
 * @param {boolean} waits
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether to ask again.
 */
async function ask(waits, signal) {
  const { url, revision: after = "" } = game();
  askedAfter = Number(after);
  const fields = { after, ply: find("#overlay")?.dataset.ply ?? "", wait: waits ? "yes" : "no" };
  const answer = await request("GET", `${url}/live`, fields, signal);
  // One's own action brings its own answer, which this one must not overtake.
  while (actionsUnderWay().length) await pause(ACTION_POLL_MS);
  if (signal.aborted) return false;
  if (!answer || isWorthRetrying(answer.status)) {
    if (hasFailed && !shownMessage()) say(messages().offline);
    hasFailed = true;
    return true;
  }
  if (hasFailed && !unanswered() && shownMessage() === messages().offline) clearAlerts();
  hasFailed = false;
  if (game().revision === after) show(answer.html);
  return answer.status === 200;
}

/** @param {string} html */
function show(html) {
  const { revision, result } = game();
  const lastBefore = lastMove();
  const hadOffered = find("#withdraw") !== null;
  if (html.includes('id="controls"')) noteFocus();
  swap(html);
  if (game().revision === revision) return;
  if (lastMove() !== lastBefore || game().result !== result) {
    dropFailed();
    showGhost(null);
    clearAlerts();
    playSound(game().result === result ? "reply" : "end");
  }
  refresh();
  if (hadOffered) find("#to-rematch")?.click();
}

/** After any answer, one's own or the friend's. */
function noteControls() {
  document.title = `${game().title} · inarow`;
  find("#copy-link")?.removeAttribute("hidden");
  if ("share" in navigator) find("#share-link")?.removeAttribute("hidden");
  // A late answer to an action has put an older board on screen.
  if (Number(game().revision) < askedAfter) follow();
}

function tick() {
  const clock = find(".clock.running");
  if (!(clock instanceof HTMLDataElement)) return;
  const left = Math.max(0, Number(clock.value) - (performance.now() - clocksReadAt));
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("low", left < LOW_TIME_MS);
}

/** @param {MouseEvent} event */
async function sendLink({ target }) {
  const link = find("#invitation-link");
  if (!(link instanceof HTMLInputElement && target instanceof HTMLElement)) return;
  if (target === link || target.id === "copy-link") link.select();
  try {
    if (target.id === "share-link") {
      await navigator.share({ title: target.dataset.title, url: link.value });
    } else if (target.id === "copy-link") {
      // Without HTTPS there is no `navigator.clipboard`.
      if (!document.execCommand("copy")) await navigator.clipboard.writeText(link.value);
      target.textContent = target.dataset.done ?? "";
    }
  } catch {
    // Sharing was called off, or copying refused; the link is there to copy by hand.
  }
}

function useThisTab() {
  if (isLastUsed || document.hidden) return;
  isLastUsed = true;
  tabs?.postMessage("");
  follow();
}

function yieldConnection() {
  isLastUsed = false;
  follow();
}

/**
 * @param {string} selector
 * @param {() => void} onChange
 */
function observe(selector, onChange) {
  const element = find(selector);
  if (element) new MutationObserver(onChange).observe(element, { childList: true });
}

observe(".panel", noteControls);
observe("#seats", () => (clocksReadAt = performance.now()));
tabs?.addEventListener("message", () => isLastUsed && yieldConnection());
document.addEventListener("visibilitychange", () => {
  if (document.hidden) yieldConnection();
  else useThisTab();
});
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, useThisTab);
document.addEventListener("click", sendLink);
setInterval(tick, TICK_MS);
noteControls();
if (document.hidden) follow();
else useThisTab();
