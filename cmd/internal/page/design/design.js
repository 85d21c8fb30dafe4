// The Design view's own document. The rules and the outline are the puzzle's.

import { LONGEST_TEXT, readSettings, writeSettings } from "../lib/link.js";

/** @import { Codec } from "../lib/link.js" */

export const DESIGN_DEFAULTS = { from: 3, to: 6, each: 2, seed: 0, boards: "" };

/** @typedef {typeof DESIGN_DEFAULTS} Design */

/** @type {Codec<Design>} */
export const DESIGN_CODEC = {
  write: (design, link) =>
    writeSettings(link, design.boards.length > LONGEST_TEXT ? { ...design, boards: "" } : design, DESIGN_DEFAULTS),
  read: (link) => (link.get("view") === "design" ? readSettings(link, DESIGN_DEFAULTS, {}) : null),
  omits: ({ boards }) => (boards.length > LONGEST_TEXT ? "the pasted boards" : ""),
};
