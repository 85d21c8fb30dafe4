// Drawing a board and what is marked on it.

import { ACCENT, ALERT, FAINT, FILLS, PALETTE, inkOn } from "./palette.js";

/** @typedef {{shape: "ring" | "diamond" | "square" | "cross", text?: string}} Mark a press, a certificate's cell, a wire, an anchor */

/**
 * @typedef {object} Scene
 * @property {number} rows
 * @property {number} cols
 * @property {number} colors
 * @property {(number | null)[]} cells row by row, with null for a hole
 * @property {Map<number, Mark>} [marks]
 * @property {(number | null)[] | null} [locked]
 * @property {(cell: number) => string} [note] a few characters for the cell's lower right corner
 * @property {string} [holeSign]
 */

/** @typedef {{scale: number, left: number, top: number, width: number, height: number}} Frame */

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
  const { scale, left, top } = frame;
  if (scale < DETAIL) return drawPixels(pen, scene, frame);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const lastRow = Math.min(scene.rows, Math.ceil((frame.height - top) / scale));
  const lastCol = Math.min(scene.cols, Math.ceil((frame.width - left) / scale));
  for (let row = Math.max(0, Math.floor(-top / scale)); row < lastRow; row++) {
    for (let col = Math.max(0, Math.floor(-left / scale)); col < lastCol; col++) {
      drawCell(pen, scene, row * scene.cols + col, left + (col + 0.5) * scale, top + (row + 0.5) * scale, scale);
    }
  }
}

/**
 * Frames a cell: the keyboard's cursor, a hint, or what a press would change.
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number}} center
 * @param {number} side
 * @param {"cursor" | "hint" | "reach"} kind
 */
export function drawFrame(pen, { x, y }, side, kind) {
  const frameSide = kind === "reach" ? side : Math.max(side, LEGIBLE);
  const weight = Math.min(Math.max(frameSide / 18, 1.5), 5);
  tile(pen, x, y, frameSide * 0.9);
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
function drawPixels(pen, { rows, cols, cells, marks, locked }, { scale, left, top }) {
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
  const sheet = new OffscreenCanvas(image.width, image.height);
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = scale * devicePixelRatio < 2 * side;
  pen.drawImage(sheet, left, top, cols * scale, rows * scale);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {number} cell
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function drawCell(pen, scene, cell, x, y, side) {
  const color = scene.cells[cell];
  if (color === null) {
    pen.fillStyle = FAINT;
    return scene.holeSign ? write(pen, scene.holeSign, x, y, side * 0.45, side) : pen.fillRect(x - 1, y - 1, 2, 2);
  }
  pen.fillStyle = FILLS[color];
  if (side < LEGIBLE) {
    pen.fillRect(x - side / 2, y - side / 2, side - 1, side - 1);
  } else {
    tile(pen, x, y, side * 0.92);
    pen.fill();
  }
  pen.fillStyle = pen.strokeStyle = inkOn(color);
  const mark = scene.marks?.get(cell);
  const corner = side * 0.31;
  if (scene.colors > 2) {
    if (mark) write(pen, String(color), x - corner, y - corner * 0.95, side * 0.2, side * 0.28);
    else write(pen, String(color), x, y, side * 0.4, side * 0.8);
  }
  if (scene.note) write(pen, scene.note(cell), x + corner * 0.7, y + corner * 1.1, side * 0.17, side * 0.42);
  if (scene.locked?.[cell]) drawLock(pen, x + corner * 0.92, y - corner * 0.8, side * 0.1);
  if (mark) drawMark(pen, mark, x, y, side);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Mark} mark
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function drawMark(pen, { shape, text = "" }, x, y, side) {
  const reach = side * { ring: text ? 0.25 : 0.2, diamond: text ? 0.3 : 0.21, square: 0.22, cross: 0.13 }[shape];
  pen.lineWidth = Math.max(1.2, side * (shape === "ring" && !text ? 0.075 : 0.045));
  pen.beginPath();
  if (shape === "ring") pen.arc(x, y, reach, 0, 2 * Math.PI);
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
 * Starts the path of a rounded square.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} side
 */
function tile(pen, x, y, side) {
  pen.beginPath();
  pen.roundRect(x - side / 2, y - side / 2, side, side, side * 0.14);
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
