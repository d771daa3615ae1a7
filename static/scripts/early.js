// Runs before the page is drawn, so that no tap comes before it, and in browsers too old for the
// modules. That is why it is a plain script in the old syntax.

(function () {
  /**
   * @typedef {object} Press The last click that was let through.
   * @property {number} time In ms since 1970.
   * @property {boolean} byKey
   * @property {number} x
   * @property {number} y
   * @property {string} kind Of what was pressed.
   * @property {string} [cell]
   * @property {number} page
   */

  var DOUBLE_TAP_MS = 500;
  var SAME_SPOT_PX = 20;
  /** How long a plain form ignores being sent again, while its answer is on the way. */
  var RESEND_MS = 1500;
  /** The last press is also kept in storage, because it may load another page. */
  var STORAGE_KEY = "inarow-press";
  /** @type {Record<string, string>} The controls that a quick second press may follow on purpose. */
  var KINDS = {
    cell: "[data-cell]",
    field: "input, select, textarea, label",
    closedFold: "details:not([open]) > summary",
    openFold: "summary",
    step: ".steps, #stepper, #scrubber, #viewer",
  };

  var thisPage = Math.random();
  /** @type {Press | null} */
  var last = null;
  try {
    // No press leads to an address that was typed.
    if (document.referrer) last = JSON.parse(sessionStorage.getItem(STORAGE_KEY) || "null");
  } catch (error) {
    void error; // Storage can be turned off.
  }

  /** @param {Press | null} press */
  function remember(press) {
    last = press;
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(press));
    } catch (error) {
      void error;
    }
  }

  /**
   * @param {MouseEvent} event
   * @returns {Press}
   */
  function pressOf(event) {
    var target = /** @type {Element} */ (event.target);
    var cell = /** @type {HTMLElement | null} */ (target.closest(KINDS.cell));
    var kinds = Object.keys(KINDS).filter(function (kind) {
      return target.closest(KINDS[kind]);
    });
    return {
      // A busy page handles an event late, so the time is the event's own.
      time: Date.now() - (performance.now() - event.timeStamp),
      byKey: !event.detail,
      x: event.clientX,
      y: event.clientY,
      kind: kinds[0] || "",
      cell: cell ? cell.dataset.cell : undefined,
      page: thisPage,
    };
  }

  /**
   * @param {Press} first
   * @param {Press} second
   */
  function isSecondHalf(first, second) {
    var isSameSpot = Math.hypot(second.x - first.x, second.y - first.y) <= SAME_SPOT_PX;
    var isSoon = Math.abs(second.time - first.time) <= DOUBLE_TAP_MS;
    if (!isSoon || first.byKey !== second.byKey || !(second.byKey || isSameSpot)) return false;
    if (first.kind === "step" && second.kind === "step") return false;
    if (first.page !== second.page) return true;
    // These two move nothing, so the same spot holds the same control.
    if (first.kind === "field") return false;
    if (first.kind === "closedFold") return second.kind === "openFold";
    if (first.kind !== "cell" || second.kind !== "cell") return true;
    // A tap that was only previewed or was refused has played nothing.
    return first.cell === second.cell && !document.querySelector("#preview, #notice:not(:empty)");
  }

  /**
   * The first half of a double tap may put another control under the finger, or move the focus to
   * one. The second half must do nothing there.
   * @param {MouseEvent} event
   */
  function ignoreSecondHalf(event) {
    // A script's own click is no press.
    if (!event.detail && !event.isTrusted) return;
    var press = pressOf(event);
    if (!last || !isSecondHalf(last, press)) return remember(press);
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {KeyboardEvent} event */
  function noteKey(event) {
    if (event.key !== "Enter" && event.key !== " ") remember(null);
    // A key that is held down is one press, however long it repeats.
    else if (event.repeat && last) last.time = Date.now();
  }

  /** @param {Event} event */
  function sendOnce(event) {
    var form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented) return;
    if (form.dataset.sent) return event.preventDefault();
    form.dataset.sent = "true";
    setTimeout(function () {
      delete form.dataset.sent;
    }, RESEND_MS);
  }

  /** Where the modules have not started, the page gets what it would with scripts off. */
  function fallBack() {
    if (!document.body.hasAttribute("hx-disable")) return;
    [].forEach.call(document.querySelectorAll("noscript"), function (/** @type {Element} */ part) {
      part.outerHTML = part.textContent || "";
    });
  }

  addEventListener("click", ignoreSecondHalf, true);
  addEventListener("keydown", noteKey, true);
  addEventListener("submit", sendOnce);
  addEventListener("load", fallBack);
})();
