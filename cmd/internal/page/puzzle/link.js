// The Puzzle view's documents in a link.

import { damaged, field, readSettings, writeSettings } from "../lib/link.js";
import { SEARCH_DEFAULTS } from "./position.js";
import { DEFAULTS, MAX_COLORS, checkSize, hasPanel } from "./puzzle.js";

/** @import { Graph } from "../board/layout.js" */
/** @import { Codec } from "../lib/link.js" */
/** @import { Position, Search } from "./position.js" */
/** @import { Cells, Puzzle, Switch } from "./puzzle.js" */

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const NUMBERS = /^(\d{1,9}(\.|$))*$/;

const SETTINGS = {
  colors: 2,
  turn: "none",
  edge: "clip",
  goal: "off",
  onCells: false,
  bothWays: false,
  counters: false,
};
const FORMS = {
  turn: /^(none|rotate|all)$/,
  edge: /^(clip|inside|wrap|cylinder)$/,
  goal: /^(off|on|uniform|all:\d+)$/,
};

/** @type {Codec<Search>} */
export const SEARCH_CODEC = {
  write: (search, link) => writeSettings(link, search, SEARCH_DEFAULTS),
  read: (link) =>
    link.has("size") && !link.has("view") ? readSettings(link, SEARCH_DEFAULTS, { effort: /^(any|2s|1m|)$/ }) : null,
};

/** @type {Codec<Position>} */
export const POSITION_CODEC = { write: writePosition, read: (link) => (link.has("size") ? readPosition(link) : null) };

/**
 * @param {Position} position
 * @param {URLSearchParams} link
 */
function writePosition({ puzzle, cells, presses, placed }, link) {
  const { colors, turn, edge, goal, onCells, bothWays, counters, graph, indents, switches, pieces } = puzzle;
  link.set("size", `${puzzle.rows}x${puzzle.cols}`);
  link.set("board", pack(puzzle.cells));
  writeSettings(link, { colors, turn, edge, goal, onCells, bothWays, counters }, SETTINGS);
  if (indents) link.set("indents", indents.join("."));
  if (graph) link.set("edges", graph.edges.flat().join("."));
  for (const node of graph?.nodes ?? []) link.append("node", node);
  for (const stamp of switches || pieces ? [] : puzzle.stamps) link.append("stamp", stamp);
  for (const piece of pieces ?? []) link.append("piece", piece);
  for (const { name = "", cells: wired } of switches ?? []) link.append("switch", `${wired.join(".")}*${name}`);
  for (const key of /** @type {const} */ (["target", "locked", "costs"])) {
    if (puzzle[key]) link.set(key, pack(puzzle[key]));
  }
  if (presses === 0) return;
  link.set("presses", String(presses));
  link.set("now", pack(cells));
  if (pieces) link.set("placed", placed.join("."));
}

/**
 * @param {URLSearchParams} link
 * @returns {Position}
 */
function readPosition(link) {
  const [rows, cols] = field(link, "size", /^\d+x\d+$/)
    .split("x")
    .map(Number);
  checkSize(rows, cols, link.has("node"));
  const settings = readSettings(link, SETTINGS, FORMS);
  if (settings.colors < 2 || settings.colors > MAX_COLORS) throw damaged("colors");
  const cellLimit = settings.counters ? Infinity : settings.colors;
  const grid = (/** @type {string} */ key, limit = cellLimit, length = rows * cols) =>
    link.has(key) ? unpack(link, key, length, limit) : null;
  const cells = unpack(link, "board", rows * cols, cellLimit);
  const switches = link.has("switch") ? link.getAll("switch").map((text) => readSwitch(text, cells.length)) : null;
  /** @type {Puzzle} */
  const puzzle = {
    ...{ rows, cols, cells, ...settings, switches },
    indents: link.has("indents") ? numbersOf(link, "indents") : null,
    graph: link.has("node") ? readGraph(link, cells.length) : null,
    stamps: link.has("stamp") ? link.getAll("stamp") : DEFAULTS.stamps,
    pieces: link.has("piece") ? link.getAll("piece") : null,
    target: grid("target"),
    locked: grid("locked", 2),
    costs: grid("costs", Infinity, (switches ?? cells).length)?.map(Number) ?? null,
    onCells: settings.onCells && switches?.length === cells.length,
  };
  checkPuzzle(puzzle);
  const presses = Number(field(link, "presses", /^\d{1,15}$/, "0"));
  return {
    puzzle,
    cells: grid("now") ?? cells,
    presses,
    placed: numbersOf(link, "placed"),
    entered: true,
    earlier: {},
  };
}

/**
 * Checks what the page relies on beyond each field's own form.
 * @param {Puzzle} puzzle
 */
function checkPuzzle(puzzle) {
  const { goal, colors, locked, indents, rows, counters, target } = puzzle;
  const interlock = indents?.every((indent, row) => row === 0 || (indent + indents[row - 1]) % 2 === 1);
  if (Number(goal.split(":")[1]) >= colors) throw damaged("goal");
  if (locked && hasPanel(puzzle)) throw damaged("locked");
  if (indents && (indents.length !== rows || !interlock)) throw damaged("indents");
  if (counters && !(target && hasPanel(puzzle))) throw damaged("counters");
}

/**
 * @param {URLSearchParams} link
 * @param {string} key
 */
const numbersOf = (link, key) => field(link, key, NUMBERS).match(/\d+/g)?.map(Number) ?? [];

/**
 * @param {URLSearchParams} link
 * @param {number} cellCount
 * @returns {Graph}
 */
function readGraph(link, cellCount) {
  const [nodes, ends] = [link.getAll("node"), numbersOf(link, "edges")];
  if (nodes.length !== cellCount) throw damaged("node");
  if (ends.length % 2 === 1 || ends.some((node) => node >= cellCount)) throw damaged("edges");
  return { nodes, edges: Array.from({ length: ends.length / 2 }, (_, edge) => [ends[2 * edge], ends[2 * edge + 1]]) };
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
