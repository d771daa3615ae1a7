// Enhancements for the pages. Every game can be played, less smoothly, without them.

import { controls, frame } from "./page.js";
import { setUpAlerts } from "./alerts.js";
import { onRequest, setUpRequests } from "./requests.js";
import { setUpRetries } from "./retries.js";
import { setUpActions } from "./actions.js";
import { nameGameInAddress } from "./address.js";
import { setUpDrafts } from "./drafts.js";
import { setUpFocus } from "./focus.js";
import { setUpSound } from "./sound.js";
import { setUpTaps } from "./taps.js";
import { setUpMoves } from "./moves.js";
import { restoreCursor, setUpKeyboard } from "./keyboard.js";
import { refreshViewport, setUpViewport } from "./viewport.js";
import { refreshSettings, setUpSettings } from "./settings.js";
import { refreshViewer, setUpViewer } from "./viewer.js";
import { setUpPrinting } from "./print.js";
import { setUpPuzzle } from "./puzzle.js";
import { selectFault } from "./import.js";
import { setUpLanguage } from "./language.js";
import { refreshAnalysisBoard, setUpAnalysisBoard } from "./analysis-board.js";

/** Updates what the scripts add to the page, after the server has changed the game on it. */
function refresh() {
  nameGameInAddress();
  if (!frame) return;
  restoreCursor();
  refreshAnalysisBoard();
  refreshViewport();
  refreshSettings();
  refreshViewer();
}

function start() {
  // The back-forward cache restores a page as it was left, whatever its headers say.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  setUpLanguage();
  setUpDrafts();
  setUpAlerts();
  setUpRequests();
  setUpRetries();
  onRequest("answered", ({ before }) => {
    if (before.controls !== controls()) refresh();
  });
  // An answer is shown before the next action is sent, so the order of these two matters.
  setUpMoves();
  setUpActions();
  setUpFocus();
  setUpTaps();
  setUpSound();
  setUpKeyboard();
  setUpViewport();
  setUpSettings();
  setUpViewer();
  setUpPrinting();
  selectFault();
  setUpPuzzle();
  setUpAnalysisBoard();
  refresh();
  // htmx starts after this module.
  document.body.removeAttribute("hx-disable");
}

// A browser that lacks the newest of what the modules use keeps the plain forms, and not half of each.
const hasSubmitter = "SubmitEvent" in window && "submitter" in SubmitEvent.prototype;
if (hasSubmitter && "ResizeObserver" in window && "replaceChildren" in Element.prototype) start();
