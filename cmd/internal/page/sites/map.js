// The heat map, with the sites outlined on it.

import { ARROWS } from "../board/board.js";
import { layoutOf } from "../board/layout.js";
import { Viewport } from "../board/viewport.js";
import { addZoom } from "../board/zoom.js";
import { canvas, element, make } from "../lib/dom.js";
import { number, position } from "../lib/words.js";
import { costAt } from "./heat.js";

/** @import { Area, Overview, Polygon } from "./heat.js" */
/** @import { Site } from "./results.js" */

/** Each is stroked over a darker line, so that it shows on every colour of the ramp. */
const INKS = { within: "#7fe3ff", excluded: "#ff6f9c", site: "#ffffff" };
const DARK = "#10141f";
const NUMBERED_SITES = 200;
const KEY_STEP = 60;
/** Cells of this many pixels have room for their costs. */
const WRITTEN_SCALE = 40;

export class HeatMap {
  #view;
  /** @type {{heat: Overview, image: HTMLImageElement, within: Path2D, excluded: Path2D} | null} */
  #raster = null;
  /** @type {Site[]} */
  #sites = [];
  #outlines = new Path2D();

  constructor() {
    const map = canvas("map");
    this.#view = new Viewport(map, {
      draw: (pen) => this.#draw(pen),
      tap: (cell) => this.#readOut(cell),
      hover: (cell) => this.#readOut(cell),
    });
    addZoom(this.#view, map, element("map-zoom"));
    map.addEventListener("keydown", (event) => {
      const [down, right] = ARROWS[event.key] ?? [];
      if (down === undefined) return;
      event.preventDefault();
      this.#view.panBy(-right * KEY_STEP, -down * KEY_STEP);
    });
  }

  /** @param {Overview | null} heat */
  showHeat(heat) {
    this.#raster = heat && {
      heat,
      image: make("img", { src: `data:image/png;base64,${heat.png}`, onload: () => this.#view.redraw() }),
      within: pathOf(heat.within ?? []),
      excluded: pathOf(heat.excluded ?? []),
    };
    element("legend").hidden = !heat;
    element("read-out").textContent = "";
    this.#view.redraw();
    if (!heat) return;
    canvas("map").style.aspectRatio = String(Math.min(Math.max(heat.cols / heat.rows, 1), 2));
    element("low").textContent = (heat.below ? "≤ " : "") + number(heat.low, 5);
    element("high").textContent = (heat.above ? "≥ " : "") + number(heat.high, 5);
    element("ramp").style.background = `linear-gradient(to right, ${heat.ramp.join(", ")})`;
    this.#view.setLayout(layoutOf({ rows: heat.rows, cols: heat.cols }));
    this.#readOut(null);
  }

  fit() {
    this.#view.zoomBy(0);
  }

  /** @param {Site[]} sites */
  showSites(sites) {
    this.#sites = sites;
    this.#outlines = pathOf(sites.map(({ outline }) => ({ polygons: outline })));
    this.#view.redraw();
  }

  /** @param {Site} site */
  closeIn(site) {
    const { width, height } = this.#view.layout;
    const within = (/** @type {number} */ index, /** @type {number} */ size) => Math.min(Math.max(index, 0), size - 1);
    this.#view.closeIn(within(site.row, height) * width + within(site.col, width), 6 * radiusOf(site) + 9);
    canvas("map").scrollIntoView({ block: "nearest" });
  }

  /** @param {number | null} cell */
  #readOut(cell) {
    if (!this.#raster) return;
    const { heat } = this.#raster;
    const value = costAt(heat, cell ?? 0);
    const cost = Number.isNaN(value) ? "no data" : (heat.step > 1 ? "about " : "") + number(value, 7);
    element("read-out").textContent =
      cell === null ? `${number(heat.rows)} × ${number(heat.cols)} cells` : `${position(cell, heat.cols)}: ${cost}`;
  }

  /** @param {CanvasRenderingContext2D} pen */
  #draw(pen) {
    if (!this.#raster) return;
    const { heat, image, within, excluded } = this.#raster;
    const { left, top, scale } = this.#view;
    pen.imageSmoothingEnabled = scale * heat.step < 1;
    pen.drawImage(
      image,
      0,
      0,
      heat.cols / heat.step,
      heat.rows / heat.step,
      left,
      top,
      heat.cols * scale,
      heat.rows * scale,
    );
    if (heat.step === 1 && scale >= WRITTEN_SCALE) this.#writeCosts(pen, heat);
    this.#stroke(pen, within, INKS.within);
    this.#stroke(pen, excluded, INKS.excluded);
    this.#stroke(pen, this.#outlines, INKS.site);
    // Where labels overlap, the best site's lies on top.
    for (let rank = Math.min(this.#sites.length, NUMBERED_SITES); rank >= 1; rank--) {
      this.#drawLabel(pen, this.#sites[rank - 1], String(rank));
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Path2D} path in cells
   * @param {string} ink
   */
  #stroke(pen, path, ink) {
    const { left, top, scale } = this.#view;
    const scaled = new Path2D();
    scaled.addPath(path, new DOMMatrix([scale, 0, 0, scale, left, top]));
    [pen.lineCap, pen.lineJoin] = ["round", "round"];
    for (const [color, width] of /** @type {const} */ ([
      [DARK, 4.5],
      [ink, 2],
    ])) {
      [pen.strokeStyle, pen.lineWidth] = [color, width];
      pen.stroke(scaled);
    }
  }

  /**
   * Writes the cost at the foot of each cell in sight, clear of a site's label.
   * @param {CanvasRenderingContext2D} pen
   * @param {Overview} heat
   */
  #writeCosts(pen, heat) {
    const { left, top, scale, width, height } = this.#view;
    pen.font = `${Math.min(scale / 4, 18)}px system-ui, sans-serif`;
    [pen.textAlign, pen.textBaseline] = ["center", "bottom"];
    for (let row = Math.max(Math.floor(-top / scale), 0); row < heat.rows && top + row * scale < height; row++) {
      for (let col = Math.max(Math.floor(-left / scale), 0); col < heat.cols && left + col * scale < width; col++) {
        const cost = costAt(heat, row * heat.cols + col);
        if (Number.isNaN(cost)) continue;
        pen.fillStyle = cost > (heat.low + heat.high) / 2 ? DARK : "#ffffff";
        pen.fillText(number(cost, 4), left + (col + 0.5) * scale, top + (row + 0.95) * scale, scale - 4);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Site} site
   * @param {string} text
   */
  #drawLabel(pen, site, text) {
    const { left, top, scale } = this.#view;
    const reach = radiusOf(site) * scale;
    const [x, middle] = [left + (site.col + 0.5) * scale, top + (site.row + 0.5) * scale];
    // A label marks the cell that the table names. That of a small site stands clear: above, or else below.
    const clearance = reach > 12 ? 0 : reach + 12;
    const y = middle - clearance > 9 ? middle - clearance : middle + clearance;
    pen.font = "600 11px system-ui, sans-serif";
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    const width = Math.max(17, pen.measureText(text).width + 8);
    pen.fillStyle = "#ffffff";
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 8.5, width, 17, 9);
    pen.fill();
    pen.fillStyle = DARK;
    pen.fillText(text, x, y + 0.5);
  }
}

/**
 * Returns how far a site reaches from the middle of its cell.
 * @param {Site} site
 */
function radiusOf({ outline, row, col }) {
  return outline
    .flat(2)
    .reduce((most, [x, y]) => Math.max(most, Math.abs(x - col - 0.5), Math.abs(y - row - 0.5)), 0.5);
}

/** @param {Area[]} areas */
function pathOf(areas) {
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
