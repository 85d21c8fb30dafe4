// The verdict on the sites, and their table.

import { make, makeButton } from "../lib/dom.js";
import { whyStopped } from "../lib/verdict.js";
import { count, number } from "../lib/words.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Progress } from "../lib/task.js" */
/** @import { Verdict } from "../lib/verdict.js" */
/** @import { Polygon } from "./heat.js" */
/** @import { Sites } from "./sites.js" */

/** @typedef {{row: number, col: number, cost: number, angle?: number, x?: number, y?: number}} Placement */
/** @typedef {Placement & {outline: Polygon[], parcel?: string}} Site */

/**
 * @typedef {object} Placed
 * @property {string} status
 * @property {string} [stopped]
 * @property {number} rows
 * @property {number} cols
 * @property {number} cost
 * @property {number} bound
 * @property {number} [count_bound]
 * @property {number} [feature]
 * @property {Record<string, unknown> | null} [properties]
 * @property {Placement[]} [placements]
 * @property {Polygon[][]} outlines
 * @property {Offset[][]} [stamps]
 */

const LISTED = 200;

/** @type {Record<string, string>} */
const SCORES = { sum: "sum", mean: "mean", min: "least cell", max: "largest cell", range: "range", std: "deviation" };

/**
 * @param {Placed[]} results
 * @returns {Site[]}
 */
export function sitesOf(results) {
  return results.flatMap(({ placements = [], outlines, feature, properties }) => {
    const name = Object.entries(properties ?? {}).find(([key]) => /^(name|id)$/i.test(key))?.[1];
    const parcel = feature === undefined ? undefined : String(name ?? feature);
    return placements.map((placement, index) => ({ ...placement, outline: outlines[index] ?? [], parcel }));
  });
}

/**
 * @param {Progress} progress
 * @returns {Verdict}
 */
export function verdictSoFar({ best, count: fitted }) {
  if (fitted) return { kind: "waiting", headline: `${count(fitted, "site")} so far` };
  return { kind: "waiting", headline: best === undefined ? "" : `Total ${number(best)} so far` };
}

/**
 * @param {Placed[]} results
 * @param {Sites} asked
 * @returns {Verdict}
 */
export function verdictOn(results, asked) {
  const [placed] = results;
  if (!placed) return { kind: "none" };
  if (placed.feature !== undefined) return verdictOnParcels(results);
  const { status, cost, bound, placements = [] } = placed;
  if (status === "impossible") return { kind: "impossible", headline: "No room", sentence: whyNoRoom(placed, asked) };
  const stopped = whyStopped(placed.stopped);
  if (status === "unknown") return { kind: "none", sentence: `The search ended before it had found room.${stopped}` };
  const kind = status === "optimal" ? "proved" : "unproved";
  const [score, beyond] = [SCORES[asked.score], asked.aim ? "higher" : "lower"];
  const [sites, floor] = [count(placements.length, "site"), `No total is ${beyond} than ${number(bound)}.${stopped}`];
  if (asked.mode === "most") {
    const most = placed.count_bound ?? 0;
    const proof =
      status === "optimal" ? `No more fit, and no ${sites} have a ${beyond} total.` : `No more fit. ${floor}`;
    const sentence = most > placements.length ? `At most ${number(most)} can fit.${stopped}` : proof;
    return { kind, headline: `${sites}, total ${number(cost)}`, sentence };
  }
  if (placements.length === 1 || asked.mode === "overlap") {
    const sentence =
      placements.length === 1 ? `No site has a ${beyond} ${score}.` : `No other site beats these ${sites}.`;
    return { kind, headline: `Best ${score} ${number(cost)}`, sentence };
  }
  const sentence = status === "optimal" ? `No ${sites} have a ${beyond} total.` : `This is the best found. ${floor}`;
  return { kind, headline: `Total ${number(cost)}`, sentence };
}

/**
 * @param {Placed[]} results
 * @returns {Verdict}
 */
function verdictOnParcels(results) {
  const withStatus = (/** @type {string[]} */ ...wanted) =>
    results.filter(({ status }) => wanted.includes(status)).length;
  const [fitted, open] = [withStatus("optimal", "feasible"), withStatus("feasible", "unknown")];
  const headline = `Room in ${number(fitted)} of ${count(results.length, "parcel")}`;
  if (open > 0)
    return { kind: "unproved", headline, sentence: `The search was cut short in ${count(open, "parcel")}.` };
  if (fitted === 0) return { kind: "impossible", headline, sentence: "The footprint fits wholly within none of them." };
  return { kind: "proved", headline, sentence: "No parcel has better sites than those listed for it." };
}

/**
 * @param {Placed} placed
 * @param {Sites} asked
 */
function whyNoRoom({ stamps = [], rows, cols }, { mode, count: wanted }) {
  if (stamps.length > 0 && stamps.every((stamp) => extent(stamp, 0) > rows || extent(stamp, 1) > cols)) {
    return `The footprint doesn't fit in a grid of ${rows} × ${cols} cells. Pick a smaller one.`;
  }
  if (mode !== "apart" || wanted === 1)
    return "The footprint fits nowhere on the cells that may be used. Pick a smaller one.";
  return "These sites don't fit on the cells that may be used. Try fewer sites, closer together, or a smaller footprint.";
}

/**
 * @param {Offset[]} stamp
 * @param {0 | 1} axis 0 counts its rows, and 1 its columns
 */
function extent(stamp, axis) {
  const places = new Set(stamp.map((offset) => offset[axis]));
  return Math.max(...places) - Math.min(...places) + 1;
}

/**
 * @param {Site[]} sites
 * @param {string} score
 * @param {(site: Site) => void} show
 * @returns {HTMLElement[]}
 */
export function siteTable(sites, score, show) {
  if (sites.length === 0) return [];
  const titles = { parcel: "Parcel", cost: SCORES[score], row: "Row", col: "Column", angle: "Angle", x: "x", y: "y" };
  const keys = /** @type {(keyof typeof titles)[]} */ (Object.keys(titles)).filter(
    (key) => sites[0][key] !== undefined,
  );
  const head = ["Site", ...keys.map((key) => titles[key])].map((title) => make("th", { scope: "col" }, title));
  const textOf = (/** @type {string | number | undefined} */ value) =>
    typeof value === "number" ? number(value) : String(value);
  const rows = sites.slice(0, LISTED).map((site, index) => {
    const zoom = makeButton(String(index + 1), () => show(site), { ariaLabel: `Zoom to site ${index + 1}` });
    return make("tr", {}, make("th", { scope: "row" }, zoom), ...keys.map((key) => make("td", {}, textOf(site[key]))));
  });
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...rows));
  const cut = make(
    "p",
    { className: "muted" },
    `The first ${LISTED} are listed. The downloads hold all ${number(sites.length)}.`,
  );
  return sites.length > LISTED ? [table, cut] : [table];
}
