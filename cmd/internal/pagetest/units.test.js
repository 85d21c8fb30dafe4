// The page's modules that need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { distance, layoutOf } from "../page/board/layout.js";
import { checkVersion } from "../page/lib/link.js";
import { Store, shortened } from "../page/lib/store.js";
import { reword } from "../page/lib/wording.js";
import { hexagon } from "../page/puzzle/edits.js";
import { EXAMPLES, GRAPH } from "../page/puzzle/examples.js";
import { POSITION_CODEC } from "../page/puzzle/link.js";
import { effectOf } from "../page/puzzle/moves.js";
import { startOf } from "../page/puzzle/position.js";
import { DEFAULTS } from "../page/puzzle/puzzle.js";
import { EXAMPLE, SITES_CODEC } from "../page/sites/sites.js";

function throughLink(codec, doc, fields) {
  const link = new URLSearchParams(fields);
  codec.write(doc, link);
  return codec.read(new URLSearchParams(String(link)), EXAMPLE);
}

// People have saved such links, so this file must never change.
test("links of version 1 open whole", () => {
  const lines = readFileSync(new URL("testdata/version1-links.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const { name, link, puzzle, cells, presses } of lines.map((line) => JSON.parse(line))) {
    const fields = new URLSearchParams(link);
    checkVersion(fields);
    const read = POSITION_CODEC.read(fields);
    assert.deepEqual([read.puzzle, read.cells, read.presses], [{ ...DEFAULTS, ...puzzle }, cells, presses], name);
  }
});

test("a link gives back every kind of puzzle", () => {
  const hex = { ...DEFAULTS, ...hexagon(3), colors: 6, bothWays: true, stamps: ["neighbors"] };
  for (const puzzle of [hex, GRAPH, ...EXAMPLES.map((example) => example.puzzle)]) {
    const position = { ...startOf(puzzle), presses: 1, placed: puzzle.pieces ? [2] : [], entered: true, earlier: {} };
    assert.deepEqual(throughLink(POSITION_CODEC, position), position);
  }
});

test("a damaged link is refused", () => {
  for (const [link, message] of Object.entries({
    "size=9999x9999": /a side/,
    "size=5x5&board=2.og": /"board" is damaged/,
    "size=2x2&board=2.og&indents=0.2": /"indents"/,
    "size=1x2&board=2.k&node=a&node=b&edges=0.2": /"edges"/,
    "size=1x2&board=2.k&counters=1": /"counters"/,
  })) {
    assert.throws(() => POSITION_CODEC.read(new URLSearchParams(link)), message);
  }
  assert.throws(() => checkVersion(new URLSearchParams("v=4")), /newer gridstamp/);
});

test("a link holds a small text, and the name of any other file", () => {
  const sites = {
    ...EXAMPLE,
    score: "std",
    raster: [{ name: "a.tif" }],
    excluded: [{ name: "b.geojson", text: "{\n}" }],
  };
  assert.deepEqual(throughLink(SITES_CODEC, sites, "v=2&view=sites"), sites);
  assert.equal(SITES_CODEC.omits(sites), "a.tif");
});

test("a hexagon's press reaches the cells that are drawn beside it", () => {
  const puzzle = { ...DEFAULTS, ...hexagon(4) };
  const layout = layoutOf(puzzle);
  const cells = [...puzzle.cells.keys()].filter((cell) => puzzle.cells[cell] !== null);
  for (const at of cells) {
    const reached = effectOf(puzzle, {}, { at, stamp: 0, times: 1 }).map(([cell]) => cell);
    const beside = cells.filter((cell) => distance(layout.centerOf(cell), layout.centerOf(at)) < 1.01);
    assert.deepEqual(
      reached.sort((a, b) => a - b),
      beside,
    );
    assert.equal(layout.cellAt(layout.centerOf(at)), at);
  }
});

test("a graph's nodes never overlap", () => {
  const nodes = Array.from({ length: 60 }, (_, node) => String(node));
  for (const edges of [
    [],
    nodes.slice(1).map((_, node) => [0, node + 1]),
    nodes.map((_, node) => [node, (node * 7 + 1) % 60]),
  ]) {
    const { centerOf } = layoutOf({ graph: { nodes: [...nodes], edges } });
    const gaps = nodes.flatMap((_, one) =>
      nodes.slice(0, one).map((__, other) => distance(centerOf(one), centerOf(other))),
    );
    assert(Math.min(...gaps) >= 1);
  }
});

test("a cure that the page has no field for is left out", () => {
  const wording = [{ option: "board" }, ": too big; raise ", { option: "memory" }, "; or lower ", { option: "colors" }];
  assert.deepEqual(
    reword({ message: "", wording }, (option) => option === "colors"),
    ["Too big; or lower ", { option: "colors" }, "."],
  );
});

test("a history keeps its nearest steps", () => {
  const store = new Store({ n: 0 });
  for (const n of [1, 2, 3]) store.change({ n });
  store.change({ n: 4 }, { continued: true });
  store.undo();
  const { past, doc, future } = shortened(store.history, 2 * JSON.stringify(store.doc).length);
  assert.deepEqual([past.map(({ n }) => n), doc.n, future], [[1], 2, []]);
});
