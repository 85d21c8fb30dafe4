// What is drawn over the heat map: outlines, the sites' numbers, the cells' costs and a scale bar.

import { number } from "../lib/words.js";
import { costAt } from "./heat.js";

/** @import { Area, Overview, Polygon } from "./heat.js" */
/** @import { Site } from "./results.js" */

/** @typedef {{left: number, top: number, across: number, down: number, width: number, height: number}} Frame `across` and `down` are a cell's size in pixels */

const DARK = "#10141f";
const MOST_LABELS = 60;
const LABEL_HEIGHT = 17;

/** @param {Area[]} areas */
export function pathOf(areas) {
  const path = new Path2D();
  const trace = (/** @type {Polygon[number]} */ points) => {
    path.moveTo(...points[0]);
    for (const point of points) path.lineTo(...point);
  };
  for (const { polygons = [], lines = [] } of areas) {
    lines.forEach(trace);
    for (const ring of polygons.flat()) trace([...ring, ring[0]]);
  }
  return path;
}

/**
 * Strokes a path over a darker line, so that it shows on every colour of the ramp.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Path2D} path in cells
 * @param {string} ink
 */
export function stroke(pen, { left, top, across, down }, path, ink, weight = 2) {
  const scaled = new Path2D();
  scaled.addPath(path, new DOMMatrix([across, 0, 0, down, left, top]));
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: DARK, lineWidth: 2.25 * weight }).stroke(scaled);
  Object.assign(pen, { strokeStyle: ink, lineWidth: weight }).stroke(scaled);
}

/**
 * Writes the cost at the foot of each cell in sight, clear of a site's label.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Overview} heat
 */
export function writeCosts(pen, { left, top, across, down, width, height }, heat) {
  const font = `${Math.min(across / 4, down / 4, 18)}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "bottom" });
  for (let row = Math.max(Math.floor(-top / down), 0); row < heat.rows && top + row * down < height; row++) {
    for (let col = Math.max(Math.floor(-left / across), 0); col < heat.cols && left + col * across < width; col++) {
      const cost = costAt(heat, row, col);
      if (Number.isNaN(cost)) continue;
      pen.fillStyle = cost > (heat.low + heat.high) / 2 ? DARK : "#ffffff";
      pen.fillText(number(cost, 4), left + (col + 0.5) * across, top + (row + 0.95) * down, across - 4);
    }
  }
}

/**
 * Numbers the best sites in sight, and leaves out a label that would touch another. Zooming in shows more.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Site[]} sites
 */
export function drawLabels(pen, { left, top, across, down, width, height }, sites) {
  Object.assign(pen, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  /** @type {{x: number, y: number, length: number}[]} */
  const drawn = [];
  for (const site of sites) {
    const [x, middle] = [left + (site.col + 0.5) * across, top + (site.row + 0.5) * down];
    if (x < 0 || x > width || middle < 0 || middle > height) continue;
    // A label marks the cell that the list names. That of a small site stands clear: above, or else below.
    const reach = radiusOf(site) * down;
    const clearance = reach > 2 * LABEL_HEIGHT ? 0 : reach + 12;
    const y = middle - clearance > 9 ? middle - clearance : middle + clearance;
    const length = Math.max(LABEL_HEIGHT, 7 * site.label.length + 8);
    const margin = clearance > 0 && sites.length > MOST_LABELS ? 2.5 : 1;
    const touches = (/** @type {(typeof drawn)[number]} */ other) =>
      Math.abs(other.x - x) < (margin * (other.length + length)) / 2 && Math.abs(other.y - y) < margin * LABEL_HEIGHT;
    if (drawn.some(touches)) continue;
    pen.beginPath();
    pen.roundRect(x - length / 2, y - LABEL_HEIGHT / 2, length, LABEL_HEIGHT, 9);
    Object.assign(pen, { fillStyle: "#ffffff" }).fill();
    Object.assign(pen, { fillStyle: DARK }).fillText(site.label, x, y + 0.5);
    if (drawn.push({ x, y, length }) === MOST_LABELS) return;
  }
}

/**
 * Returns how many cells a site reaches from the middle of its own.
 * @param {Site} site
 */
export function radiusOf({ outline, row, col }) {
  return outline
    .flat(2)
    .reduce((most, [x, y]) => Math.max(most, Math.abs(x - col - 0.5), Math.abs(y - row - 0.5)), 0.5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {number} metres across a cell
 */
export function drawScaleBar(pen, { left, across, height }, metres) {
  const most = (120 / across) * metres;
  const power = 10 ** Math.floor(Math.log10(most));
  const length = power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
  const [x, y, pixels] = [Math.max(left, 0) + 8, height - 30, (length / metres) * across];
  Object.assign(pen, { fillStyle: "rgb(255 255 255 / 85%)" }).fillRect(x, y, pixels + 12, 24);
  Object.assign(pen, { fillStyle: DARK, font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "top" });
  pen.fillRect(x + 6, y + 17, pixels, 3);
  pen.fillText(length >= 1000 ? `${number(length / 1000)} km` : `${number(length)} m`, x + 6 + pixels / 2, y + 3);
}
