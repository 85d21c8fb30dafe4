// Drawing a board and what is marked on it.

import { ACCENT, ALERT, FAINT, FILLS, NAME_INK, PALETTE, inkOn } from "./palette.js";

/** @import { Graph, Layout } from "./layout.js" */

/**
 * @typedef {object} Mark
 * @property {"ring" | "diamond" | "square" | "cross"} shape a press, a certificate's cell, a wire, an anchor
 * @property {string} [text]
 * @property {boolean} [isNext] whether a ring marks the next press
 */

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {number} colors
 * @property {(number | null)[]} cells row by row, with null for a hole
 * @property {number[] | null} [indents]
 * @property {Graph | null} [graph]
 * @property {Map<number, Mark>} [marks]
 * @property {Set<number>} [framed] cells that are wrong, or may be
 * @property {(number | null)[] | null} [locked]
 * @property {(cell: number) => boolean} [isFree] whether any colour will do there
 * @property {(cell: number) => string} [label] in place of the colour's number
 * @property {boolean} [hasArrows] whether a colour is drawn as an arrow, which points up for 0 and turns clockwise
 * @property {(cell: number) => string} [note] a few characters for the cell's lower right corner
 */

/** @typedef {{layout: Layout, scale: number, left: number, top: number, width: number, height: number}} Frame */

/** Below this many pixels a cell is a plain square, and the board is drawn as one image. */
const DETAIL = 9;
const LEGIBLE = 16;

/**
 * Clears a canvas and returns a pen that counts in CSS pixels, and is sharp on any screen.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function blankPen(canvas, width, height) {
  // Setting the size is what clears it.
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser can't draw on a canvas");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Frame} frame
 */
export function drawBoard(pen, scene, frame) {
  const { layout, scale, top, width, height } = frame;
  if (scale < DETAIL && layout.shape === "square") return drawPixels(pen, scene, frame);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (scene.graph) drawEdges(pen, scene.graph, frame);
  const [first, end] = layout.between(-top / scale, (height - top) / scale);
  for (let cell = first; cell < end; cell++) {
    const { x, y } = pixelOf(frame, cell);
    if (x > -scale && x < width + scale) drawCell(pen, scene, cell, { shape: layout.shape, x, y, side: scale });
  }
}

/** @typedef {{shape: Layout["shape"], x: number, y: number, side: number}} Tile */

/**
 * @param {Frame} frame
 * @param {number} cell
 */
function pixelOf({ layout, scale, left, top }, cell) {
  const { x, y } = layout.centerOf(cell);
  return { x: left + x * scale, y: top + y * scale };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Graph} graph
 * @param {Frame} frame
 */
function drawEdges(pen, { edges }, frame) {
  pen.beginPath();
  for (const ends of edges) {
    const [from, to] = ends.map((node) => pixelOf(frame, node));
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.strokeStyle = FAINT;
  pen.lineWidth = Math.max(1, frame.scale / 16);
  pen.stroke();
}

/**
 * Frames a cell: the keyboard's cursor, a hint, or what a press would change.
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {number} cell
 * @param {"cursor" | "hint" | "reach"} kind
 */
export function drawFrame(pen, frame, cell, kind) {
  const side = kind === "reach" ? frame.scale : Math.max(frame.scale, LEGIBLE);
  const weight = Math.min(Math.max(side / 18, 1.5), 5);
  trace(pen, { shape: frame.layout.shape, ...pixelOf(frame, cell), side }, 0.9);
  if (kind === "reach") {
    pen.fillStyle = "rgb(255 255 255 / 22%)";
    return pen.fill();
  }
  pen.strokeStyle = "#ffffff";
  pen.lineWidth = weight + 3;
  pen.stroke();
  pen.strokeStyle = kind === "hint" ? ALERT : ACCENT;
  pen.lineWidth = weight;
  pen.setLineDash(kind === "hint" ? [2 * weight, weight] : []);
  pen.stroke();
  pen.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {Frame} frame
 */
function drawPixels(pen, { rows, cols, cells, marks, framed, locked }, { scale, left, top }) {
  // With room for it, a cell is 3x3 pixels, and the middle one shows its mark.
  const side = scale * devicePixelRatio >= 2 ? 3 : 1;
  const width = cols * side;
  const image = new ImageData(width, rows * side);
  const pixels = new Uint32Array(image.data.buffer);
  const packed = new Uint32Array(new Uint8Array(PALETTE.flatMap((rgb) => [...rgb, 255])).buffer);
  const [white, black, alert] = new Uint32Array(
    new Uint8Array([255, 255, 255, 255, 0, 0, 0, 255, 214, 36, 110, 255]).buffer,
  );
  const cornerOf = (/** @type {number} */ cell) => (Math.floor(cell / cols) * width + (cell % cols)) * side;
  for (let cell = 0; cell < cells.length; cell++) {
    const [color, corner] = [cells[cell], cornerOf(cell)];
    if (color === null) continue;
    for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) pixels[corner + y * width + x] = packed[color];
    if (locked?.[cell]) pixels[corner] = color ? black : white;
  }
  marks?.forEach(({ shape }, cell) => {
    pixels[cornerOf(cell) + (side >> 1) * (width + 1)] = shape === "diamond" ? alert : cells[cell] ? black : white;
  });
  framed?.forEach((cell) => pixels.fill(alert, cornerOf(cell), cornerOf(cell) + side));
  const sheet = new OffscreenCanvas(image.width, image.height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = scale * devicePixelRatio < 2 * side;
  pen.drawImage(sheet, left, top, cols * scale, rows * scale);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {number} cell
 * @param {Tile} tile
 */
function drawCell(pen, scene, cell, tile) {
  const { shape, x, y, side } = tile;
  const color = scene.cells[cell];
  if (color === null) {
    pen.fillStyle = FAINT;
    if (shape !== "hex") pen.fillRect(x - 1, y - 1, 2, 2);
    return;
  }
  trace(pen, tile, 0.92);
  if (scene.isFree?.(cell)) {
    pen.fillStyle = FAINT;
    pen.fill();
    pen.fillStyle = inkOn(0);
    return write(pen, "?", x, y, side * 0.45, side);
  }
  pen.fillStyle = FILLS[color];
  pen.fill();
  pen.fillStyle = NAME_INK;
  if (scene.graph) write(pen, scene.graph.nodes[cell], x, y + side * 0.62, Math.min(side * 0.3, 15), side * 1.15);
  pen.fillStyle = pen.strokeStyle = inkOn(color);
  const mark = scene.marks?.get(cell);
  const corner = side * (shape === "square" ? 0.31 : 0.25);
  const label = scene.label?.(cell) ?? (scene.colors > 2 ? String(color) : "");
  if (scene.hasArrows) drawArrow(pen, tile, color / scene.colors, mark !== undefined);
  else if (mark) write(pen, label, x - corner, y - corner * 0.95, side * 0.2, side * 0.28);
  else write(pen, label, x, y, side * 0.4, side * 0.8);
  if (scene.note) write(pen, scene.note(cell), x + corner * 0.7, y + corner * 1.1, side * 0.17, side * 0.42);
  if (scene.locked?.[cell]) drawLock(pen, x + corner * 0.92, y - corner * 0.8, side * 0.1);
  if (mark) drawMark(pen, mark, x, y, side);
  if (!scene.framed?.has(cell)) return;
  trace(pen, tile, 0.86);
  pen.strokeStyle = ALERT;
  pen.lineWidth = Math.max(1.5, side * 0.07);
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark} mark
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function drawMark(pen, { shape, text = "", isNext }, x, y, side) {
  const reach = side * { ring: text ? 0.25 : 0.2, diamond: text ? 0.3 : 0.21, square: 0.22, cross: 0.13 }[shape];
  pen.lineWidth = Math.max(1.2, side * (shape === "ring" && !text ? 0.075 : 0.045));
  pen.beginPath();
  if (shape === "ring") pen.arc(x, y, reach, 0, 2 * Math.PI);
  if (isNext) {
    pen.fillStyle = ACCENT;
    pen.fill();
    pen.fillStyle = "#ffffff";
  }
  if (shape === "square") pen.rect(x - reach, y - reach, 2 * reach, 2 * reach);
  if (shape === "cross") {
    pen.rect(x - reach, y, 2 * reach, 0);
    pen.rect(x, y - reach, 0, 2 * reach);
  }
  if (shape === "diamond") {
    for (const [right, down] of [
      [0, -1],
      [1, 0],
      [0, 1],
      [-1, 0],
    ])
      pen.lineTo(x + right * reach, y + down * reach);
    pen.closePath();
    pen.fillStyle = ALERT;
    pen.fill();
    pen.fillStyle = pen.strokeStyle = "#ffffff";
  }
  pen.stroke();
  write(pen, text, x, y, side * 0.26, side * 0.38);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {number} turns clockwise from up
 * @param {boolean} isMarked leaves the middle free for a mark, so that only the arrow's head shows
 */
function drawArrow(pen, { x, y, side }, turns, isMarked) {
  const [tip, head] = isMarked ? [0.44, 0.14] : [0.33, 0.24];
  pen.save();
  pen.translate(x, y);
  pen.rotate(2 * Math.PI * turns);
  pen.scale(side, side);
  pen.beginPath();
  pen.lineTo(0, -tip);
  for (const right of [head, -head]) pen.lineTo(right, head - tip);
  pen.fill();
  if (!isMarked) pen.fillRect(-0.06, -0.12, 0.12, 0.42);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} half half the padlock's width
 */
function drawLock(pen, x, y, half) {
  pen.fillRect(x - half, y - half * 0.2, 2 * half, 1.5 * half);
  pen.lineWidth = half * 0.36;
  pen.beginPath();
  pen.ellipse(x, y - half * 0.2, half * 0.58, half * 0.95, 0, Math.PI, 0);
  pen.stroke();
}

/**
 * Starts the path of a cell's outline.
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {number} share of the tile's width
 */
function trace(pen, { shape, x, y, side }, share) {
  const width = side * share;
  pen.beginPath();
  if (shape === "square") pen.roundRect(x - width / 2, y - width / 2, width, width, side < LEGIBLE ? 0 : width * 0.14);
  if (shape === "node") pen.arc(x, y, width / 2, 0, 2 * Math.PI);
  if (shape !== "hex") return;
  const radius = width / Math.sqrt(3);
  for (let corner = 0; corner < 6; corner++) {
    pen.lineTo(x + radius * Math.sin((corner * Math.PI) / 3), y + radius * Math.cos((corner * Math.PI) / 3));
  }
  pen.closePath();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} height
 * @param {number} room the width that the text is squeezed into
 */
function write(pen, text, x, y, height, room) {
  if (!text || height < 5.5) return;
  pen.font = `600 ${height}px system-ui, sans-serif`;
  pen.fillText(text, x, y + height * 0.06, room);
}
