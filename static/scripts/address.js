// Keeps the browser's address true to what is on screen, so that a reload or Back shows the same.

import { find, game } from "./page.js";

/**
 * @param {string} url
 * @param {"replaceState" | "pushState"} [change] A push is a step that Back undoes.
 * @returns {boolean} Whether the address was another.
 */
export function showAddress(url, change = "replaceState") {
  const address = new URL(url, location.href);
  if (address.href === location.href) return false;
  history[change](null, "", address);
  const language = find("#language");
  if (language instanceof HTMLAnchorElement) {
    // The link's last two fields switch the language.
    const choice = language.search.slice(language.search.lastIndexOf("lang="));
    language.href = `${address.pathname}${address.search}${address.search ? "&" : "?"}${choice}`;
  }
  return true;
}

/** Also replaces a refused post in the history, so that a reload does not post again. */
export function nameGameInAddress() {
  const isRefusedStart = find("#controls") !== null && location.pathname.endsWith("/games");
  const url = game().url ?? (isRefusedStart ? find(".brand")?.getAttribute("href") : null);
  if (url && url !== location.pathname) showAddress(url);
  else if (find(".puzzle")) showAddress(game().address ?? "");
  else if (find(".refusal")) history.replaceState(null, "", location.href);
}
