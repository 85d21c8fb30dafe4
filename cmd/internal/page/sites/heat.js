// A raster as the engine shrinks and colours it.

import { number } from "../lib/words.js";

/** @typedef {[x: number, y: number][][]} Polygon its rings, with x in columns and y in rows */
/** @typedef {{polygons?: Polygon[], lines?: Polygon}} Area */

/**
 * @typedef {object} Overview
 * @property {number} rows of the raster
 * @property {number} cols
 * @property {number} step each pixel stands for this many rows and columns
 * @property {number} low the cost at the dark end of the ramp
 * @property {number} high
 * @property {boolean} below whether some costs lie beyond that end
 * @property {boolean} above
 * @property {string[]} ramp
 * @property {string} png in base64
 * @property {string} values a float32 for each pixel, in base64
 * @property {[height: number, width: number]} [ground] of a cell, in metres
 * @property {number[]} [transform] from columns and rows to the map, in GDAL's order
 * @property {string} [crs]
 * @property {Area[]} [within]
 * @property {Area[]} [excluded]
 */

/**
 * Returns the mean cost around a cell, or NaN for no data. It decodes only the bytes that it needs.
 * @param {Overview} overview
 * @param {number} row
 * @param {number} col
 */
export function costAt({ cols, step, values }, row, col) {
  const offset = 4 * (Math.floor(row / step) * Math.ceil(cols / step) + Math.floor(col / step));
  const start = 4 * Math.floor(offset / 3); // four characters hold three bytes
  const bytes = Uint8Array.from(atob(values.slice(start, start + 8)), (byte) => byte.charCodeAt(0));
  return new DataView(bytes.buffer).getFloat32(offset % 3, true);
}

/**
 * Returns a cell's height over its width: on the ground, or else on the map.
 * @param {Overview} overview
 */
export function stretchOf({ ground, transform: t }) {
  if (ground) return ground[0] / ground[1];
  return t ? Math.hypot(t[2], t[5]) / Math.hypot(t[1], t[4]) : 1;
}

/**
 * Says how large a raster is, and where.
 * @param {Overview} overview
 */
export function factsOf({ rows, cols, ground, crs }) {
  const sides = [...new Set(ground?.map((metres) => number(metres, 3)))];
  return `${number(rows)} × ${number(cols)} cells${ground ? ` of ${sides.join(" × ")} m` : ""}${crs ? `, in ${crs.replaceAll('"', "")}` : ""}`;
}

/**
 * Returns the map's coordinates of a cell's centre as text, or "".
 * @param {Overview} overview
 * @param {number} row
 * @param {number} col
 */
export function coordinatesOf({ transform: t }, row, col) {
  if (!t) return "";
  const [x, y] = [0, 3].map((first) => number(t[first] + t[first + 1] * (col + 0.5) + t[first + 2] * (row + 0.5), 8));
  return `x ${x}, y ${y}`;
}
