// The verdict on the sites, and their table.

import { make } from "../lib/dom.js";
import { count, number } from "../lib/words.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Verdict } from "../lib/verdict.js" */
/** @import { Site } from "./map.js" */

/** @typedef {{status: string, rows: number, cols: number, cost: number, bound: number, placements?: Site[], stamps: Offset[][]}} Placed */

const LISTED = 200;

/**
 * @param {Placed | undefined} placed
 * @param {{maximize?: boolean, top?: number}} asked
 * @returns {Verdict}
 */
export function verdictOn(placed, { maximize, top }) {
  if (!placed) return { kind: "none" };
  const { status, cost, bound, placements = [] } = placed;
  if (status === "impossible") {
    const cramped = placed.stamps.every((stamp) => extent(stamp, 0) > placed.rows || extent(stamp, 1) > placed.cols);
    const sentence = cramped
      ? `The footprint doesn't fit in a grid of ${placed.rows} × ${placed.cols} cells. Pick a smaller one.`
      : "These sites don't fit on the cells that have data. Try fewer sites, closer together, or a smaller footprint.";
    return { kind: "impossible", headline: "No room", sentence };
  }
  if (status === "unknown")
    return { kind: "none", sentence: "The search ended before it had found room for so many sites." };
  const headline = `${top || placements.length === 1 ? "Best sum" : "Total"} ${number(cost)}`;
  const beyond = maximize ? "higher" : "lower";
  if (status === "feasible") {
    return {
      kind: "unproved",
      headline,
      sentence: `This is the best found so far. No total is ${beyond} than ${number(bound)}.`,
    };
  }
  const several = top
    ? `No other site beats these ${number(placements.length)}.`
    : `No ${count(placements.length, "site")} have a ${beyond} total.`;
  return { kind: "proved", headline, sentence: placements.length === 1 ? `No site has a ${beyond} sum.` : several };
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
 * @param {(site: Site) => void} show
 * @returns {HTMLElement[]}
 */
export function siteTable(sites, show) {
  if (sites.length === 0) return [];
  const head = make("tr", {}, ...["Site", "Row", "Column", "Sum"].map((name) => make("th", { scope: "col" }, name)));
  const rows = sites.slice(0, LISTED).map((site, index) => {
    const zoom = make(
      "button",
      { type: "button", ariaLabel: `Zoom to site ${index + 1}`, onclick: () => show(site) },
      String(index + 1),
    );
    const cells = [site.row, site.col, site.cost].map((value) => make("td", {}, number(value)));
    return make(
      "tr",
      { title: site.x === undefined ? "" : `x ${site.x}, y ${site.y}` },
      make("th", { scope: "row" }, zoom),
      ...cells,
    );
  });
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
  return sites.length > LISTED
    ? [table, make("p", { className: "muted" }, `The downloads hold all ${number(sites.length)}.`)]
    : [table];
}
