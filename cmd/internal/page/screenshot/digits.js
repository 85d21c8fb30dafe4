// Which digits some cells show, by how near their ink lies to the strokes of each digit.

import { mean } from "./picture.js";

/** @import { Ink } from "./ink.js" */

/** The usual ways to write each digit. A stroke runs through its points, each an x and a y from 0 to 9. */
const WAYS_TO_WRITE = [
  ["40 11 03 06 18 49 59 88 96 93 81 50 40"],
  ["50 59", "02 90 99", "01 50 59, 09 99", "00 90 99"],
  ["02 11 30 60 81 92 84 09 99"],
  ["01 30 60 81 82 73 44 75 96 97 88 59 39 08", "00 90 44 75 96 97 88 59 39 08"],
  ["79 70 06 96", "40 06 96, 73 79"],
  ["80 10 14 43 63 85 96 97 88 59 39 08"],
  ["80 50 21 03 06 18 49 59 88 96 85 64 44 15 06", "60 14 06 18 49 59 88 96 85 64 44 15"],
  ["00 90 39"],
  ["44 23 12 21 40 50 71 82 73 54 85 97 88 59 49 18 07 15 44"],
  ["19 49 78 96 93 81 50 40 11 03 14 35 55 84 93", "39 85 93 81 50 40 11 03 14 35 55 84"],
];
const POINTS_PER_HEIGHT = 15;
const KEPT_READINGS = 200;
/** Ink strays from a digit's strokes by less than these shares of its height: each digit's, and on average. */
const [FURTHEST, USUAL] = [0.11, 0.07];
/** The best reading must stray this much less, in all, than any other. */
const LEAD = 0.012;
/** What a reading is charged for each digit that it skips. */
const GAP = 0.036;

/**
 * Reads signs as different digits that count up from 0 or 1, or returns null if no one reading is clearly the best.
 * @param {Ink[]} inks
 * @param {number} most states that the digits may stand for
 */
export function readDigits(inks, most) {
  let readings = [{ digits: /** @type {number[]} */ ([]), stray: 0 }];
  for (const strays of inks.map(straysOf)) {
    const fitting = [...strays.keys()].filter((digit) => strays[digit] < FURTHEST && digit <= most);
    const longer = readings.flatMap(({ digits, stray }) =>
      fitting
        .filter((digit) => !digits.includes(digit))
        .map((digit) => ({ digits: [...digits, digit], stray: stray + strays[digit] })),
    );
    readings = longer.sort((a, b) => a.stray - b.stray).slice(0, KEPT_READINGS);
  }
  const spanOf = (/** @type {number[]} */ digits) => Math.max(...digits) - Math.min(1, ...digits) + 1;
  const [best, second] = readings
    .map(({ digits, stray }) => ({ digits, stray: stray + GAP * (spanOf(digits) - digits.length) }))
    .filter(({ digits, stray }) => spanOf(digits) <= most && stray < USUAL * digits.length)
    .sort((a, b) => a.stray - b.stray);
  return best && !(second?.stray < best.stray + LEAD) ? best.digits : null;
}

/**
 * Returns how far a sign strays from each digit.
 * @param {Ink} ink
 */
function straysOf(ink) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = ink.map((pixel) => pixel[axis]);
    return [Math.min(...places), Math.max(...places)];
  });
  const [width, height] = [right - left, bottom - top];
  if (ink.length === 0 || width >= height) return [];
  // The middle of a stroke lies half the stroke's width inside the ink's box.
  const inset = Math.min(ink.length / (5 * height), width / 2);
  const strayFrom = (/** @type {string} */ way) => {
    const points = pointsOf(way).map(([x, y]) => [
      left + inset + x * (width - 2 * inset),
      top + inset + y * (height - 2 * inset),
    ]);
    return (strayOf(ink, points, inset) + strayOf(points, ink, 0)) / height;
  };
  return WAYS_TO_WRITE.map((ways) => Math.min(...ways.map(strayFrom)));
}

/**
 * Returns points along the strokes, with x and y from 0 to 1.
 * @param {string} way
 */
function pointsOf(way) {
  return way.split(", ").flatMap((stroke) => {
    const corners = stroke.split(" ").map((corner) => [...corner].map((place) => Number(place) / 9));
    return corners.slice(1).flatMap((to, line) => {
      const from = corners[line];
      const steps = Math.ceil(POINTS_PER_HEIGHT * Math.hypot(to[0] - from[0], to[1] - from[1]));
      return Array.from({ length: steps + 1 }, (_, step) => from.map((at, axis) => at + ((to[axis] - at) * step) / steps));
    });
  });
}

/**
 * Returns the root mean square of the distance from each point to the nearest target, beyond some slack.
 * @param {number[][]} points
 * @param {number[][]} targets
 * @param {number} slack
 */
function strayOf(points, targets, slack) {
  const nearest = (/** @type {number[]} */ [x, y]) => Math.min(...targets.map((to) => Math.hypot(to[0] - x, to[1] - y)));
  return Math.sqrt(mean(points.map((point) => Math.max(nearest(point) - slack, 0) ** 2)));
}
