// The heat map, with the sites outlined on it.

import { ARROWS } from "../board/board.js";
import { radiusOf } from "../board/thumbnail.js";
import { Viewport } from "../board/viewport.js";
import { addZoom } from "../board/zoom.js";
import { canvas, element, make } from "../lib/dom.js";
import { number, position } from "../lib/words.js";
import { costAt } from "./heat.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Overview } from "./heat.js" */

/** @typedef {{row: number, col: number, stamp: number, cost: number, x?: number, y?: number}} Site */

const NUMBERED_SITES = 200;
const KEY_STEP = 60;
/** Cells of this many pixels have room for their costs. */
const WRITTEN_SCALE = 40;

export class HeatMap {
  #view;
  /** @type {{heat: Overview, image: HTMLImageElement} | null} */
  #raster = null;
  /** @type {Site[]} */
  #sites = [];
  /** @type {{outline: Path2D, radius: number}[]} */
  #shapes = [];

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
    };
    element("legend").hidden = !heat;
    element("read-out").textContent = "";
    this.#view.redraw();
    if (!heat) return;
    canvas("map").style.aspectRatio = String(Math.min(Math.max(heat.cols / heat.rows, 1), 2));
    element("low").textContent = (heat.below ? "≤ " : "") + number(heat.low, 5);
    element("high").textContent = (heat.above ? "≥ " : "") + number(heat.high, 5);
    element("ramp").style.background = `linear-gradient(to right, ${heat.ramp.join(", ")})`;
    this.#view.setGrid(heat.rows, heat.cols);
    this.#readOut(null);
  }

  /**
   * @param {Site[]} sites
   * @param {Offset[][]} stamps
   */
  showSites(sites, stamps) {
    this.#sites = sites;
    this.#shapes = stamps.map((offsets) => ({ outline: outlineOf(offsets), radius: radiusOf(offsets) }));
    this.#view.redraw();
  }

  /** @param {Site} site */
  closeIn({ row, col, stamp }) {
    const { rows, cols } = this.#view;
    const within = (/** @type {number} */ index, /** @type {number} */ size) => Math.min(Math.max(index, 0), size - 1);
    this.#view.closeIn(within(row, rows) * cols + within(col, cols), 6 * this.#shapes[stamp].radius + 12);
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
    const { heat, image } = this.#raster;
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
    const outlines = new Path2D();
    for (const { row, col, stamp } of this.#sites) {
      outlines.addPath(
        this.#shapes[stamp].outline,
        new DOMMatrix([scale, 0, 0, scale, left + col * scale, top + row * scale]),
      );
    }
    pen.lineCap = "square";
    for (const [color, width] of /** @type {const} */ ([
      ["#10141f", 4.5],
      ["#ffffff", 2],
    ])) {
      [pen.strokeStyle, pen.lineWidth] = [color, width];
      pen.stroke(outlines);
    }
    // Where labels overlap, the best site's lies on top.
    for (let rank = Math.min(this.#sites.length, NUMBERED_SITES); rank >= 1; rank--) {
      this.#drawLabel(pen, this.#sites[rank - 1], String(rank));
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
        pen.fillStyle = cost > (heat.low + heat.high) / 2 ? "#10141f" : "#ffffff";
        pen.fillText(number(cost, 4), left + (col + 0.5) * scale, top + (row + 0.95) * scale, scale - 4);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Site} site
   * @param {string} text
   */
  #drawLabel(pen, { row, col, stamp }, text) {
    const { left, top, scale } = this.#view;
    const { radius } = this.#shapes[stamp];
    const [x, middle] = [left + (col + 0.5) * scale, top + (row + 0.5) * scale];
    // The label of a small site stands clear of it: above, or below where the canvas ends.
    const clearance = radius * scale > 10 ? 0 : (radius + 0.5) * scale + 12;
    const y = middle - clearance > 9 ? middle - clearance : middle + clearance;
    pen.font = "600 11px system-ui, sans-serif";
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    const width = Math.max(17, pen.measureText(text).width + 8);
    pen.fillStyle = "#ffffff";
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 8.5, width, 17, 9);
    pen.fill();
    pen.fillStyle = "#10141f";
    pen.fillText(text, x, y + 0.5);
  }
}

/**
 * Traces each side of a cell that has no cell of the stamp beyond it.
 * @param {Offset[]} offsets
 */
function outlineOf(offsets) {
  const covered = new Set(offsets.map(([row, col]) => `${row},${col}`));
  const outline = new Path2D();
  for (const [row, col] of offsets) {
    for (const [down, right] of Object.values(ARROWS)) {
      if (covered.has(`${row + down},${col + right}`)) continue;
      outline.moveTo(col + Math.max(right, 0), row + Math.max(down, 0));
      outline.lineTo(col + 1 + Math.min(right, 0), row + 1 + Math.min(down, 0));
    }
  }
  return outline;
}
