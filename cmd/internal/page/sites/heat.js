// A raster as the engine shrinks and colours it.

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
 * @property {Area[]} [within]
 * @property {Area[]} [excluded]
 */

/**
 * Returns the mean cost around a cell, or NaN for no data. It decodes only the bytes that it needs.
 * @param {Overview} overview
 * @param {number} cell
 */
export function costAt({ cols, step, values }, cell) {
  const offset = 4 * (Math.floor(cell / cols / step) * Math.ceil(cols / step) + Math.floor((cell % cols) / step));
  const start = 4 * Math.floor(offset / 3); // four characters hold three bytes
  const bytes = Uint8Array.from(atob(values.slice(start, start + 8)), (byte) => byte.charCodeAt(0));
  return new DataView(bytes.buffer).getFloat32(offset % 3, true);
}
