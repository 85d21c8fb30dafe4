// Puzzles to start from, for the kinds that have no preset because each level brings its own moves.

import { fromLevel } from "./puzzle.js";

/** @import { Preset } from "./games.js" */

/** @param {string} text */
const boardOf = (text) => text.split("/").map((row) => [...row].map(Number));

/** @param {string} text */
const buttonsOf = (text) => boardOf(text).map((cells) => ({ cells }));

export const WELCOME = fromLevel({ board: boardOf("01111/11010/00100/01011/11110") });

export const COUNTERS = fromLevel({
  counters: { start: [0, 0, 0, 0], goal: [6, 9, 5, 4], buttons: buttonsOf("01/12/23/013/2"), costs: null },
});

export const GRAPH = fromLevel({
  board: boardOf("11111"),
  rules: {
    graph: {
      nodes: [..."ABCDE"],
      edges: [
        [0, 1],
        [1, 2],
        [2, 3],
        [3, 0],
        [0, 4],
        [1, 4],
      ],
    },
  },
});

/** @type {Preset[]} */
export const EXAMPLES = [
  {
    name: "levers",
    title: "Levers",
    about: "Each lever flips the lamps that it is wired to. Turn every lamp off.",
    puzzle: fromLevel({ board: boardOf("10010"), rules: { buttons: buttonsOf("02/013/14/23/24") } }),
  },
  {
    name: "pieces",
    title: "Shapeshifter",
    about: "Set each piece once, wholly on the board. It advances the cells below it.",
    puzzle: fromLevel({
      board: boardOf("2200/2122/0222/0222"),
      rules: { colors: 3, pieces: ["##/##", "###", "#./##", "##/.#"] },
    }),
  },
  {
    name: "counters",
    title: "Counters",
    about: "Each switch adds 1 to its counters, which never go down. Reach every target exactly.",
    puzzle: COUNTERS,
  },
];
