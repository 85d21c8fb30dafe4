// A level as a small picture that opens it.

import { thumbnail } from "../board/thumbnail.js";
import { make, makeButton } from "../lib/dom.js";
import { fromLevel } from "../puzzle/puzzle.js";
import { boardScene } from "../puzzle/scene.js";

/** @import { Level, Puzzle } from "../puzzle/puzzle.js" */

/** @typedef {(puzzle: Puzzle) => void} Play */

/** A list draws this many levels at most. */
export const MOST_TILES = 120;

/**
 * @param {Level} level
 * @param {Play} play
 * @param {(Node | string)[]} below
 */
export function levelTile(level, play, ...below) {
  const puzzle = fromLevel(level);
  const open = makeButton("", () => play(puzzle), { className: "picture", ariaLabel: `Play level ${level.name ?? ""}` });
  open.append(thumbnail(boardScene(puzzle), 96, ""));
  return make("div", { className: "tile" }, open, ...below);
}
