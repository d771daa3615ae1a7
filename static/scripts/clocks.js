// Counts the running clock down between the server's answers.

import { shownMessage } from "./alerts.js";
import { find, game } from "./page.js";
import { onRequest } from "./requests.js";

const TICK_MS = 100;
const LOW_TIME_MS = 10000;

let clocksReadAt = performance.now();

function tick() {
  const clock = find(".clock.running");
  if (!(clock instanceof HTMLDataElement)) return;
  const left = Math.max(0, Number(clock.value) - (performance.now() - clocksReadAt));
  const seconds = Math.ceil(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("low", left < LOW_TIME_MS);
}

/** Without the server, either clock may be the one that runs. The next answer replaces both. */
function showUnknown() {
  if (!shownMessage() || game().result !== "playing") return;
  for (const clock of document.querySelectorAll(".clock")) {
    clock.className = "clock unknown";
    clock.textContent = "?:??";
  }
}

const seats = /** @type {HTMLElement} */ (find("#seats"));
new MutationObserver(() => (clocksReadAt = performance.now())).observe(seats, { childList: true });
onRequest("failed", showUnknown);
setInterval(tick, TICK_MS);
