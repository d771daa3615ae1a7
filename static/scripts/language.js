// Removes the language choice from the address, and shows times in the visitor's own time zone.

const language = document.documentElement.lang;

export function setUpLanguage() {
  dropChoiceFromAddress();
  localiseTimes();
}

/** The cookie holds the language by now. In the address it would undo a later choice on Back. */
function dropChoiceFromAddress() {
  const address = new URL(location.href);
  if (!address.searchParams.has("lang") || !navigator.cookieEnabled) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address.href);
}

function localiseTimes() {
  // The browser's locale, such as en-GB, sets the order of a date and the 12- or 24-hour clock.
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
