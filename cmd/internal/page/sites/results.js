// The verdict on the sites, and their list.

import { make, makeButton } from "../lib/dom.js";
import { whyStopped } from "../lib/verdict.js";
import { count, listOf, number } from "../lib/words.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Progress } from "../lib/task.js" */
/** @import { Verdict } from "../lib/verdict.js" */
/** @import { Polygon } from "./heat.js" */
/** @import { Sites } from "./sites.js" */

/**
 * @typedef {object} Placement
 * @property {number} row
 * @property {number} col
 * @property {number} cost
 * @property {number} [angle]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [lon]
 * @property {number} [lat]
 * @property {Record<string, number>} [measures]
 */

/** @typedef {Placement & {outline: Polygon[], label: string, parcel?: string}} Site `label` is as in the downloads */

/**
 * @typedef {object} Placed
 * @property {string} status
 * @property {string} [stopped]
 * @property {number} rows
 * @property {number} cols
 * @property {number} cost
 * @property {number} [bound] is missing where the raster was not read to its end
 * @property {string[]} [unmet] the conditions that left nothing
 * @property {string | number} [id]
 * @property {number} [count_bound]
 * @property {number} [feature]
 * @property {Record<string, unknown> | null} [properties]
 * @property {Placement[]} [placements]
 * @property {Polygon[][]} outlines
 * @property {Offset[][]} [stamps]
 */

const LISTED = 200;
const NAMED_PARCELS = 8;

/** @type {Record<string, string>} */
const SCORES = { sum: "sum", mean: "mean", min: "least cell", max: "largest cell", range: "range", std: "deviation" };

/** @param {Sites} asked */
export const scoreName = ({ measure, score }) => measure || SCORES[score];

/** @param {Placed} placed */
function parcelName({ feature, id, properties }) {
  const name = Object.entries(properties ?? {}).find(([key]) => /^(name|id)$/i.test(key))?.[1];
  return String(name ?? id ?? `parcel ${feature}`);
}

/**
 * A site's label is its rank, after the number of its parcel if each is searched on its own.
 * @param {Placed[]} results
 * @returns {Site[]}
 */
export function sitesOf(results) {
  return results.flatMap((placed) => {
    const { placements = [], outlines, feature } = placed;
    const [parcel, prefix] = feature === undefined ? [undefined, ""] : [parcelName(placed), `${feature}-`];
    return placements.map((placement, index) => ({ ...placement, outline: outlines[index] ?? [], parcel, label: prefix + (index + 1) }));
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
  if (placed.feature !== undefined) return verdictOnParcels(results, asked);
  const { status, cost, bound, placements = [] } = placed;
  if (status === "impossible") return { kind: "impossible", headline: "No room", sentence: whyNoRoom(placed, asked) };
  const stopped = whyStopped(placed.stopped);
  if (status === "unknown") return { kind: "none", sentence: `The search ended before it had found room.${stopped}` };
  const kind = status === "optimal" ? "proved" : "unproved";
  const [score, beyond] = [scoreName(asked), asked.aim ? "higher" : "lower"];
  const sites = count(placements.length, "site");
  if (bound === undefined) {
    return { kind, headline: `${sites} so far`, sentence: "The search was stopped, so this is the best of the rows that were read." };
  }
  const floor = `No total is ${beyond} than ${number(bound)}.${stopped}`;
  if (asked.mode === "most") {
    const most = placed.count_bound ?? 0;
    const proof =
      status === "optimal" ? `No more fit, and no ${sites} have a ${beyond} total.` : `No more fit. ${floor}`;
    const sentence = most > placements.length ? `At most ${number(most)} can fit.${stopped}` : proof;
    return { kind, headline: `${sites}, total ${number(cost)}`, sentence };
  }
  if (placements.length === 1 || asked.mode !== "apart") {
    const others = asked.mode === "overlap" ? `No other site beats these ${sites}.` : "Each is the best that keeps clear of those before it.";
    const proof = placements.length === 1 ? `No site has a ${beyond} ${score}.` : others;
    return { kind, headline: `Best ${score} ${number(cost)}`, sentence: status === "optimal" ? proof : `This is the best found.${stopped}` };
  }
  const sentence = status === "optimal" ? `No ${sites} have a ${beyond} total.` : `This is the best found. ${floor}`;
  return { kind, headline: `Total ${number(cost)}`, sentence };
}

/**
 * @param {Placed[]} results
 * @param {Sites} asked
 * @returns {Verdict}
 */
function verdictOnParcels(results, asked) {
  const withStatus = (/** @type {string[]} */ ...wanted) => results.filter(({ status }) => wanted.includes(status));
  const [fitted, open, full] = [withStatus("optimal", "feasible"), withStatus("feasible", "unknown"), withStatus("impossible")];
  const headline = `Room in ${number(fitted.length)} of ${count(results.length, "parcel")}`;
  const names = full.slice(0, NAMED_PARCELS).map(parcelName);
  if (full.length > names.length) names.push(`${number(full.length - names.length)} more`);
  const what = asked.mode === "apart" && asked.count > 1 ? `${number(asked.count)} sites don't` : "The footprint doesn't";
  const noRoom = full.length > 0 ? `${what} fit in ${listOf(names)}${asked.require.trim() ? ", under the conditions" : ""}.` : "";
  if (open.length > 0) {
    return { kind: "unproved", headline, sentence: `The search was cut short in ${count(open.length, "parcel")}. ${noRoom}` };
  }
  if (fitted.length === 0) return { kind: "impossible", headline, sentence: noRoom };
  return { kind: "proved", headline, sentence: `No parcel has better sites than those listed for it. ${noRoom}` };
}

/**
 * @param {Placed} placed
 * @param {Sites} asked
 */
function whyNoRoom({ stamps = [], rows, cols, unmet = [] }, { mode, count: wanted, gap, spacing }) {
  if (stamps.length > 0 && stamps.every((stamp) => extent(stamp, 0) > rows || extent(stamp, 1) > cols)) {
    return `The footprint doesn't fit in a grid of ${rows} × ${cols} cells. Pick a smaller one.`;
  }
  if (unmet.length > 0) return `No site meets ${listOf(unmet)}${unmet.length > 1 ? " together" : ""}.`;
  if (mode !== "apart" || wanted === 1) return "The footprint fits nowhere on the cells that may be used. Pick a smaller one.";
  const bare = [gap, spacing].find((length) => /^\d\d+$/.test(length));
  const cure = bare ? `A bare ${bare} counts cells: for metres write ${bare}m.` : "Try fewer sites, closer together, or a smaller footprint.";
  return `${number(wanted)} sites don't fit on the cells that may be used. ${cure}`;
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
 * @param {string} score its name
 * @param {(site: Site) => void} show
 * @returns {HTMLElement[]}
 */
export function siteList(sites, score, show) {
  const items = sites.slice(0, LISTED).map((site) => {
    const zoom = makeButton(site.label, () => show(site), { ariaLabel: `Zoom to site ${site.label}` });
    const head = make("strong", {}, [site.parcel, `${score} ${number(site.cost, 6)}`].filter(Boolean).join(": "));
    return make("div", { className: "site" }, zoom, make("p", {}, head, ...factsOf(site).map((fact) => make("span", {}, fact))));
  });
  const cut = `The first ${LISTED} are listed. The downloads hold all ${number(sites.length)}.`;
  return sites.length > LISTED ? [...items, make("p", { className: "muted" }, cut)] : items;
}

/** @param {Site} site */
function factsOf({ row, col, angle, x, y, lon, lat, measures = {} }) {
  const facts = [`row ${row}, column ${col}`];
  if (angle !== undefined) facts.push(`at ${number(angle)}°`);
  if (x !== undefined && y !== undefined && x !== lon) facts.push(`x ${number(x)}, y ${number(y)}`);
  if (lon !== undefined && lat !== undefined) facts.push(`lat ${lat.toFixed(5)}, lon ${lon.toFixed(5)}`);
  return [...facts, ...Object.entries(measures).map(([name, value]) => `${name} ${number(value, 4)}`)];
}
