// Sorting a picture's cells into states, by all that each of them shows.

import { arrowOf } from "./arrows.js";
import { readDigits } from "./digits.js";
import { inkAt } from "./ink.js";
import { mean, meanPatch, patchAt } from "./picture.js";

/** @import { Ink } from "./ink.js" */
/** @import { Picture, Spot } from "./picture.js" */

/**
 * @typedef {object} States
 * @property {number[]} states of each cell
 * @property {number} colors
 * @property {"arrows" | "digits" | "shades"} order of the states: clockwise from up, lowest first, or darkest first
 * @property {"" | "alike" | "unclear" | "order"} doubt
 */

const SIDE = 14;
/** The share of the distance between two cells that is looked at, which leaves out gaps and the neighbours' glow. */
const INNER = 0.76;
/** Cells that differ by less than the first are in one state, and by more than the second in two. */
const [SAME, DIFFERENT] = [12, 30];
/** Between those, states must differ this many times as much as the cells of one state do. */
const CLEAR_RATIO = 2;
/** Above this, the cells of one state differ too much to be trusted. */
const NOISY = 22;
/** States whose brightness differs by less have no order that the eye would agree with. */
const SHADE_STEP = 3;
export const MOST_STATES = 16;

/**
 * @param {Picture} picture
 * @param {Spot[]} spots
 * @param {{isHex: boolean, colors?: number}} known without `colors`, the cells say how many there are
 * @returns {States}
 */
export function sortIntoStates(picture, spots, { isHex, colors }) {
  const inner = spots.map((spot) => ({ ...spot, width: INNER * spot.width, height: INNER * spot.height }));
  const patches = inner.map((spot) => softPatchAt(picture, spot));
  const links = spanningTree(patches, isHex);
  const lengths = links.map(({ length }) => length);
  const isStep = (/** @type {number} */ length, /** @type {number} */ index) =>
    length > DIFFERENT || (length > SAME && length > CLEAR_RATIO * (lengths[index - 1] ?? 0));
  const step = lengths.findIndex(isStep);
  const found = step < 0 ? 1 : lengths.length - step + 1;
  const count = Math.min(found, colors ?? MOST_STATES);
  const groups = groupsOf(patches.length, links.slice(0, links.length + 1 - count));
  const within = lengths[links.length - count] ?? 0;
  const isClear = count === 1 || (lengths[links.length + 1 - count] > CLEAR_RATIO * within && within < NOISY);

  const inks = groups.map(([cell]) => inkAt(picture, inner[cell]));
  const shades = groups.map((group) => lumaOf(meanPatch(group.map((cell) => patches[cell]))));
  const ordered = arrowStates(inks.map(arrowOf), isHex, colors) ?? digitStates(inks, colors) ?? shadeStates(shades);
  const states = patches.map((_, cell) => ordered.states[groups.findIndex((group) => group.includes(cell))]);
  const areClose = shades.some((own, one) => shades.slice(0, one).some((other) => Math.abs(own - other) < SHADE_STEP));
  const isGuess = ordered.order === "shades" && count > 2 && (areClose || inks.every((ink) => ink.length > 0));
  const doubt = count === 1 ? "alike" : !isClear ? "unclear" : isGuess ? "order" : "";
  return { states, colors: colors ?? ordered.colors, order: ordered.order, doubt };
}

/**
 * Blurs a patch a little, so that a sharp letter still matches its twin where the grid is a pixel off.
 * @param {Picture} picture
 * @param {Spot} spot
 */
function softPatchAt(picture, spot) {
  const shifts = [-0.4 / SIDE, 0.4 / SIDE];
  const spots = shifts.flatMap((down) =>
    shifts.map((right) => ({ ...spot, x: spot.x + right * spot.width, y: spot.y + down * spot.height })),
  );
  return meanPatch(spots.map((shifted) => patchAt(picture, shifted, SIDE)));
}

/**
 * Returns how far two patches differ. The fourth power lets a small lamp count, and still forgives a stray pixel.
 * @param {Float32Array} one
 * @param {Float32Array} other
 * @param {number[]} pixels those that count
 */
function difference(one, other, pixels) {
  let sum = 0;
  for (const pixel of pixels) {
    const at = 3 * pixel;
    const square = (one[at] - other[at]) ** 2 + (one[at + 1] - other[at + 1]) ** 2 + (one[at + 2] - other[at + 2]) ** 2;
    sum += (square / 3) ** 2;
  }
  return (sum / pixels.length) ** 0.25;
}

/**
 * Links all the patches by their least differences, by Prim's method, and returns the links from the shortest up.
 * So a slow change across the board, as of light on a photograph, stays within one state.
 * @param {Float32Array[]} patches
 * @param {boolean} isHex
 */
function spanningTree(patches, isHex) {
  const offCenter = (/** @type {number} */ index) => (index + 0.5) / SIDE - 0.5;
  const pixels = [...Array(SIDE * SIDE).keys()].filter(
    (pixel) => !isHex || Math.hypot(offCenter(pixel % SIDE), offCenter(Math.floor(pixel / SIDE))) < 0.56,
  );
  const waiting = patches.map((_, cell) => ({ cell, to: 0, length: Infinity })).slice(1);
  const links = [];
  for (let last = 0; waiting.length > 0; last = links[links.length - 1].cell) {
    let nearest = 0;
    for (const [index, link] of waiting.entries()) {
      const length = difference(patches[link.cell], patches[last], pixels);
      if (length < link.length) Object.assign(link, { to: last, length });
      if (link.length < waiting[nearest].length) nearest = index;
    }
    links.push(...waiting.splice(nearest, 1));
  }
  return links.sort((a, b) => a.length - b.length);
}

/**
 * @param {number} count of cells
 * @param {{cell: number, to: number}[]} links each from a cell towards the tree's root
 */
function groupsOf(count, links) {
  const parents = new Map(links.map(({ cell, to }) => [cell, to]));
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (let cell = 0; cell < count; cell++) {
    let root = cell;
    while (parents.has(root)) root = Number(parents.get(root));
    groups.set(root, [...(groups.get(root) ?? []), cell]);
  }
  return [...groups.values()];
}

/** @typedef {Pick<States, "states" | "colors" | "order">} Ordered with a state for each group of cells */

/**
 * @param {number[]} shades the brightness of each group
 * @returns {Ordered}
 */
function shadeStates(shades) {
  // Cells that are all alike are more likely all lit than solved already.
  const states = shades.length === 1 ? [1] : shades.map((own) => shades.filter((other) => other < own).length);
  return { states, colors: Math.max(shades.length, 2), order: "shades" };
}

/**
 * Returns each group's state, if all show different digits. They count from 0 where there is one, or else from 1.
 * @param {Ink[]} inks
 * @param {number} [given] the number of colours
 * @returns {Ordered | null}
 */
function digitStates(inks, given) {
  const digits = inks.length > 1 && readDigits(inks, given ?? inks.length + 1);
  if (!digits) return null;
  const states = digits.map((digit) => digit - Math.min(1, ...digits));
  return { states, colors: Math.max(...states) + 1, order: "digits" };
}

/**
 * Returns each group's state, if all show one arrow in different directions.
 * @param {ReturnType<typeof arrowOf>[]} arrows
 * @param {boolean} isHex
 * @param {number} [given] the number of colours
 * @returns {Ordered | null}
 */
function arrowStates(arrows, isHex, given) {
  const seen = arrows.filter((arrow) => arrow !== null);
  const ways = seen.map(({ twelfths }) => twelfths);
  const areas = seen.map(({ area }) => area);
  if (new Set(ways).size < Math.max(arrows.length, 2) || Math.max(...areas) > 1.35 * Math.min(...areas)) return null;
  const choices = given ? [given] : isHex ? [2, 6, 4] : [4, 6];
  const colors = choices.find((count) => ways.every((twelfths) => (twelfths * count) % 12 === 0));
  return colors ? { colors, states: ways.map((twelfths) => (twelfths * colors) / 12), order: "arrows" } : null;
}

/** @param {Float32Array} patch */
const lumaOf = (patch) => mean([...patch].map((value, index) => value * [0.299, 0.587, 0.114][index % 3]));
