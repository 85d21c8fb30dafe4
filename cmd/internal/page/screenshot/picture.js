// A picture's pixels, and small patches of them.

/** @typedef {{width: number, height: number, data: Uint8ClampedArray}} Picture */
/** @typedef {{x: number, y: number, width: number, height: number}} Spot a box, by its centre */

/**
 * Returns what a spot shows as side × side pixels of red, green and blue.
 * @param {Picture} picture
 * @param {Spot} spot
 * @param {number} side
 */
export function patchAt({ width, height, data }, spot, side) {
  const patch = new Float32Array(3 * side * side);
  // Each pixel is the mean of at least two samples for each pixel below it, or a thin stroke could slip between them.
  const samples = Math.max(3, Math.ceil((2 * spot.width) / side));
  const count = side * samples;
  /** @type {(center: number, length: number, end: number) => number[]} */
  const places = (center, length, end) =>
    Array.from({ length: count }, (_, step) => {
      const place = Math.floor(center + length * ((step + 0.5) / count - 0.5));
      return Math.min(Math.max(place, 0), end - 1);
    });
  const [xs, ys] = [places(spot.x, spot.width, width), places(spot.y, spot.height, height)];
  for (let down = 0; down < count; down++) {
    for (let right = 0; right < count; right++) {
      const from = 4 * (ys[down] * width + xs[right]);
      const to = 3 * (Math.floor(down / samples) * side + Math.floor(right / samples));
      for (let channel = 0; channel < 3; channel++) patch[to + channel] += data[from + channel] / samples ** 2;
    }
  }
  return patch;
}

/**
 * Returns how sharply the colour changes at each pixel.
 * @param {ArrayLike<number>} data
 * @param {number} width
 * @param {number} channels in a pixel, of which the first three count
 */
export function edgesOf(data, width, channels) {
  const edges = new Float32Array(data.length / channels);
  const line = width * channels;
  for (let pixel = 0; pixel < edges.length; pixel++) {
    const [x, at] = [pixel % width, pixel * channels];
    const [left, right] = [x > 0 ? at - channels : at, x < width - 1 ? at + channels : at];
    const [above, below] = [at >= line ? at - line : at, at + line < data.length ? at + line : at];
    for (let channel = 0; channel < 3; channel++) {
      const across = Math.abs(data[right + channel] - data[left + channel]);
      edges[pixel] = Math.max(edges[pixel], across, Math.abs(data[below + channel] - data[above + channel]));
    }
  }
  return edges;
}

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {Float32Array[]} patches */
export const meanPatch = (patches) => patches[0].map((_, index) => mean(patches.map((patch) => patch[index])));
