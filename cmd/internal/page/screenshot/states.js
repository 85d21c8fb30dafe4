// Reading a board from a picture: each cell's colour, and the colours sorted into states.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box in the picture's pixels */
/** @typedef {number[]} RGB */
/** @typedef {{width: number, height: number, data: Uint8ClampedArray}} Picture */

/** A cell is sampled at this many points each way. */
const SAMPLES = 9;
/** The samples cover this share of a cell's width, which leaves out grid lines and forgives a loose frame. */
const INNER_SHARE = 0.5;
/** Cells whose colours differ by less are one state, even if that leaves another state unused. */
const LEAST_DIFFERENCE = 18;
const ROUNDS = 20;

/**
 * Returns each cell's median colour, which a digit or a highlight on the cell doesn't move.
 * @param {Picture} picture
 * @param {Box} frame
 * @param {number} rows
 * @param {number} cols
 * @returns {RGB[]}
 */
export function cellColors({ width, height, data }, frame, rows, cols) {
  const shares = Array.from({ length: SAMPLES }, (_, step) => 0.5 + INNER_SHARE * (step / (SAMPLES - 1) - 0.5));
  const xOf = (/** @type {number} */ col) =>
    Math.min(Math.floor(frame.left + ((frame.right - frame.left) * col) / cols), width - 1);
  const yOf = (/** @type {number} */ row) =>
    Math.min(Math.floor(frame.top + ((frame.bottom - frame.top) * row) / rows), height - 1);
  return Array.from({ length: rows * cols }, (_, cell) => {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const pixels = shares.flatMap((down) => shares.map((right) => 4 * (yOf(row + down) * width + xOf(col + right))));
    return [0, 1, 2].map((channel) => median(pixels.map((pixel) => data[pixel + channel])));
  });
}

/**
 * Sorts colours into at most so many states, darkest first, by k-means from a farthest-first start.
 * @param {RGB[]} colors
 * @param {number} most
 * @returns {{states: number[], centers: RGB[]}}
 */
export function sortIntoStates(colors, most) {
  let centers = [colors[0]];
  const stateOf = (/** @type {RGB} */ color) => {
    const distances = centers.map((center) => distance(center, color));
    return distances.indexOf(Math.min(...distances));
  };
  while (centers.length < most) {
    const distances = colors.map((color) => distance(centers[stateOf(color)], color));
    const farthest = Math.max(...distances);
    if (farthest < LEAST_DIFFERENCE) break;
    centers.push(colors[distances.indexOf(farthest)]);
  }
  for (let round = 0; round < ROUNDS; round++) {
    const states = colors.map(stateOf);
    centers = centers.map((center, state) => meanOf(colors.filter((_, cell) => states[cell] === state)) ?? center);
  }
  centers.sort((one, other) => luma(one) - luma(other));
  return { states: colors.map(stateOf), centers };
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {RGB} color */
const luma = ([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue;

/**
 * @param {RGB} a
 * @param {RGB} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** @param {RGB[]} colors */
function meanOf(colors) {
  if (colors.length === 0) return null;
  return [0, 1, 2].map((channel) => colors.reduce((sum, color) => sum + color[channel], 0) / colors.length);
}
