// Enhancements for the pages. Every game can be played, less smoothly, without them.

import { frame } from "./page.js";
import { setUpAlerts } from "./alerts.js";
import { setUpLookups, swap } from "./connection.js";
import { nameGameInAddress, setUpFocus } from "./focus.js";
import { setUpSound } from "./sound.js";
import { setUpTaps } from "./taps.js";
import { resumeIfUnanswered, setUpMoves } from "./moves.js";
import { noteFocus, restoreCursor, setUpKeyboard } from "./keyboard.js";
import { refreshViewport, setUpViewport } from "./viewport.js";
import { refreshSettings, setUpSettings } from "./settings.js";
import { refreshViewer, setUpViewer } from "./viewer.js";
import { setUpPrinting } from "./print.js";
import { selectSlip } from "./import.js";
import { setUpLanguage } from "./language.js";
import { followStudy, setUpStudy } from "./study.js";

/** Brings the page in line with what the server has just put on it. */
export function refresh() {
  nameGameInAddress();
  if (!frame) return;
  restoreCursor();
  followStudy();
  refreshViewport();
  refreshSettings();
  refreshViewer();
  resumeIfUnanswered();
}

// The back-forward cache restores a page as it was left, whatever its headers say.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

setUpLanguage();
setUpAlerts();
setUpLookups(refresh);
setUpMoves(refresh);
setUpFocus();
setUpTaps();
setUpSound();
setUpKeyboard();
setUpViewport();
setUpSettings();
setUpViewer();
setUpPrinting();
selectSlip();
setUpStudy((html) => {
  noteFocus();
  swap(html);
  refresh();
});
refresh();
