// The Sites view's document, its link and its edits.

import { LONGEST_TEXT, readSettings, writeSettings } from "../lib/link.js";
import { listOf } from "../lib/words.js";

/** @import { Input } from "../lib/files.js" */
/** @import { Codec } from "../lib/link.js" */

/** How to read a raster. One raster's band or no-data value would misread the next, so each starts from these. */
export const READING = { band: 1, nodata: "", header: "", labels: "", xyz: "", fill: "", crs: "" };

const PLACING = {
  footprint: "rect:3x3",
  score: "sum",
  aim: "",
  angle: "",
  turn: "",
  mode: "apart",
  count: 1,
  gap: "",
  each: false,
  effort: "",
};

/** These show the example off, and would pose a question that nobody asked of another raster. */
const EXAMPLE_PLACING = { footprint: "disc:7", count: 5, gap: "4" };

const FORMS = {
  header: /^(true|false|)$/,
  labels: /^(true|false|)$/,
  xyz: /^(true|false|)$/,
  score: /^(sum|mean|min|max|range|std)$/,
  aim: /^(high|)$/,
  turn: /^(none|all|)$/,
  mode: /^(apart|overlap|most)$/,
  effort: /^(2s|1m|)$/,
};

/** The lists of files. `raster` has the raster and then its sidecars, and is empty for the example. */
export const ROLES = /** @type {const} */ (["raster", "within", "excluded", "outline"]);

/** @typedef {(typeof ROLES)[number]} Role */
/** @typedef {typeof READING & typeof PLACING & Record<Role, Input[]>} Sites */

/** @type {Sites} */
export const EXAMPLE = {
  ...READING,
  ...PLACING,
  ...EXAMPLE_PLACING,
  raster: [],
  within: [],
  excluded: [],
  outline: [],
};

export const PASTED_NAME = "costs.txt";

/** @param {Input} input */
const fitsLink = ({ text }) => text !== undefined && text.length <= LONGEST_TEXT;

/** @type {Codec<Sites>} */
export const SITES_CODEC = {
  write(sites, link) {
    writeSettings(link, /** @type {typeof READING & typeof PLACING} */ (sites), { ...READING, ...PLACING });
    for (const role of ROLES) {
      for (const input of sites[role]) link.append(role, fitsLink(input) ? `${input.name}\n${input.text}` : input.name);
    }
  },
  read(link, present) {
    // A link of version 1 holds only the puzzle.
    if (link.get("view") !== "sites" || link.get("v") === "1") return null;
    const sites = { ...EXAMPLE, ...readSettings(link, { ...READING, ...PLACING }, FORMS) };
    for (const role of ROLES) sites[role] = link.getAll(role).map((field) => readInput(field, present[role]));
    return sites;
  },
  omits: (sites) =>
    listOf(ROLES.flatMap((role) => sites[role].filter((input) => !fitsLink(input)).map(({ name }) => name))),
};

/**
 * @param {string} field
 * @param {Input[]} present one of which stands for a file that the link only names
 * @returns {Input}
 */
function readInput(field, present) {
  const [name] = field.split("\n", 1);
  if (name !== field) return { name, text: field.slice(name.length + 1) };
  return present.find((input) => input.name === name) ?? { name };
}

/**
 * @param {Sites} sites
 * @param {Input[]} raster
 * @returns {[changes: Partial<Sites>, notice: string]}
 */
export function withRaster(sites, raster) {
  if (raster[0].name === sites.raster[0]?.name && raster[0].name !== PASTED_NAME) return [{ raster }, ""];
  const keys = /** @type {(keyof typeof EXAMPLE_PLACING)[]} */ (Object.keys(EXAMPLE_PLACING));
  const untouched = sites.raster.length === 0 ? keys.filter((key) => sites[key] === EXAMPLE_PLACING[key]) : [];
  const hadReading = Object.entries(READING).some(([key, usual]) => sites[/** @type {keyof Sites} */ (key)] !== usual);
  const notices = [
    untouched.length > 0 && "The example's settings went with it.",
    hadReading && 'The settings under "How to read it" went with the last raster.',
  ];
  const plain = Object.fromEntries(untouched.map((key) => [key, PLACING[key]]));
  return [{ ...READING, ...plain, raster }, notices.filter(Boolean).join(" ")];
}

/** @type {Record<string, number>} */
const METRES = { m: 1, km: 1000, ft: 0.3048 };
/** @type {Record<string, number>} */
const SQUARE_METRES = { ha: 10_000, acre: 4046.8564224 };

/**
 * Turns sizes on the ground into cells, for a grid that has no ground.
 * @param {Sites} sites
 * @param {number} side of a cell in metres, on the raster that the sizes were meant for
 * @returns {Partial<Sites>} only what had to change
 */
export function sizedInCells({ footprint, gap }, side) {
  const cellsOf = (/** @type {number} */ metres) => Math.max(1, Math.round(metres / side));
  /** @type {Partial<Sites>} */
  const changes = {};
  const [, shape, sizes, unit] = /^(rect|disc):([\d.x]+)(m|km|ft|ha|acre)s?$/.exec(footprint.toLowerCase()) ?? [];
  if (shape) {
    const fullness = shape === "disc" ? Math.PI / 4 : 1;
    const metresOf = (/** @type {number} */ size) =>
      size * METRES[unit] || Math.sqrt((size * SQUARE_METRES[unit]) / fullness);
    changes.footprint = `${shape}:${sizes.split("x").map(Number).map(metresOf).map(cellsOf).join("x")}`;
  }
  const [, length, gapUnit] = /^([\d.]+) *(m|km|ft)$/.exec(gap.toLowerCase()) ?? [];
  if (length) changes.gap = String(cellsOf(Number(length) * METRES[gapUnit]));
  return changes;
}
