// The heat map, with the sites outlined on it. Zoomed into a large raster, it asks for the part in sight.

import { ARROWS } from "../board/board.js";
import { layoutOf } from "../board/layout.js";
import { Viewport } from "../board/viewport.js";
import { addZoom } from "../board/zoom.js";
import { canvas, element, make, setText } from "../lib/dom.js";
import { number, position } from "../lib/words.js";
import { coordinatesOf, costAt, factsOf, stretchOf } from "./heat.js";
import { drawLabels, drawScaleBar, pathOf, radiusOf, stroke, writeCosts } from "./overlays.js";

/** @import { Layout } from "../board/layout.js" */
/** @import { Overview } from "./heat.js" */
/** @import { Frame } from "./overlays.js" */
/** @import { Site } from "./results.js" */

/** @typedef {[row: number, col: number, rows: number, cols: number]} Window */
/** @typedef {{heat: Overview, image: HTMLImageElement, row: number, col: number}} Sheet a picture of the cells from a corner on */

const INKS = { within: "#7fe3ff", excluded: "#ff6f9c", site: "#ffffff" };
const KEY_STEP = 60;
/** Cells of this many pixels have room for their costs. */
const WRITTEN_SCALE = 40;
/** The part in sight is asked for once the view has rested for this many milliseconds. */
const DETAIL_DELAY = 250;

export class HeatMap {
  #view;
  #readWindow;
  /** @type {(Sheet & {within: Path2D, excluded: Path2D}) | null} */
  #whole = null;
  /** @type {{window: string, abort: AbortController, sheet?: Sheet} | null} */
  #detail = null;
  /** @type {Site[]} */
  #sites = [];
  #outlines = new Path2D();

  /** @param {(window: Window, signal: AbortSignal) => Promise<Overview>} readWindow */
  constructor(readWindow) {
    const map = canvas("map");
    this.#readWindow = readWindow;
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
    this.#whole = heat && { ...this.#sheetOf(heat, 0, 0), within: pathOf(heat.within ?? []), excluded: pathOf(heat.excluded ?? []) };
    this.#askFor(null);
    element("legend").hidden = !heat;
    setText(element("raster-facts"), heat ? factsOf(heat) : "");
    this.#readOut(null);
    this.#view.redraw();
    if (!heat) return;
    const layout = stretchedLayout(heat);
    canvas("map").style.aspectRatio = String(Math.min(Math.max(layout.width / layout.height, 1), 2));
    element("ramp").style.background = `linear-gradient(to right, ${heat.ramp.join(", ")})`;
    this.#view.setLayout(layout);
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
    const { rows = 1, cols = 1 } = this.#whole?.heat ?? {};
    const within = (/** @type {number} */ index, /** @type {number} */ size) => Math.min(Math.max(index, 0), size - 1);
    this.#view.closeIn(within(site.row, rows) * cols + within(site.col, cols), 6 * radiusOf(site) + 9);
    canvas("map").scrollIntoView({ block: "nearest" });
  }

  /** @type {(heat: Overview, row: number, col: number) => Sheet} */
  #sheetOf(heat, row, col) {
    return { heat, row, col, image: make("img", { src: `data:image/png;base64,${heat.png}`, onload: () => this.#view.redraw() }) };
  }

  /** @param {Window | null} window */
  async #askFor(window) {
    if (String(window) === String(this.#detail?.window ?? null)) return;
    this.#detail?.abort.abort();
    this.#detail = window && { window: String(window), abort: new AbortController() };
    const detail = this.#detail;
    if (!window || !detail) return;
    await new Promise((resolve) => setTimeout(resolve, DETAIL_DELAY));
    if (detail.abort.signal.aborted) return;
    // Without the detail the map stays coarse, and is still right.
    const heat = await this.#readWindow(window, detail.abort.signal).catch(() => null);
    if (heat) detail.sheet = this.#sheetOf(heat, window[0], window[1]);
  }

  /** @param {number | null} cell */
  #readOut(cell) {
    const sheet = this.#detail?.sheet ?? this.#whole;
    if (!this.#whole || !sheet || cell === null) return setText(element("read-out"), "");
    const { heat } = this.#whole;
    const [row, col] = [Math.floor(cell / heat.cols), cell % heat.cols];
    const value = costAt(sheet.heat, row - sheet.row, col - sheet.col);
    const cost = Number.isNaN(value) ? "no data" : (sheet.heat.step > 1 ? "about " : "") + number(value, 7);
    const parts = [`${position(cell, heat.cols)}: ${cost}`, coordinatesOf(heat, row, col)];
    return setText(element("read-out"), parts.filter(Boolean).join(" · "));
  }

  /** @param {CanvasRenderingContext2D} pen */
  #draw(pen) {
    const whole = this.#whole;
    if (!whole) return;
    const { left, top, scale, width, height } = this.#view;
    const frame = { left, top, width, height, across: scale, down: scale * stretchOf(whole.heat) };
    this.#askFor(whole.heat.step > 1 && scale * whole.heat.step > 2 ? windowOf(frame, whole.heat) : null);
    const sheet = this.#detail?.sheet?.image.complete ? this.#detail.sheet : whole;
    drawSheet(pen, frame, sheet);
    setText(element("low"), (sheet.heat.below ? "≤ " : "") + number(sheet.heat.low, 5));
    setText(element("high"), (sheet.heat.above ? "≥ " : "") + number(sheet.heat.high, 5));
    stroke(pen, frame, whole.within, INKS.within);
    stroke(pen, frame, whole.excluded, INKS.excluded);
    const areSmall = this.#sites.length > 50 && radiusOf(this.#sites[0]) * scale < 12;
    stroke(pen, frame, this.#outlines, INKS.site, areSmall ? 1.2 : 2);
    drawLabels(pen, frame, this.#sites);
    if (whole.heat.ground) drawScaleBar(pen, frame, whole.heat.ground[1]);
  }
}

/**
 * @param {Overview} heat
 * @returns {Layout} in which a cell is 1 wide, and as high as it is on the ground
 */
function stretchedLayout(heat) {
  const [plain, stretch] = [layoutOf({ rows: heat.rows, cols: heat.cols }), stretchOf(heat)];
  return {
    ...plain,
    height: plain.height * stretch,
    centerOf: (cell) => ({ x: plain.centerOf(cell).x, y: plain.centerOf(cell).y * stretch }),
    cellAt: ({ x, y }) => plain.cellAt({ x, y: y / stretch }),
  };
}

/**
 * @param {Frame} frame
 * @param {Overview} heat
 * @returns {Window} the cells in sight
 */
function windowOf({ left, top, across, down, width, height }, { rows, cols }) {
  const [row, col] = [Math.max(0, Math.floor(-top / down)), Math.max(0, Math.floor(-left / across))];
  return [row, col, Math.min(rows, Math.ceil((height - top) / down)) - row, Math.min(cols, Math.ceil((width - left) / across)) - col];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Sheet} sheet
 */
function drawSheet(pen, frame, { heat, image, row, col }) {
  const { across, down } = frame;
  const [left, top] = [frame.left + col * across, frame.top + row * down];
  pen.imageSmoothingEnabled = across * heat.step < 1;
  pen.drawImage(image, 0, 0, heat.cols / heat.step, heat.rows / heat.step, left, top, heat.cols * across, heat.rows * down);
  if (heat.step === 1 && Math.min(across, down) >= WRITTEN_SCALE) writeCosts(pen, { ...frame, left, top }, heat);
}
