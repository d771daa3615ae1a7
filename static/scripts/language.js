// Keeps a page in one language, and its times in the visitor's own zone.

import { onHtmx } from "./page.js";

const language = document.documentElement.lang;

export function setUpLanguage() {
  onHtmx("configRequest", ({ headers }) => {
    headers["Page-Language"] = language;
  });
  dropChoiceFromAddress();
  localiseTimes();
}

/** The cookie holds it by now. Left in the address, it would undo a later choice on Back. */
function dropChoiceFromAddress() {
  const address = new URL(location.href);
  if (!address.searchParams.has("lang") || !navigator.cookieEnabled) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address.href);
}

function localiseTimes() {
  // The browser's own variety of the language knows the order of a date and the kind of clock.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, {
      year: "numeric",
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
  }
}
