// The head of an answer: whether it is proved, the figure, and one sentence.

import { make } from "./dom.js";

const BADGES = {
  proved: "✓ Proved",
  unproved: "≈ Not proved",
  impossible: "✕ Impossible",
  solved: "★ Solved",
  waiting: "… Working",
  none: "– No answer",
};

/** @typedef {{kind: keyof typeof BADGES, headline?: string, sentence?: string}} Verdict */

/** Most answers come within this many milliseconds, and to say "Working" before each would flicker. */
const PATIENCE = 200;

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/**
 * @param {HTMLElement} area
 * @param {Verdict} verdict
 */
export function showVerdict(area, verdict) {
  if (verdict.kind !== "waiting") {
    clearTimeout(timers.get(area));
    timers.delete(area);
    write(area, verdict);
  } else if (!timers.has(area)) {
    timers.set(
      area,
      setTimeout(() => write(area, verdict), PATIENCE),
    );
  }
}

/**
 * @param {HTMLElement} area
 * @param {Verdict} verdict
 */
function write(area, { kind, headline = "", sentence = "" }) {
  // Writing the same words again would make a screen reader repeat them.
  if (area.textContent === BADGES[kind] + headline + sentence) return;
  area.dataset.kind = kind;
  area.replaceChildren(
    make("span", { className: "badge" }, BADGES[kind]),
    make("strong", {}, headline),
    make("p", {}, sentence),
  );
}
