// The head of an answer: whether it is proved, the figure, and one sentence.

import { element, make } from "./dom.js";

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
const WAITING_DELAY = 200;

/** A verdict in its card, and its first line in the bar that a phone keeps in view. */
export class VerdictBox {
  #area;
  #line;
  #timer = 0;

  /** @param {string} id of the box, whose line in the bar has "-line" after it */
  constructor(id) {
    this.#area = element(id);
    this.#line = element(`${id}-line`);
    this.#line.onclick = () => this.#area.scrollIntoView({ block: "center" });
  }

  /** @param {Verdict} verdict */
  show(verdict) {
    const bare = verdict.kind === "waiting" && !verdict.headline;
    // Until it is replaced, the old verdict is dimmed: it belongs to another document.
    for (const part of [this.#area, this.#line]) part.classList.toggle("stale", bare);
    if (bare) {
      this.#timer ||= setTimeout(() => this.#write(verdict), WAITING_DELAY);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#write(verdict);
  }

  /** @param {Verdict} verdict */
  #write({ kind, headline = "", sentence = "" }) {
    // Writing the same words again would make a screen reader repeat them.
    if (this.#area.textContent === BADGES[kind] + headline + sentence) return;
    for (const part of [this.#area, this.#line]) {
      part.dataset.kind = kind;
      part.replaceChildren(make("span", { className: "badge" }, BADGES[kind]), make("strong", {}, headline));
    }
    this.#area.append(make("p", {}, sentence));
  }
}

/**
 * Says why a search was cut short, and what would help.
 * @param {string | undefined} stopped as a result gives it
 */
export function whyStopped(stopped) {
  if (stopped === "time") return " A longer search may settle it.";
  return stopped === "memory" ? " The search ran out of memory, so more time won't help." : "";
}
