// The puzzle in the address. Links outlive versions of the page, so version 1 must be read for good:
// a change of form takes a new number. docs/workbench.md lists the fields.

import { DEFAULTS, MAX_COLORS, checkSize, hasPanel } from "./puzzle.js";

/** @import { Cells, Puzzle, Switch } from "./puzzle.js" */
/** @import { Position } from "./session.js" */

const VERSION = "1";
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const WORDS = { turn: /^(none|rotate|all)$/, edge: /^(clip|inside|wrap)$/, goal: /^(off|on|uniform|all:\d+)$/ };

/** @param {Position} position */
export function writeLink({ puzzle, cells, presses }) {
  const link = new URLSearchParams({ v: VERSION, size: `${puzzle.rows}x${puzzle.cols}`, board: pack(puzzle.cells) });
  for (const key of /** @type {const} */ (["colors", "turn", "edge", "goal"])) {
    if (puzzle[key] !== DEFAULTS[key]) link.set(key, String(puzzle[key]));
  }
  for (const stamp of puzzle.switches ? [] : puzzle.stamps) link.append("stamp", stamp);
  for (const { name = "", cells: wired } of puzzle.switches ?? []) link.append("switch", `${wired.join(".")}*${name}`);
  if (puzzle.onCells) link.set("oncells", "1");
  for (const key of /** @type {const} */ (["target", "locked", "costs"])) {
    if (puzzle[key]) link.set(key, pack(puzzle[key]));
  }
  if (presses > 0) {
    link.set("presses", String(presses));
    link.set("now", pack(cells));
  }
  return link;
}

/**
 * Anyone can write a link, so this checks all that the page relies on.
 * @param {URLSearchParams} link
 * @returns {Position}
 */
export function readLink(link) {
  if (link.get("v") !== VERSION)
    throw new Error(`this link is not of version ${VERSION}; a newer gridstamp may open it`);
  const [rows, cols] = field(link, "size", /^\d+x\d+$/)
    .split("x")
    .map(Number);
  checkSize(rows, cols);
  const colors = Number(field(link, "colors", /^\d+$/, "2"));
  if (colors < 2 || colors > MAX_COLORS) throw damaged("colors");
  const grid = (/** @type {string} */ key, limit = colors, length = rows * cols) =>
    link.has(key) ? unpack(link, key, length, limit) : null;
  const cells = unpack(link, "board", rows * cols, colors);
  const switches = link.has("switch") ? link.getAll("switch").map((text) => readSwitch(text, cells.length)) : null;
  /** @type {Puzzle} */
  const puzzle = {
    rows,
    cols,
    cells,
    colors,
    stamps: link.has("stamp") ? link.getAll("stamp") : DEFAULTS.stamps,
    turn: field(link, "turn", WORDS.turn, DEFAULTS.turn),
    edge: field(link, "edge", WORDS.edge, DEFAULTS.edge),
    goal: field(link, "goal", WORDS.goal, DEFAULTS.goal),
    target: grid("target"),
    locked: grid("locked", 2),
    costs: grid("costs", Infinity, (switches ?? cells).length)?.map(Number) ?? null,
    switches,
    onCells: link.has("oncells") && switches?.length === cells.length,
  };
  if (Number(puzzle.goal.split(":")[1]) >= colors) throw damaged("goal");
  if (puzzle.locked && hasPanel(puzzle)) throw damaged("locked");
  return { puzzle, cells: grid("now") ?? cells, presses: Number(field(link, "presses", /^\d{1,9}$/, "0")) };
}

/** @param {string} key */
function damaged(key) {
  return new Error(`the link's "${key}" is damaged, perhaps cut short`);
}

/**
 * @param {URLSearchParams} link
 * @param {string} key
 * @param {RegExp} form
 */
function field(link, key, form, absent = "") {
  const text = link.get(key) ?? absent;
  if (!form.test(text)) throw damaged(key);
  return text;
}

/**
 * @param {string} text
 * @param {number} cellCount
 * @returns {Switch}
 */
function readSwitch(text, cellCount) {
  const [, list, name] = /^([\d.]*)\*(.*)$/s.exec(text) ?? [];
  const cells = list?.match(/\d+/g)?.map(Number) ?? [];
  if (name === undefined || cells.some((cell) => cell >= cellCount)) throw damaged("switch");
  return name ? { name, cells } : { cells };
}

/**
 * Writes "WIDTH.DATA": each cell plus 1, or 0 for null, in WIDTH bits, high bit first, in base64url.
 * @param {Cells} cells
 */
function pack(cells) {
  const codes = cells.map((cell) => (cell ?? -1) + 1);
  const width = codes.reduce((most, code) => Math.max(most, code), 0).toString(2).length;
  const bits = codes.map((code) => code.toString(2).padStart(width, "0")).join("");
  return `${width}.${bits.replace(/.{1,6}/g, (six) => BASE64[parseInt(six.padEnd(6, "0"), 2)])}`;
}

/**
 * @param {URLSearchParams} link
 * @param {string} key
 * @param {number} length
 * @param {number} limit above every cell
 * @returns {Cells}
 */
function unpack(link, key, length, limit) {
  const [digits, data] = field(link, key, /^[1-9]\d?\.[\w-]+$/).split(".");
  const width = Number(digits);
  if (data.length !== Math.ceil((length * width) / 6)) throw damaged(key);
  const bits = data.replace(/./g, (digit) => BASE64.indexOf(digit).toString(2).padStart(6, "0"));
  const codes = Array.from({ length }, (_, index) => parseInt(bits.slice(index * width, (index + 1) * width), 2));
  if (codes.some((code) => code > limit)) throw damaged(key);
  return codes.map((code) => (code ? code - 1 : null));
}
