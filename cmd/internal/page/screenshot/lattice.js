// Finding the blobs that stand in a regular grid of squares or hexagons.

import { mean } from "./picture.js";

/** @import { Spot } from "./picture.js" */

/** @typedef {{row: number, half: number, blob: Spot}} Site `half` counts half cells along the row */

/**
 * @typedef {object} Lattice
 * @property {Site[]} sites
 * @property {boolean} isHex
 * @property {(site: {row: number, half: number}) => {x: number, y: number}} centerOf
 * @property {number} score the area that its blobs cover
 */

/** How far from its place a blob may lie, as a share of the distance between two cells. */
const SLACK = 0.13;
/** The largest distance between two cells, over their size. */
const WIDEST_PITCH = 3.2;
const MOST_BLOBS = 4000;
const FEWEST_CELLS = 4;

/**
 * Tries each blob as a cell, with its nearest like neighbours as the steps, and keeps the grid that covers most.
 * @param {Spot[]} all
 * @returns {Lattice | null}
 */
export function findLattice(all) {
  const blobs = all.toSorted((a, b) => b.width * b.height - a.width * a.height).slice(0, MOST_BLOBS);
  /** @type {Lattice | null} */
  let best = null;
  const tried = new Set();
  for (const seed of blobs) {
    if (tried.has(seed)) continue;
    const like = blobs.filter((blob) => isLike(blob.width / seed.width) && isLike(blob.height / seed.height));
    if (like.length * seed.width * seed.height * 1.7 < (best?.score ?? 0)) continue;
    for (const steps of stepsFrom(seed, like)) {
      const sites = grow(seed, like, steps);
      if (sites.length < FEWEST_CELLS) continue;
      const score = sites.reduce((area, { blob }) => area + blob.width * blob.height, 0);
      if (score > (best?.score ?? 0)) best = { sites, isHex: steps.isHex, centerOf: fit(sites, steps), score };
      if (sites.length > 30) for (const { blob } of sites) tried.add(blob);
    }
  }
  return best;
}

/** @param {number} ratio of two sizes. A glow or a thick rim makes a cell's smooth part smaller or larger */
const isLike = (ratio) => ratio > 0.72 && ratio < 1.3;

/** @typedef {{across: number, down: number, isHex: boolean}} Steps from cell to cell, and from row to row */

/**
 * @param {Spot} seed
 * @param {Spot[]} like
 * @returns {Steps[]}
 */
function stepsFrom(seed, like) {
  const offsets = like.map(({ x, y }) => [Math.abs(x - seed.x), Math.abs(y - seed.y)]);
  /** @type {(axis: number, aside: number, least: number, size: number) => number} */
  const nearest = (axis, aside, least, size) => {
    const inLine = offsets.filter((offset) => Math.abs(offset[1 - axis] - aside) < SLACK * size);
    return Math.min(...inLine.map((offset) => offset[axis]).filter((step) => step > least && step < WIDEST_PITCH * size));
  };
  const across = nearest(0, 0, 0.95 * seed.width, seed.width);
  if (across === Infinity) return [];
  const [down, hexDown] = [nearest(1, 0, 0.95 * seed.height, seed.height), nearest(1, across / 2, 0.7 * across, across)];
  const squares = { across, down: Math.min(down, WIDEST_PITCH * seed.height), isHex: false };
  return hexDown < 1.1 * across ? [squares, { across, down: hexDown, isHex: true }] : [squares];
}

/**
 * Goes from the seed to each neighbour that has a blob, and also over one that has none.
 * @param {Spot} seed
 * @param {Spot[]} like
 * @param {Steps} steps
 */
function grow(seed, like, { across, down, isHex }) {
  const aside = isHex ? [-1, 1] : [0];
  const moves = [[0, -2], [0, 2], ...[-1, 1].flatMap((rows) => aside.map((halves) => [rows, halves]))];
  /** @type {Map<string, Site>} */
  const sites = new Map([["0,0", { row: 0, half: 0, blob: seed }]]);
  for (const from of sites.values()) {
    for (const [rows, halves] of [...moves, ...moves.map((move) => move.map((step) => 2 * step))]) {
      const [row, half] = [from.row + rows, from.half + halves];
      if (sites.has(`${row},${half}`)) continue;
      const [x, y] = [from.blob.x + (halves * across) / 2, from.blob.y + rows * down];
      const blob = like.find((other) => Math.abs(other.x - x) < SLACK * across && Math.abs(other.y - y) < SLACK * down);
      if (blob) sites.set(`${row},${half}`, { row, half, blob });
    }
  }
  return [...sites.values()];
}

/**
 * Fits even steps to the blobs' centres, by least squares.
 * @param {Site[]} sites
 * @param {Steps} steps hold for a grid of one row
 * @returns {Lattice["centerOf"]}
 */
function fit(sites, { across }) {
  /** @type {(index: "half" | "row", axis: "x" | "y", usual: number) => (at: number) => number} */
  const line = (index, axis, usual) => {
    const [middle, center] = [mean(sites.map((site) => site[index])), mean(sites.map(({ blob }) => blob[axis]))];
    const spread = mean(sites.map((site) => (site[index] - middle) ** 2));
    const step = spread ? mean(sites.map((site) => (site[index] - middle) * (site.blob[axis] - center))) / spread : usual;
    return (at) => center + step * (at - middle);
  };
  const [xOf, yOf] = [line("half", "x", across / 2), line("row", "y", across)];
  return ({ row, half }) => ({ x: xOf(half), y: yOf(row) });
}
