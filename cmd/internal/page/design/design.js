// The Design view's own document. The rules and the outline are the puzzle's.

import { LONGEST_TEXT, damaged, readSettings, writeSettings } from "../lib/link.js";

/** @import { Codec } from "../lib/link.js" */
/** @import { Level } from "../puzzle/puzzle.js" */

/** `pack` holds level lines, as its file does, and `boards` the text that is sorted into classes. */
export const DESIGN_DEFAULTS = { from: 3, to: 6, each: 2, seed: 0, symmetry: "", distinct: true, pack: "", boards: "" };

/** @typedef {typeof DESIGN_DEFAULTS} Design */

const TEXTS = /** @type {const} */ (["pack", "boards"]);

/** @param {Design} design */
const tooLong = (design) => TEXTS.filter((key) => design[key].length > LONGEST_TEXT);

/** @type {Codec<Design>} */
export const DESIGN_CODEC = {
  write(design, link) {
    const omitted = tooLong(design);
    writeSettings(link, { ...design, ...Object.fromEntries(omitted.map((key) => [key, ""])) }, DESIGN_DEFAULTS);
    for (const key of omitted) link.append("omitted", key);
  },
  read(link, present) {
    if (link.get("view") !== "design") return null;
    // Before version 3 a seed's boards could repeat each other.
    const defaults = { ...DESIGN_DEFAULTS, distinct: Number(link.get("v")) >= 3 };
    const design = readSettings(link, defaults, { symmetry: /^(mirror|half-turn|quarter-turn|full|)$/ });
    for (const key of TEXTS) if (link.getAll("omitted").includes(key)) design[key] = present[key];
    if (!isPack(design.pack)) throw damaged("pack");
    return design;
  },
  omits: (design) => tooLong(design).map((key) => `the ${key}`).join(" or "),
};

/**
 * @param {string} pack
 * @returns {Level[]}
 */
export const levelsOf = (pack) => pack.split("\n").filter(Boolean).map((line) => JSON.parse(line));

/** @param {Level[]} levels */
export const packOf = (levels) => levels.map((level) => `${JSON.stringify(level)}\n`).join("");

/** @param {string} pack */
function isPack(pack) {
  try {
    return levelsOf(pack).every(({ board }) => board.length > 0 && board.every(Array.isArray));
  } catch {
    return false;
  }
}
