// Sends a puzzle's moves as a game's are sent, so that a lost connection loses nothing.

import { find } from "./page.js";
import { isBusy, send } from "./requests.js";
import { dropFailedAction } from "./retries.js";

export function setUpPuzzle() {
  find(".puzzle")?.addEventListener("submit", sendForm);
}

/** @param {SubmitEvent} event */
function sendForm(event) {
  event.preventDefault();
  // The form holds the moves of a board that the next answer will change.
  if (isBusy()) return;
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
  if (name) fields[name] = value;
  dropFailedAction();
  send({ verb: "post", path: form.getAttribute("action") ?? "", fields });
}
