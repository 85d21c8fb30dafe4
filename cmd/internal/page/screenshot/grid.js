// Where a board's cells lie in a picture.

import { layoutOf } from "../board/layout.js";
import { findBlobs } from "./blobs.js";
import { findLattice } from "./lattice.js";
import { edgesOf, mean, meanPatch, patchAt } from "./picture.js";

/** @import { Lattice } from "./lattice.js" */
/** @import { Picture, Spot } from "./picture.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box in the picture's pixels */
/** @typedef {{rows: number, cols: number, indents: number[] | null, cells: (number | null)[]}} Outline */

/**
 * @typedef {object} Grid
 * @property {Outline} outline
 * @property {Box} frame
 * @property {boolean} isTurned whether the picture has columns of hexagons, which the board shows as rows
 */

const RIM_SIDE = 16;
/** A row beyond the grid that has this much of a cell's likeness to the others may belong to the grid. */
const OUTSIDE_LIKENESS = 0.72;

/**
 * Returns the place of each cell, as wide and high as the distance to the next, or null for a hole.
 * @param {Grid} grid
 * @returns {(Spot | null)[]}
 */
export function spotsOf({ outline, frame: { left, top, right, bottom }, isTurned }) {
  const layout = layoutOf(outline);
  const [across, down] = isTurned ? [layout.height, layout.width] : [layout.width, layout.height];
  const [width, height] = [(right - left) / across, (bottom - top) / down];
  return outline.cells.map((color, cell) => {
    const { x, y } = layout.centerOf(cell);
    const [along, below] = isTurned ? [y, down - x] : [x, y];
    return color === null ? null : { x: left + along * width, y: top + below * height, width, height };
  });
}

/**
 * @param {Picture} picture
 * @returns {{grid: Grid, isSure: boolean} | null}
 */
export function findGrid(picture) {
  const blobs = findBlobs(picture);
  const upright = findLattice(blobs);
  const turned = findLattice(blobs.map(({ x, y, width, height }) => ({ x: -y, y: x, width: height, height: width })));
  const isTurned = turned !== null && turned.isHex && turned.score > (upright?.score ?? 0);
  const lattice = isTurned ? turned : upright;
  if (!lattice) return null;
  const { outline, frame, isFilled } = outlineOf(lattice);
  const upturned = { left: frame.top, right: frame.bottom, top: -frame.right, bottom: -frame.left };
  const grid = { outline, frame: isTurned ? upturned : frame, isTurned };
  return { grid, isSure: isFilled && !goesOn(picture, grid) };
}

/**
 * Squares fill their rectangle, and hexagons each row from its first cell to its last.
 * @param {Lattice} lattice
 */
function outlineOf({ sites, isHex, centerOf }) {
  const range = (/** @type {number[]} */ values) => [Math.min(...values), Math.max(...values)];
  const [[top, bottom], [first, last]] = [range(sites.map(({ row }) => row)), range(sites.map(({ half }) => half))];
  const spans = Array.from({ length: bottom - top + 1 }, (_, row) => {
    const halves = sites.filter((site) => site.row === top + row).map(({ half }) => half);
    const start = first + Math.abs((first + top + row) % 2);
    return isHex ? range(halves.length > 0 ? halves : [start]) : [first, last];
  });
  const lengths = spans.map(([start, end]) => (end - start) / 2 + 1);
  const cols = Math.max(...lengths);
  const cells = lengths.flatMap((length) => Array.from({ length: cols }, (_, col) => (col < length ? 0 : null)));
  const outline = { rows: spans.length, cols, cells, indents: isHex ? spans.map(([start]) => start - first) : null };

  const layout = layoutOf(outline);
  const [start, next] = [centerOf({ row: top, half: spans[0][0] }), centerOf({ row: top + 1, half: spans[0][0] + 2 })];
  const [width, height] = [next.x - start.x, (next.y - start.y) / (isHex ? Math.sqrt(3) / 2 : 1)];
  const [left, north] = [start.x - width * layout.centerOf(0).x, start.y - height * layout.centerOf(0).y];
  const frame = { left, top: north, right: left + width * layout.width, bottom: north + height * layout.height };

  // A blob may be missing where a glow hides it, but a row or a column that is mostly missing is not the board's.
  const isDense = (/** @type {"row" | "half"} */ index, /** @type {number} */ length) =>
    sites.every((site) => sites.filter((other) => other[index] === site[index]).length > length / 2);
  const isEven = isHex ? String(lengths) === String(lengths.toReversed()) : isDense("row", cols) && isDense("half", spans.length);
  return { outline, frame, isFilled: isEven && sites.length > 0.85 * cells.filter((cell) => cell === 0).length };
}

/**
 * Whether the borders of the cells seem to go on past a side of the grid, where tiles were too dim to be found.
 * @param {Picture} picture
 * @param {Grid} grid
 */
function goesOn(picture, grid) {
  const spots = spotsOf(grid).filter((spot) => spot !== null);
  const bordersAt = (/** @type {Spot} */ spot) => standardized(edgesOf(patchAt(picture, spot, RIM_SIDE), RIM_SIDE, 3));
  const usual = meanPatch(spots.map(bordersAt));
  const likeness = (/** @type {Spot[]} */ some) =>
    mean(some.map((spot) => bordersAt(spot).reduce((sum, edge, pixel) => sum + edge * usual[pixel], 0)));
  const least = OUTSIDE_LIKENESS * likeness(spots);
  const sides = grid.outline.indents ? 6 : 4;
  return Array.from({ length: sides }, (_, side) => 2 * Math.PI * (side / sides + Number(grid.isTurned) / 4)).some((angle) => {
    const beyond = spots
      .map((spot) => ({ ...spot, x: spot.x + Math.cos(angle) * spot.width, y: spot.y + Math.sin(angle) * spot.height }))
      .filter(({ x, y }) => x > 0 && y > 0 && x < picture.width && y < picture.height)
      .filter(({ x, y, width }) => !spots.some((spot) => Math.hypot(spot.x - x, spot.y - y) < width / 2));
    return beyond.length > 0 && likeness(beyond) > least;
  });
}

/**
 * Takes the contrast out of some edges, so that a dim tile matches a bright one. Mere noise stays small.
 * @param {Float32Array} edges
 */
function standardized(edges) {
  const middle = mean([...edges]);
  const deviation = Math.sqrt(mean([...edges].map((edge) => (edge - middle) ** 2)));
  return edges.map((edge) => (edge - middle) / Math.max(deviation, 1.5));
}
