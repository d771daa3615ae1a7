// The buttons that copy and share the link to a game between friends.

import { find } from "./page.js";
import { onRequest } from "./requests.js";

function showButtons() {
  find("#copy-link")?.removeAttribute("hidden");
  if ("share" in navigator) find("#share-link")?.removeAttribute("hidden");
}

/** @param {MouseEvent} event */
async function sendLink({ target }) {
  const link = find("#invitation-link");
  if (!(link instanceof HTMLInputElement && target instanceof HTMLElement)) return;
  if (target === link || target.id === "copy-link") link.select();
  try {
    if (target.id === "share-link") {
      await navigator.share({ title: target.dataset.title, url: link.value });
    } else if (target.id === "copy-link") {
      // Without HTTPS there is no `navigator.clipboard`.
      if (!document.execCommand("copy")) await navigator.clipboard.writeText(link.value);
      target.textContent = target.dataset.done ?? "";
    }
  } catch {
    // Sharing was called off, or copying refused; the link is there to copy by hand.
  }
}

document.addEventListener("click", sendLink);
onRequest("answered", showButtons);
showButtons();
