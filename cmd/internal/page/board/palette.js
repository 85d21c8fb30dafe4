// The colours of cells, the same in both themes. Off is dark and every other colour is light,
// and beyond two colours each cell shows its number, so hue is never the only cue.

/** @typedef {[red: number, green: number, blue: number]} RGB */

/** @type {RGB[]} */
const FIRST_COLORS = [
  [52, 63, 86],
  [255, 197, 61],
  [94, 200, 245],
  [255, 138, 128],
  [116, 222, 164],
  [200, 168, 255],
  [240, 240, 228],
  [255, 160, 214],
];

/** @type {RGB[]} */
export const PALETTE = Array.from({ length: 255 }, (_, color) => {
  // Steps of the golden angle keep neighbouring colours far apart.
  const channel = (/** @type {number} */ third) =>
    Math.round(190 + 60 * Math.cos(2.4 * color + (2 * Math.PI * third) / 3));
  return FIRST_COLORS[color] ?? [channel(0), channel(1), channel(2)];
});

export const FILLS = PALETTE.map((rgb) => `rgb(${rgb.join(" ")})`);

export const FAINT = "rgb(128 138 160 / 55%)";
export const NAME_INK = "#78839b";
export const ACCENT = "#3d8bff";
export const ALERT = "#d6246e";

/**
 * Returns the ink that reads well on a colour.
 * @param {number | null} color
 */
export const inkOn = (color) => (color ? "#1a2030" : "#ffffff");
