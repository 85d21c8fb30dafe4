// The Sites view's document, its link and its edits.

import { isMissing } from "../lib/files.js";
import { LONGEST_TEXT, readSettings, writeSettings } from "../lib/link.js";
import { listOf } from "../lib/words.js";

/** @import { Input } from "../lib/files.js" */
/** @import { Codec } from "../lib/link.js" */

/** How to read a raster. One raster's band or no-data value would misread the next, so each starts from these. */
export const READING = { band: 1, nodata: "", header: "", labels: "", xyz: "", fill: "", crs: "", cellSize: "" };

const PLACING = {
  footprint: "rect:3x3",
  score: "sum",
  measure: "",
  aim: "",
  angle: "",
  turn: "",
  mode: "apart",
  count: 1,
  gap: "",
  spacing: "",
  setback: "",
  require: "",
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
  mode: /^(apart|overlap|most|distinct)$/,
  effort: /^(2s|1m|)$/,
};

/**
 * The lists of files. `raster` has the raster and then its sidecars, and is empty for the example.
 * `companions` go with the other files, as a Shapefile's .dbf does. No two files have one name.
 */
export const ROLES = /** @type {const} */ (["raster", "within", "excluded", "outline", "layers", "companions"]);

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
  layers: [],
  companions: [],
};

/** @param {Sites} sites */
export const hasReading = (sites) =>
  Object.entries(READING).some(([key, usual]) => sites[/** @type {keyof Sites} */ (key)] !== usual);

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
 * Puts files in the places of those that a link has only named.
 * @param {Sites} sites
 * @param {Input[]} inputs
 * @returns {[changes: Partial<Sites>, others: Input[]]}
 */
export function withMissing(sites, inputs) {
  const fill = (/** @type {Input} */ old) => (isMissing(old) && inputs.find(({ name }) => name === old.name)) || old;
  const filled = ROLES.map((role) => /** @type {const} */ ([role, sites[role].map(fill)]));
  const others = inputs.filter((input) => !filled.some(([, list]) => list.includes(input)));
  return [Object.fromEntries(filled.filter(([, list]) => list.some((input) => inputs.includes(input)))), others];
}

/**
 * @param {Sites} sites
 * @param {Input[]} raster
 * @returns {[changes: Partial<Sites>, notice: string]}
 */
export function withRaster(sites, raster) {
  const keys = /** @type {(keyof typeof EXAMPLE_PLACING)[]} */ (Object.keys(EXAMPLE_PLACING));
  const untouched = sites.raster.length === 0 ? keys.filter((key) => sites[key] === EXAMPLE_PLACING[key]) : [];
  const labels = untouched.map((key) => ({ footprint: "footprint", count: "number of sites", gap: "gap" })[key]);
  const notices = [
    sites.raster.length > 0 && `This replaces ${sites.raster[0].name}.`,
    untouched.length > 0 && `The example's ${listOf(labels)} ${labels.length > 1 ? "were" : "was"} cleared.`,
    hasReading(sites) && 'The settings under "How to read it" were cleared.',
  ];
  const plain = Object.fromEntries(untouched.map((key) => [key, PLACING[key]]));
  return [{ ...READING, ...plain, raster: renamed({ ...sites, raster: [] }, raster) }, notices.filter(Boolean).join(" ")];
}

/** @param {string} name */
export const stemOf = (name) => name.replace(/\.[^.]*$/, "");

/**
 * Gives a file and its companions a stem that no other file has, as in "export-2.geojson".
 * @param {Sites} sites
 * @param {Input[]} inputs
 */
export function renamed(sites, inputs) {
  const stem = stemOf(inputs[0].name);
  const present = [...ROLES.flatMap((role) => sites[role]), { name: "example.asc" }, { name: "grid" }];
  const taken = new Set(present.map(layerName));
  let free = stem;
  for (let copy = 2; taken.has(layerName({ name: `${free}.` })); copy++) free = `${stem}-${copy}`;
  return inputs.map((input) => ({ ...input, name: input.name.startsWith(stem) ? free + input.name.slice(stem.length) : input.name }));
}

/**
 * Returns what conditions call a file.
 * @param {Input} input
 */
export const layerName = ({ name }) => stemOf(name).replace(/\W/g, "_").replace(/^(?![a-z])/i, "layer_");
