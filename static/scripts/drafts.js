// Keeps what was filled into a form through Back, a reload, a change of look and a lost connection.

import { game, htmx, store, stored } from "./page.js";

/**
 * @typedef {object} Draft
 * @property {string} owner The page and the player that it belongs to.
 * @property {Record<string, string>} values
 * @property {boolean[]} folds Which of the form's folds were open.
 * @property {boolean} isSent
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

export function setUpDrafts() {
  for (const form of document.forms) {
    if ("draft" in form.dataset) keepDraft(form);
  }
}

/** @param {HTMLFormElement} form */
function keepDraft(form) {
  const key = `inarow-draft-${form.id}`;
  // A browser would put values back without a word, and the page would not follow them.
  form.autocomplete = "off";
  let isEdited = restore(form, JSON.parse(stored("sessionStorage", key) ?? "null"));
  let isSent = false;
  form.addEventListener("input", () => ([isEdited, isSent] = [true, false]));
  form.addEventListener("submit", () => (isSent = true));
  addEventListener("pagehide", () => {
    if (!isEdited) return;
    const filled = fields(form).filter(
      (field) => field.type !== "radio" || field.matches(":checked"),
    );
    const values = Object.fromEntries(filled.map(({ name, value }) => [name, value]));
    const draft = { owner: owner(), values, folds: folds(form).map(({ open }) => open), isSent };
    store("sessionStorage", key, JSON.stringify(draft));
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft | null} draft
 * @returns {boolean} Whether the draft was this page's.
 */
function restore(form, draft) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A form that was sent is wanted again only by somebody who comes back to it.
  if (draft?.owner !== owner() || (draft.isSent && visit?.type === "navigate")) return false;
  for (const field of fields(form)) {
    const value = draft.values[field.name] ?? field.value;
    if (field instanceof HTMLInputElement && field.type === "radio") {
      field.checked = field.value === draft.values[field.name];
    } else field.value = value;
  }
  folds(form).forEach((fold, at) => (fold.open = Boolean(draft.folds[at])));
  // htmx starts after the modules.
  addEventListener("DOMContentLoaded", () => htmx.trigger(form, "restored"));
  return true;
}

function owner() {
  return `${document.body.dataset.player} ${game().url ?? location.pathname + location.search}`;
}

/** @param {HTMLFormElement} form */
function fields(form) {
  const typed = "input:not([type=hidden]):not([type=file]), select, textarea";
  return /** @type {Field[]} */ ([...form.querySelectorAll(typed)]);
}

/** @param {HTMLFormElement} form */
function folds(form) {
  const around = form.closest("details");
  return [...(around ? [around] : []), ...form.querySelectorAll("details")];
}
