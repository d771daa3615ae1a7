// The one message on the page, and the button to try again.

import { find, make } from "./page.js";

/** @returns {DOMStringMap} The translated messages. */
export function messages() {
  return find("#notice")?.dataset ?? {};
}

/** @returns {string} */
export function shownMessage() {
  return find("#notice")?.textContent ?? "";
}

/** @param {string | undefined} text */
export function say(text) {
  find("#notice")?.replaceChildren(text ?? "");
}

/** @param {() => void} retry */
export function offerRetry(retry) {
  if (find("#retry")) return;
  const button = make("button", {
    id: "retry",
    className: "button primary",
    textContent: messages().retry,
    onclick: retry,
  });
  find(".alerts")?.append(button);
}

export function withdrawRetry() {
  find("#retry")?.remove();
}

export function clearAlerts() {
  find("#notice")?.replaceChildren();
  withdrawRetry();
}

/** A click dismisses the message, unless it comes with the button to try again. */
export function setUpAlerts() {
  document.addEventListener("click", ({ target }) => {
    if (target === find("#notice") && !find("#retry")) clearAlerts();
  });
}
