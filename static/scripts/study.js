// The study board. Every step, link and stone waits its turn, so none is lost on a slow line.

import { clearAlerts, messages, offerRetry, say } from "./alerts.js";
import { PATIENCE_MS, isWorthRetrying, request, swap } from "./connection.js";
import { cellNamed, cellOf, find, game } from "./page.js";
import { showGhost } from "./taps.js";

/** @import { Answer } from "./connection.js" */
/** @typedef {(ply: number) => number} Step Where a step leads from a move of the line. */
/** @typedef {{step?: Step, link?: string, cell?: string}} Wish One of the three. */

/** How much of the list stays in view above the current move. */
const LIST_MARGIN_PX = 80;
/** Safari allows a hundred changes of address in thirty seconds. */
const ADDRESS_EVERY_MS = 400;
const ASK_AFTER_MS = 300;
const ASK_AGAIN_MS = 3000;
/** A search may wait behind others. */
const SEARCH_PATIENCE_MS = 12 * PATIENCE_MS;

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

/** @type {Wish[]} */
let wishes = [];
let isSending = false;
let isAsking = false;
/** Counts what was sent for the visitor, so that a late review or advice is known to be stale. */
let sent = 0;
let askTimer = 0;
let addressTimer = 0;
/** @type {(html: string) => void} */
let show = swap;

/** @param {(html: string) => void} showAnswer Puts an answer on the page. */
export function setUpStudy(showAnswer) {
  if (!find("#stepper")) return;
  show = showAnswer;
  find("main")?.addEventListener("click", takeLink);
  find("main")?.addEventListener("submit", takeStone);
  askLater(ASK_AFTER_MS);
}

/**
 * @param {string} key
 * @returns {HTMLElement | null} The link that the key stands for, if this page has a line to step through.
 */
export function stepLinkFor(key) {
  const selector = STEP_KEYS[key];
  return selector && !find(".steps[hidden]") ? find(selector) : null;
}

/** Brings the parts that no answer replaces in line with the step that is shown. */
export function followStudy() {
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
  if (!addressTimer && (sent || location.search.includes("later="))) nameInAddress();
}

function nameInAddress() {
  addressTimer = 0;
  const address = new URL(game().address ?? location.href, location.href);
  if (address.href === location.href) return;
  history.replaceState(null, "", address);
  const language = /** @type {HTMLAnchorElement} */ (find("#language"));
  address.searchParams.set("lang", language.lang);
  language.href = address.href;
  addressTimer = setTimeout(nameInAddress, ADDRESS_EVERY_MS);
}

function track() {
  const { ply, first, last, stem = "" } = find("#stepper")?.dataset ?? {};
  return { ply: Number(ply), first: Number(first), last: Number(last), stem };
}

/**
 * Lets the server send only the cells that change. A running review may yet change its own lines.
 * @returns {Record<string, string>}
 */
function shownSoFar() {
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

/** @param {Wish} wish */
async function add(wish) {
  wishes.push(wish);
  if (isSending) return;
  isSending = true;
  while (wishes.length) await grantNext();
  isSending = false;
}

/** Steps that have piled up go as one. */
async function grantNext() {
  const { ply, stem } = track();
  let target = ply;
  for (let step; (step = wishes[0]?.step); wishes.shift()) target = onTrack(step(target));
  if (target !== ply) return send({ step: () => target }, stem + target, shownSoFar());

  const wish = wishes.shift();
  const { play } = game();
  if (wish?.link) return send(wish, wish.link, {});
  if (!wish?.cell || !play) return;
  showGhost(cellNamed(wish.cell));
  return send(wish, play, { cell: wish.cell, ...shownSoFar() });
}

/**
 * @param {Wish} wish
 * @param {string} url
 * @param {Record<string, string>} fields
 */
async function send(wish, url, fields) {
  if (!isHere(url)) {
    wishes = [];
    const stone = wish.cell ? `&cell=${encodeURIComponent(wish.cell)}` : "";
    location.assign(`${url}${stone}&later=yes`);
    return;
  }
  sent += 1;
  clearAlerts();
  const isTry = Boolean(wish.cell && game().revision);
  find("#status")?.classList.toggle("thinking", isTry);
  const answer = await look(url, { ...fields, later: "yes" });
  find("#status")?.classList.remove("thinking");
  showGhost(null);
  if (answer?.status !== 200) wishes = [];
  else if (wish.cell) /** @type {HTMLFormElement} */ (find("#typed")).cell.value = "";
  if (present(answer)) offerRetry(() => add(wish));
  if (wish.link) find("#frame")?.scrollIntoView({ block: "nearest" });
  if (answer?.status !== 404) askLater(ASK_AFTER_MS);
}

/**
 * @param {string} url
 * @param {Record<string, string>} fields
 */
function look(url, fields) {
  const { pathname, searchParams } = new URL(url, location.href);
  const all = { ...Object.fromEntries(searchParams), ...fields, revision: game().revision ?? "" };
  return request("GET", pathname, all, AbortSignal.timeout(SEARCH_PATIENCE_MS));
}

/**
 * @param {Answer | null} answer
 * @returns {boolean} Whether it is a failure that may pass.
 */
function present(answer) {
  if (!answer) say(messages().offline);
  else if (answer.destination) location.assign(answer.destination);
  else show(answer.html);
  return !answer || isWorthRetrying(answer.status);
}

/**
 * @param {number} delay
 * @param {boolean} [hasFailed] Whether the last time left a message.
 */
function askLater(delay, hasFailed = false) {
  clearTimeout(askTimer);
  if (game().awaits) askTimer = setTimeout(() => ask(hasFailed), delay);
}

/**
 * Fetches the advice, or more of the review. A refusal that will not pass, as for a deleted game, ends it.
 * @param {boolean} hasFailed
 */
async function ask(hasFailed) {
  if (isAsking || isSending) return;
  isAsking = true;
  const sentBefore = sent;
  const answer = await look(game().address ?? "", shownSoFar());
  isAsking = false;
  if (sent !== sentBefore) {
    askLater(ASK_AFTER_MS);
    return;
  }
  if (hasFailed) clearAlerts();
  if (present(answer)) askLater(ASK_AGAIN_MS, true);
  else if (answer?.status === 200) askLater(ASK_AFTER_MS);
}
