// The form that sets the game, the size, the colours, the goal and the stamps.

import { StampEditor } from "../board/stamp-editor.js";
import { thumbnail } from "../board/thumbnail.js";
import { button, canvas, choose, element, input, make, onNumber, refill, select } from "../lib/dom.js";
import { scrambled } from "./moves.js";
import { DEFAULTS, MAX_COLORS, MAX_SIDE, fromLevel, goalCells, recolored, resized } from "./puzzle.js";

/** @import { Puzzle, Rules } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{name: string, about: string, rows: number, cols: number, rules: Rules}} Game */

/**
 * @param {Session} session
 * @param {Game[]} games
 */
export function setUpGames(session, games) {
  const list = select("game");
  const presets = games.map(({ name, about, rows, cols, rules }) => {
    const puzzle = fromLevel({ rules, board: Array(rows).fill(Array(cols).fill(0)) });
    return { name, about, puzzle, key: rulesKey(puzzle) };
  });
  list.append(...presets.map(({ name }) => new Option(name)));
  list.onchange = () => {
    const preset = presets.find(({ name }) => name === list.value);
    if (!preset) return;
    session.edit(preset.puzzle);
    scramble(session, true);
  };
  session.watch(() => {
    const key = rulesKey(session.state.puzzle);
    const preset = presets.find((other) => other.key === key);
    list.value = preset?.name ?? "";
    element("game-about").textContent = preset?.about ?? "Rules of your own.";
  });
}

/**
 * What makes a game the game it is, whatever its size, holes, locks and costs.
 * @param {Puzzle} puzzle
 */
function rulesKey({ colors, stamps, turn, edge, goal, target, switches }) {
  return JSON.stringify([colors, switches ?? [stamps, turn, edge], target ?? goal]);
}

/**
 * @param {Session} session
 * @param {boolean} [continued]
 */
export async function scramble(session, continued) {
  const { puzzle } = session.state;
  await session.ready();
  if (puzzle === session.state.puzzle) session.edit({ cells: scrambled(puzzle, session.stamps.pictures) }, continued);
}

/**
 * @param {Session} session
 * @param {() => void} editTarget lets the user paint the target
 */
export function setUpBoardRules(session, editTarget) {
  const [rows, cols, colors, goal] = [input("rows"), input("cols"), input("colors"), select("goal")];
  rows.max = cols.max = String(MAX_SIDE);
  colors.max = String(MAX_COLORS);
  onNumber(rows, (value) => session.edit(resized(session.puzzle, value, session.puzzle.cols)));
  onNumber(cols, (value) => session.edit(resized(session.puzzle, session.puzzle.rows, value)));
  onNumber(colors, (value) => session.edit(recolored(session.puzzle, value)));
  goal.onchange = () => {
    if (goal.value !== "target") return session.edit({ goal: goal.value, target: null });
    session.edit({ goal: DEFAULTS.goal, target: goalCells(session.puzzle) });
    editTarget();
  };
  session.watchPuzzle((puzzle) => {
    [rows.valueAsNumber, cols.valueAsNumber, colors.valueAsNumber] = [puzzle.rows, puzzle.cols, puzzle.colors];
    const between = Array.from(
      { length: puzzle.colors - 2 },
      (_, index) => new Option(`All colour ${index + 1}`, `all:${index + 1}`),
    );
    const on = new Option(puzzle.colors > 2 ? `All colour ${puzzle.colors - 1}` : "All on", "on");
    goal.replaceChildren(
      new Option("All off", "off"),
      ...between,
      on,
      new Option("Any one colour", "uniform"),
      new Option("A pattern", "target"),
    );
    choose(goal, puzzle.target ? "target" : puzzle.goal);
    const target = puzzle.target && { ...puzzle, cells: puzzle.target, locked: null, holeSign: "?" };
    element("target-picture").replaceChildren(target ? thumbnail(target, 96, "The pattern to reach") : "");
  });
}

/** @param {Session} session */
export function setUpStampRules(session) {
  let chosen = 0;
  const [names, turn, edge] = [select("stamp-name"), select("turn"), select("edge")];
  const setStamp = (/** @type {string} */ stamp) => {
    // The whole row and column exists only where the edges clip.
    session.edit({ stamps: session.puzzle.stamps.with(chosen, stamp), ...(stamp === "rowcol" && { edge: "clip" }) });
  };
  const editor = new StampEditor(canvas("stamp-editor"), setStamp);
  names.onchange = () => names.value && setStamp(names.value);
  turn.onchange = () => session.edit({ turn: turn.value });
  edge.onchange = () => session.edit({ edge: edge.value });
  button("add-stamp").onclick = () => {
    chosen = session.puzzle.stamps.length;
    session.edit({ stamps: [...session.puzzle.stamps, "diagonal"] });
  };
  button("remove-stamp").onclick = () => session.edit({ stamps: session.puzzle.stamps.toSpliced(chosen, 1) });

  const show = () => {
    const { puzzle } = session.state;
    const several = puzzle.stamps.length > 1;
    chosen = Math.min(chosen, puzzle.stamps.length - 1);
    [turn.value, edge.value, names.value] = [puzzle.turn, puzzle.edge, puzzle.stamps[chosen]];
    if (names.selectedIndex < 0) names.value = "";
    editor.largestAmount = puzzle.colors - 1;
    if (session.stamps.shapes[chosen]) editor.show(session.stamps.shapes[chosen]);
    const tab = (/** @type {string} */ _, /** @type {number} */ index) => {
      const onclick = () => {
        chosen = index;
        show();
      };
      return make(
        "button",
        { type: "button", ariaLabel: `Stamp ${index + 1}`, ariaPressed: String(index === chosen), onclick },
        `${index + 1}`,
      );
    };
    refill(element("stamp-tabs"), several ? puzzle.stamps.map(tab) : []);
    button("remove-stamp").hidden = !several;
  };
  session.watch(show);
}
