// The presets: a gallery where there is room, and else a list.

import { thumbnail } from "../board/thumbnail.js";
import * as api from "../lib/api.js";
import { element, make, makeButton, select, setText, toast } from "../lib/dom.js";
import { reason } from "../lib/words.js";
import { droppedBy, fitsOutline, hexagon, onBoard, recolored } from "./edits.js";
import { EXAMPLES } from "./examples.js";
import { afterEffect, effectOf } from "./moves.js";
import { fromLevel, goalCells, outlineKind } from "./puzzle.js";
import { boardScene } from "./scene.js";
import { stampsOf } from "./session.js";

/** @import { Puzzle, Rules } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{name: string, title: string, about: string, puzzle: Puzzle, isBlank?: boolean}} Preset */

/**
 * @param {Session} session
 * @param {() => void} chosen
 */
export async function setUpGames(session, chosen) {
  /** @type {Preset[]} */
  let presets;
  try {
    presets = [...(await api.list("games")).map(presetOf), ...EXAMPLES];
  } catch (thrown) {
    toast(
      reason(thrown),
      makeButton("Retry", () => setUpGames(session, chosen)),
    );
    return;
  }
  const keys = presets.map(({ puzzle }) => rulesKey(puzzle));
  const choose = (/** @type {Preset} */ preset) => {
    if (rulesKey(preset.puzzle) === rulesKey(session.position.puzzle)) return;
    play(session, preset);
    chosen();
  };
  const list = select("game");
  list.append(...presets.map(({ name, title }) => new Option(title, name)));
  list.onchange = () => choose(presets[list.selectedIndex - 1]);
  const tiles = presets.map((preset) => makeButton(preset.title, () => choose(preset), { className: "tile" }));
  element("gallery").append(...tiles);

  session.store.watch(() => {
    const found = keys.indexOf(rulesKey(session.position.puzzle));
    list.selectedIndex = found + 1;
    setText(element("game-about"), presets[found]?.about ?? "Rules of your own.");
    tiles.forEach((tile, index) => tile.setAttribute("aria-pressed", String(index === found)));
  });
  tiles.forEach((tile, index) => tile.prepend(pictureOf(presets[index].puzzle)));
  for (const [index, { puzzle, isBlank }] of presets.entries()) {
    if (isBlank) tiles[index].firstChild?.replaceWith(pictureOf(await afterOnePress(puzzle)));
  }
}

/** @param {Puzzle} puzzle */
const pictureOf = (puzzle) => make("span", {}, thumbnail(boardScene(puzzle), 38, ""));

/**
 * @param {{name: string, title: string, about: string, rows: number, cols: number, rules: Rules}} game
 * @returns {Preset}
 */
function presetOf({ name, title, about, rows, cols, rules }) {
  const square = fromLevel({ rules, board: Array(rows).fill(Array(cols).fill(0)) });
  return { name, title, about, puzzle: rules.grid === "hex" ? { ...square, ...hexagon(rows) } : square, isBlank: true };
}

/**
 * One press on a blank board says most about a game.
 * @param {Puzzle} puzzle
 */
async function afterOnePress(puzzle) {
  const stamps = await Promise.resolve(stampsOf(puzzle)).catch(() => null);
  const [row, col] = [puzzle.rows, puzzle.cols].map((size) => Math.floor((size - 1) / 2));
  const move = { at: row * puzzle.cols + (puzzle.edge === "clip" ? col : 0), stamp: 0, times: 1 };
  return { ...puzzle, cells: afterEffect(puzzle, (stamps && effectOf(puzzle, stamps, move)) ?? []) };
}

/**
 * What makes a game the game it is, whatever its size, holes, locks and costs.
 * @param {Puzzle} puzzle
 */
function rulesKey(puzzle) {
  const { colors, stamps, turn, edge, bothWays, goal, target, switches, pieces, graph, counters } = puzzle;
  if (counters || pieces) return counters ? "counters" : "pieces";
  return JSON.stringify([
    outlineKind(puzzle),
    graph,
    colors,
    bothWays,
    switches ?? [stamps, turn, edge],
    target ?? goal,
  ]);
}

/**
 * Puts a preset's rules on the user's board: the one in sight, or else the last one of that outline.
 * Without such a board it shows an example.
 * @param {Session} session
 * @param {Preset} preset
 */
function play(session, { title, puzzle: game, isBlank }) {
  const { puzzle, entered, earlier } = session.position;
  const needsItsOutline = Boolean(game.switches || game.target || game.graph);
  const suits = (/** @type {Puzzle} */ board) =>
    outlineKind(game) === outlineKind(board) && (!needsItsOutline || fitsOutline(game, board));
  const own = [entered ? puzzle : undefined, earlier[outlineKind(game)]].find((board) => board && suits(board));
  const kept = entered && own !== puzzle ? " The board before is kept for when you come back to its game." : "";
  if (own) {
    const played = rulesKey(own) === rulesKey(game) ? own : recolored(onBoard(game, own), game.colors);
    const notice = `Your board, under the rules of ${title}.${kept} ${droppedBy(own, played, false)}`;
    return session.open(played, { notice: notice.trim() });
  }
  const notice = entered ? `This is an example of ${title}.${kept}` : "";
  session.open(isBlank ? { ...game, cells: goalCells(game) } : game, { notice, entered: false });
  if (isBlank) session.scramble({ continued: true });
}
