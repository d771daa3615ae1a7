// Selects the faulty text in a record that was refused.

import { find } from "./page.js";

export function selectFault() {
  const box = find("[data-select]");
  if (!(box instanceof HTMLTextAreaElement)) return;
  const [start = 0, end = 0] = (box.dataset.select ?? "").split(" ").map(Number);
  // Selecting does not scroll, so the text above the fault is measured on its own.
  const text = box.value;
  box.value = text.slice(0, end);
  const depth = box.scrollHeight;
  box.value = text;
  box.focus();
  box.setSelectionRange(start, end);
  box.scrollTop = depth > box.clientHeight ? depth - box.clientHeight / 2 : 0;
}
