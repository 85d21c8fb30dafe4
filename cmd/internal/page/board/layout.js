// Where the cells of a board lie. Lengths count the distance between two neighbouring squares or hexagons.

import { nodePositions } from "./graph-layout.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{nodes: string[], edges: [number, number][]}} Graph */

/**
 * @typedef {object} Outline
 * @property {number} rows
 * @property {number} cols
 * @property {(number | null)[]} [cells]
 * @property {number[] | null} [indents] makes the cells hexagons: each row is shifted by so many half cells
 * @property {Graph | null} [graph] makes the cells nodes
 */

/**
 * @typedef {object} Layout
 * @property {"square" | "hex" | "node"} shape
 * @property {number} width
 * @property {number} height
 * @property {(cell: number) => Point} centerOf
 * @property {(point: Point) => number | null} cellAt
 * @property {(top: number, bottom: number) => [first: number, end: number]} between the cells that may show there
 */

const HEX_ROW = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

/**
 * @param {Outline} outline
 * @returns {Layout}
 */
export function layoutOf(outline) {
  if (outline.graph) return nodeLayout(outline.graph);
  return outline.indents ? hexLayout(outline, outline.indents) : squareLayout(outline);
}

/**
 * @param {Outline} outline
 * @returns {Layout}
 */
function squareLayout({ rows, cols }) {
  return {
    shape: "square",
    width: cols,
    height: rows,
    centerOf: (cell) => ({ x: (cell % cols) + 0.5, y: Math.floor(cell / cols) + 0.5 }),
    cellAt: ({ x, y }) => (x >= 0 && x < cols && y >= 0 && y < rows ? Math.floor(y) * cols + Math.floor(x) : null),
    between: (top, bottom) => [Math.max(0, Math.floor(top)) * cols, Math.min(rows, Math.ceil(bottom)) * cols],
  };
}

/**
 * @param {Outline} outline
 * @param {number[]} indents
 * @returns {Layout}
 */
function hexLayout({ rows, cols, cells = [] }, indents) {
  const least = Math.min(...indents);
  const startOf = (/** @type {number} */ row) => (indents[row] - least) / 2;
  const lengthOf = (/** @type {number} */ row) =>
    cells.slice(row * cols, (row + 1) * cols).findLastIndex((cell) => cell !== null) + 1;
  const width = Math.max(cols, ...indents.map((_, row) => startOf(row) + lengthOf(row)));
  const centerOf = (/** @type {number} */ cell) => {
    const row = Math.floor(cell / cols);
    return { x: startOf(row) + (cell % cols) + 0.5, y: HEX_RADIUS + row * HEX_ROW };
  };
  const cellAt = (/** @type {Point} */ point) => {
    const above = Math.floor((point.y - HEX_RADIUS) / HEX_ROW);
    const candidates = [above, above + 1].flatMap((row) => {
      const col = Math.floor(point.x - startOf(row));
      return col >= 0 && col < cols && startOf(row) + col < width ? [row * cols + col] : [];
    });
    return nearest(candidates, centerOf, point, HEX_RADIUS);
  };
  return {
    shape: "hex",
    width,
    height: 2 * HEX_RADIUS + (rows - 1) * HEX_ROW,
    centerOf,
    cellAt,
    between: (top, bottom) => [
      Math.max(0, Math.floor(top / HEX_ROW) - 1) * cols,
      Math.min(rows, Math.ceil(bottom / HEX_ROW)) * cols,
    ],
  };
}

/**
 * @param {Graph} graph
 * @returns {Layout}
 */
function nodeLayout(graph) {
  const points = nodePositions(graph);
  const centerOf = (/** @type {number} */ node) => points[node];
  return {
    shape: "node",
    width: Math.max(...points.map(({ x }) => x)) + 0.6,
    height: Math.max(...points.map(({ y }) => y)) + 0.8, // with room for a name
    centerOf,
    cellAt: (point) => nearest([...points.keys()], centerOf, point, 0.7),
    between: () => [0, points.length],
  };
}

/**
 * @param {number[]} cells
 * @param {(cell: number) => Point} centerOf
 * @param {Point} point
 * @param {number} reach
 */
function nearest(cells, centerOf, point, reach) {
  const distances = cells.map((cell) => distance(centerOf(cell), point));
  const least = Math.min(reach, ...distances);
  return cells[distances.indexOf(least)] ?? null;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
