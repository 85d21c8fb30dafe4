// The Puzzle view under the random walk. It writes its own level lines, so that it shares no fault with the page's jobs.

import assert from "node:assert/strict";
import { POSITION_CODEC } from "../../page/puzzle/link.js";
import { command } from "./walk.js";

const BOARDS = [
  ...["110/100/000", "bwwb/bbwb/bwwb/bwww", "XOX/OXO", "012\n210", "1_1\n010", " 1 0\n0 1 1\n 1 0", "1", "no board"],
  ...["living room, hall\nhall, attic", "2x2:c631,a", '{"rules":{"colors":3,"edge":"wrap"},"board":[[1,2],[0,1]]}'],
  '{"counters":true,"start":[0,0],"goal":[2,3],"buttons":[{"cells":[0,1]},{"cells":[1]}]}',
];

const TEXTS = {
  "stamp-text": ["plus", "##\n#/#", "T", "21/.1", "row\ncol", "nonsense", "#"],
  "counter-goals": ["3 5 7", "6 9 5 4", "2", "1 ? 2 2 3", "x"],
  "counter-starts": ["0 0 0", "1 0 0 1", "0", "0 0 0 0 0"],
  "switch-name": ["left lever", "<b>", ""],
  "paste-text": BOARDS,
  "paste-symbols": ["", "10", "OX"],
  colors: ["2", "2", "3", "4", "6", "1"],
  side: ["1", "2", "3", "0"],
};

const BY_TOOL = { paint: "board", holes: "board", locks: "locked", costs: "costs", goal: "target", wires: "switch", edges: "edges" };
const BY_CONTROL = {
  ...Object.fromEntries(["stamp-text", "stamp-name", "stamp-editor", "add-stamp", "remove-stamp"].map((id) => [id, ["piece"]])),
  ...Object.fromEntries(["clear", "fill"].map((id) => [id, ["board", "target"]])),
  ...Object.fromEntries(["paste", "drop", "paste-form", "paste-offers"].map((id) => [id, ["board", "edges"]])),
  ...Object.fromEntries(["by-stamps", "by-switches", "by-pieces"].map((id) => [id, ["locked", "costs", "switch", "piece"]])),
  "counter-goals": ["target"],
  "counter-starts": ["board"],
  "switch-cost": ["costs"],
  "repair-list": ["board"],
};

const unlike = (cells, plain) => cells?.filter((cell) => cell !== plain).length ?? 0;
const AMOUNTS = {
  board: ({ cells }) => cells.reduce((sum, cell) => sum + (cell ?? 1), 0),
  target: ({ target }) => (target ? 1 + unlike(target, 0) : 0),
  locked: ({ locked }) => unlike(locked, 0),
  costs: ({ costs }) => unlike(costs, 1),
  switch: ({ switches }) => switches?.flatMap(({ cells }) => cells).length ?? 0,
  piece: ({ pieces }) => pieces?.length ?? 0,
  edges: ({ graph }) => graph?.edges.length ?? 0,
};

export function levelOf(puzzle) {
  const { cols, switches, pieces, indents, graph } = puzzle;
  const rowsOf = (cells) => cells && Array.from({ length: cells.length / cols }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  const stamped = !switches && !pieces;
  const rules = {
    ...{ colors: puzzle.colors, both_ways: puzzle.bothWays, graph, indents, grid: indents && "hex", pieces },
    ...{ stamps: stamped && puzzle.stamps, turn: !switches && puzzle.turn, edge: stamped && puzzle.edge },
    ...{ buttons: switches, on_cells: puzzle.onCells, costs: puzzle.costs, locked: rowsOf(puzzle.locked) },
    ...{ goal: !puzzle.target && puzzle.goal, target: rowsOf(puzzle.target) },
  };
  return { rules: Object.fromEntries(Object.entries(rules).filter(([, value]) => value)), board: rowsOf(puzzle.cells) };
}

function solve(puzzle, ...flags) {
  const { counters, cells, target, switches, costs } = puzzle;
  const buttons = switches?.map((wired, index) => ({ ...wired, cost: costs?.[index] }));
  const input = counters ? { counters, start: cells, goal: target, buttons } : levelOf(puzzle);
  const words = ["solve", "--time-limit=300ms", ...(counters ? ["--puzzle=-"] : []), ...flags];
  return command(words, JSON.stringify(input))?.[0];
}

function checkFields({ rows, cols, colors, edge, turn, bothWays, goal, target, stamps, pieces, counters }, fields) {
  const want = { rows, cols, colors, edge, turn, "both-ways": bothWays, "stamp-text": (pieces ?? stamps).join("\n") };
  if (!counters) want.goal = target ? "target" : goal;
  for (const [id, value] of Object.entries(want)) assert.equal(String(fields[id]), String(value), `the field ${id}`);
}

/** The engine must get from the start to the board in play in no more presses than the page has counted. */
function checkPresses({ puzzle, cells, presses }) {
  if (presses === 0 || puzzle.pieces) return;
  const way = solve({ ...puzzle, costs: null, target: cells });
  assert(way && way.status !== "impossible" && !(way.bound > presses), `${presses} presses don't lead here`);
}

function check({ link, fields, own: { kind, headline, isStopped } }) {
  const position = POSITION_CODEC.read(new URLSearchParams(link));
  const { puzzle, cells, presses, placed } = position;
  checkFields(puzzle, fields);
  const pieces = puzzle.pieces?.filter((_, piece) => !placed.includes(piece));
  if (pieces?.length === 0) return assert(["solved", "impossible"].includes(kind), `every piece is set, and it is ${kind}`);
  const closest = fields.closest && !pieces && !puzzle.counters;
  const want = solve({ ...puzzle, cells, pieces }, ...(closest ? ["--closest"] : []));
  const said = `the page says ${kind}, ${headline}, and the command ${JSON.stringify(want)?.slice(0, 200)}`;
  const figures = (headline.match(/\d[\d,]*\d|\d/g) ?? []).map((figure) => Number(figure.replaceAll(",", "")));
  if (!want) return assert.equal(kind, "none", said);
  checkPresses(position);
  if (kind === "none") return assert(isStopped, said);
  if (want.status === "unknown") return undefined;
  assert.equal(kind === "impossible", want.status === "impossible", said);
  if (kind === "solved") assert(want.cost === 0 && !want.wrong && (figures[0] ?? presses) === presses, said);
  if (kind === "proved" && want.status === "optimal") assert.equal(figures.at(-1), want.wrong || want.cost, said);
  if (kind === "unproved" && !headline.includes("wrong")) assert(want.wrong || figures.at(-1) >= want.bound, said);
  return undefined;
}

export const PUZZLE = {
  view: "puzzle",
  texts: (id, random) => TEXTS[id] && random.pick(TEXTS[id]),
  pastes: BOARDS,
  files: BOARDS.map((text) => ({ "board.txt": text })),
  settings: ["solution", "effort", "closest"],
  edits(action, { fields }) {
    const tool = Object.keys(BY_TOOL).find((name) => fields[`tool-${name}`]);
    return action === "board" && tool ? [BY_TOOL[tool]] : (BY_CONTROL[action] ?? []);
  },
  loses: (key, before, after) => AMOUNTS[key](POSITION_CODEC.read(after).puzzle) < AMOUNTS[key](POSITION_CODEC.read(before).puzzle),
  reads: ($) => ({
    kind: $("#verdict:not(.stale)")?.dataset.kind,
    headline: $("#verdict strong").textContent,
    isStopped: !$("#answer .retry").hidden || /search/.test($("#verdict p").textContent),
  }),
  check,
};
