// Updates the list of moves before printing. The server sends that list only with a whole board.

import { find, make } from "./page.js";

export function setUpPrinting() {
  addEventListener("beforeprint", updateRecord);
}

function updateRecord() {
  const list = find("#record p");
  if (!list) return;
  const played = Number(find("#overlay")?.dataset.ply);
  const names = [...list.children].map((item) => item.textContent);
  /** @type {NodeListOf<HTMLElement>} */
  const swapped = document.querySelectorAll("[data-mark][data-ply]");
  for (const stone of swapped) names[Number(stone.dataset.ply) - 1] = `${stone.id} `;

  list.textContent = "";
  for (const textContent of names.slice(0, played)) {
    // The list of a very long game stops short.
    if (!textContent) break;
    list.append(make("span", { textContent }));
  }
}
