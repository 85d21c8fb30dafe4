// The histogram of boards by the presses that they need.

import { make } from "../lib/dom.js";
import { count, hugeNumber } from "../lib/words.js";

const MOST_BARS = 40;

/**
 * @param {string[]} byPresses how many boards need 0, 1, 2… presses; a count may have thousands of digits
 * @returns {HTMLElement[]}
 */
export function histogram(byPresses) {
  const span = Math.ceil(byPresses.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(byPresses.length / span) }, (_, index) => {
    const counts = byPresses.slice(index * span, (index + 1) * span);
    const label = counts.length > 1 ? `${index * span}–${index * span + counts.length - 1}` : `${index * span}`;
    return { label, boards: counts.reduce((sum, digits) => sum + BigInt(digits), 0n) };
  });
  const most = bars.reduce((largest, { boards }) => (boards > largest ? boards : largest), 1n);
  const rows = bars.map(({ label, boards }) => {
    const bar = make("div", { className: "bar" });
    bar.style.width = `${Number((boards * 1000n) / most) / 10}%`;
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      make("td", {}, hugeNumber(String(boards))),
      make("td", { ariaHidden: "true" }, bar),
    );
  });
  const head = make("tr", {}, make("th", { scope: "col" }, "Presses"), make("th", { scope: "col" }, "Boards"));
  return [
    make("p", {}, `The hardest board takes ${count(byPresses.length - 1, "press")} to solve.`),
    make("table", { className: "histogram" }, make("thead", {}, head), make("tbody", {}, ...rows)),
  ];
}
