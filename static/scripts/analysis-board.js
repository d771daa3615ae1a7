// The analysis board. Every step, link and stone waits its turn, so none is lost on a slow line.

import { showAddress } from "./address.js";
import { cellOf, controls, find, frame, game, onHtmx } from "./page.js";
import { isBusy, onRequest, pendingAction, send } from "./requests.js";
import { dropFailedAction } from "./retries.js";

/** @import { SentRequest } from "./requests.js" */
/** @typedef {(ply: number) => number} Step Gives the ply that a step leads to from a ply. */
/** @typedef {{step?: Step, link?: string, cell?: string}} Input One of the three. */

/** How much of the list stays in view above the current move. */
const LIST_MARGIN_PX = 80;
/** Safari allows a hundred changes of address in thirty seconds. */
const ADDRESS_EVERY_MS = 400;
/** The id of the element that asks for the advice, or for more of a running review. */
const POLL = "search-poll";

/** @type {Record<string, Step | undefined>} */
const STEPS = {
  "step-first": () => 0,
  "step-previous": (ply) => ply - 1,
  "step-next": (ply) => ply + 1,
  "step-last": () => Infinity,
};

/** @type {Record<string, string | undefined>} */
const STEP_KEYS = {
  ArrowLeft: "#step-previous",
  ArrowRight: "#step-next",
  Home: "#step-first",
  End: "#step-last",
};

/** @type {Input[]} */
let inputs = [];
let hasNavigated = false;
let isLinkFollowed = false;
/** Whether the next address is one that Back should leave. */
let isNewEntry = false;
let addressTimer = 0;

export function setUpAnalysisBoard() {
  if (!find("#stepper")) return;
  find("main")?.addEventListener("click", takeLink);
  find("main")?.addEventListener("submit", takeStone);
  onHtmx("configRequest", ({ elt, parameters }) => {
    if (elt.id === POLL) Object.assign(parameters, shownPly(), { revision: game().revision ?? "" });
  });
  onHtmx("beforeSwap", ({ xhr }) => {
    isNewEntry = isLinkFollowed && xhr === pendingAction?.xhr && xhr.status === 200;
  });
  onRequest("answered", finish);
  onRequest("failed", finish);
  addEventListener("popstate", () => {
    clearTimeout(addressTimer);
    addressTimer = 0;
    inputs = [];
    isLinkFollowed = false;
    load(location.href, {});
  });
}

/**
 * @param {string} key
 * @returns {HTMLElement | null} The link that the key stands for, if this page has a line to step through.
 */
export function stepLinkFor(key) {
  const selector = STEP_KEYS[key];
  return selector && !find(".steps[hidden]") ? find(selector) : null;
}

/** Updates the step buttons, the list of moves and the address, which no answer replaces. */
export function refreshAnalysisBoard() {
  if (!find("#stepper")) return;
  const { ply, first, last, stem } = track();
  for (const [id, step] of Object.entries(STEPS)) {
    const target = onTrack(step?.(ply) ?? ply);
    find(`#${id}`)?.setAttribute("href", stem + target);
    find(`#${id}`)?.setAttribute("aria-disabled", String(target === ply));
  }
  find(".steps")?.toggleAttribute("hidden", first === last);
  find("#typing")?.toggleAttribute("hidden", !game().play);
  const currentTop = find(".moves [aria-current]")?.offsetTop ?? 0;
  find(".moves")?.scrollTo(0, currentTop - LIST_MARGIN_PX);
  const isDue = !addressTimer && (hasNavigated || location.search.includes("later="));
  if (isDue || isNewEntry) nameInAddress();
  isNewEntry = false;
}

function nameInAddress() {
  clearTimeout(addressTimer);
  const hasChanged = showAddress(game().address ?? "", isNewEntry ? "pushState" : "replaceState");
  addressTimer = hasChanged ? setTimeout(nameInAddress, ADDRESS_EVERY_MS) : 0;
}

function track() {
  const { ply, first, last, stem = "" } = find("#stepper")?.dataset ?? {};
  return { ply: Number(ply), first: Number(first), last: Number(last), stem };
}

/**
 * Names the ply on screen, so that the server sends only the cells that change. A running review
 * may still change its winning lines, so one of those is always sent whole.
 * @returns {Record<string, string>}
 */
function shownPly() {
  const { ply, first } = track();
  return first && game().awaits ? {} : { from: String(ply) };
}

/** @param {number} ply */
function onTrack(ply) {
  const { first, last } = track();
  return Math.max(first, Math.min(last, ply));
}

/** @param {MouseEvent} event */
function takeLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const href = link.getAttribute("href") ?? "";
  const { to } = link.dataset;
  const step = to ? () => Number(to) : STEPS[link.id];
  if (!step && !isHere(href) && !href.includes("/analysis?")) return;
  event.preventDefault();
  add(step ? { step } : { link: href });
}

/** @param {SubmitEvent} event */
function takeStone(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const typed = form.id === "typed" ? String(new FormData(form).get("cell")) : undefined;
  const cell = cellOf(event.submitter)?.dataset.cell ?? typed;
  if (!cell) return;
  event.preventDefault();
  event.stopPropagation();
  add({ cell });
}

/** @param {string} url */
function isHere(url) {
  return new URL(url, location.href).pathname === location.pathname;
}

/** @param {Input} input */
function add(input) {
  inputs.push(input);
  sendInputs();
}

/** Sends the next input, if no request is under way. Steps that have piled up go as one request. */
function sendInputs() {
  while (inputs.length && !isBusy()) {
    const { ply, stem } = track();
    let target = ply;
    for (let step; (step = inputs[0]?.step); inputs.shift()) target = onTrack(step(target));
    const { link, cell } = target === ply ? (inputs.shift() ?? {}) : {};
    const { play } = game();
    isLinkFollowed = Boolean(link);
    if (target !== ply) load(stem + target, shownPly());
    else if (link) load(link, {});
    else if (cell && play) load(play, { cell, ...shownPly() });
  }
}

/**
 * @param {string} url
 * @param {Record<string, string>} fields
 */
function load(url, fields) {
  if (!isHere(url)) {
    inputs = [];
    const stone = fields.cell ? `&cell=${encodeURIComponent(fields.cell)}` : "";
    location.assign(`${url}${stone}&later=yes`);
    return;
  }
  // The entry that Back will return to has to name the position that is being left.
  if (isLinkFollowed && addressTimer) nameInAddress();
  hasNavigated = true;
  dropFailedAction();
  const revision = game().revision ?? "";
  send({ verb: "get", path: url, fields: { ...fields, later: "yes", revision } });
}

/** @param {SentRequest} request */
function finish({ poll, xhr, before }) {
  const isDone = xhr.status === 200;
  // A refusal may bring the poll's element again, which would be refused without end.
  if (poll?.id === POLL && !isDone && before.controls !== controls()) find(`#${POLL}`)?.remove();
  if (poll) return;
  if (!isDone) inputs = [];
  if (isLinkFollowed) frame?.scrollIntoView({ block: "nearest" });
  sendInputs();
}
