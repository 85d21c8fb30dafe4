// The form that sets the outline, the size, the colours, the goal and the kind of move.

import { thumbnail } from "../board/thumbnail.js";
import { button, element, input, select, setChoices, unfolder } from "../lib/dom.js";
import { bind, remarkAt } from "../lib/fields.js";
import { whenChanged } from "../lib/store.js";
import { number } from "../lib/words.js";
import { droppedBy, hexagon, onBoard, recolored, resized, withMoves, withNodes } from "./edits.js";
import { COUNTERS, GRAPH, WELCOME } from "./examples.js";
import { DEFAULTS, MAX_COLORS, MAX_COUNT, MAX_NODES, MAX_SIDE } from "./puzzle.js";
import { goalCells, hasPanel, isLinear, moveKind, outlineKind } from "./puzzle.js";
import { goalScene } from "./scene.js";

/** @import { Cells, Puzzle } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

const MAX_HEX_SIDE = 100;

/** @type {Record<string, Puzzle>} */
const FIRST_OF_OUTLINE = { square: WELCOME, hex: { ...DEFAULTS, ...hexagon(3) }, graph: GRAPH, counters: COUNTERS };

/**
 * Ties a field to a rule.
 * @template {string | number | boolean} Value
 * @param {Session} session
 * @param {string} id
 * @param {(puzzle: Puzzle) => Value} get
 * @param {(puzzle: Puzzle, value: Value) => Partial<Puzzle>} edit
 */
export function bindRule(session, id, get, edit) {
  bind(
    session.store,
    id,
    ({ puzzle }) => get(puzzle),
    (value) => session.changeRules((puzzle) => edit(puzzle, value)),
  );
}

/**
 * Ties a field to a rule that changes nothing else.
 * @param {Session} session
 * @param {string} id
 * @param {"bothWays" | "turn" | "edge"} key
 */
function bindPlainRule(session, id, key) {
  const edit = (/** @type {Puzzle} */ _, /** @type {unknown} */ value) => ({ [key]: value });
  bindRule(session, id, (puzzle) => puzzle[key], edit);
}

/**
 * @param {Session} session
 * @param {(tool: string) => void} useTool
 */
export function setUpRules(session, useTool) {
  setUpOutline(session);
  setUpCounters(session);
  setUpGoal(session, useTool);
  bindPlainRule(session, "both-ways", "bothWays");
  bindPlainRule(session, "turn", "turn");
  bindPlainRule(session, "edge", "edge");
  bindRule(
    session,
    "reach",
    ({ stamps }) => stamps[0],
    (_, stamp) => ({ stamps: [stamp] }),
  );
  for (const kind of /** @type {const} */ (["stamps", "switches", "pieces"])) {
    input(`by-${kind}`).onchange = () => {
      const earlier = session.position.earlier[kind];
      session.changeRules((puzzle) => withMoves(puzzle, kind, earlier), { isAsked: true });
      if (kind === "switches" && !earlier) useTool("wires");
    };
  }
  const unfoldRules = unfolder("more-rules");
  session.store.watch(() => {
    const { puzzle } = session.position;
    unfoldRules(puzzle.pieces !== null || hasPanel(puzzle)); // they are entered in this form
    for (const part of document.querySelectorAll("[data-outline]")) {
      part.toggleAttribute("hidden", !part.matches(`[data-outline~=${outlineKind(puzzle)}]`));
    }
    input(`by-${moveKind(puzzle)}`).checked = true;
    element("stamp-rules").hidden = puzzle.switches !== null || outlineKind(puzzle) !== "square";
    element("switch-rules").hidden = puzzle.switches === null;
    element("both-ways-field").hidden = !isLinear(puzzle) || (puzzle.colors === 2 && !puzzle.bothWays);
  });
}

/** @param {Session} session */
function setUpOutline(session) {
  const limits = { rows: MAX_SIDE, cols: MAX_SIDE, side: MAX_HEX_SIDE, nodes: MAX_NODES, colors: MAX_COLORS };
  for (const [id, most] of Object.entries(limits)) input(id).max = String(most);
  bindRule(
    session,
    "rows",
    ({ rows }) => rows,
    (puzzle, rows) => resized(puzzle, rows, puzzle.cols),
  );
  bindRule(
    session,
    "cols",
    ({ cols }) => cols,
    (puzzle, cols) => resized(puzzle, puzzle.rows, cols),
  );
  bindRule(session, "nodes", ({ cols }) => cols, withNodes);
  bindRule(session, "colors", ({ colors }) => colors, recolored);
  const setSide = (/** @type {number} */ side) => {
    const { puzzle, entered } = session.position;
    const blank = onBoard(puzzle, { ...puzzle, ...hexagon(side) });
    session.open(blank, { notice: entered ? `This is a new, blank hexagon. ${droppedBy(puzzle, blank, true)}` : "" });
  };
  bind(session.store, "side", ({ puzzle }) => Math.ceil(puzzle.rows / 2), setSide);
  const setOutline = (/** @type {string} */ kind) => {
    const { earlier, entered } = session.position;
    const notice = entered ? "Your board is kept for when you choose its kind again." : "";
    session.open(earlier[kind] ?? FIRST_OF_OUTLINE[kind], { notice, entered: kind in earlier });
  };
  bind(session.store, "outline", ({ puzzle }) => /** @type {string} */ (outlineKind(puzzle)), setOutline);
  // A new list of nodes gets new positions.
  button("tidy-graph").onclick = () =>
    session.changeRules(({ graph }) => ({ graph: graph && { ...graph, nodes: [...graph.nodes] } }));
}

/** @param {Session} session */
function setUpCounters(session) {
  const textOf = (/** @type {Puzzle} */ { counters }, /** @type {Cells | null} */ counts) =>
    counters && counts ? counts.map((count) => count ?? "?").join(" ") : "";
  const setGoals = (/** @type {string} */ text) => {
    const target = readCounts(text);
    if (target) session.changeRules((puzzle) => ({ ...resized(puzzle, 1, target.length), target }));
    else
      remarkAt(
        input("counter-goals"),
        `Give 1 to ${MAX_SIDE} whole numbers up to ${number(MAX_COUNT)}, with ? for any.`,
      );
  };
  const setStarts = (/** @type {string} */ text) => {
    const [cells, { cols }] = [readCounts(text), session.puzzle];
    if (cells?.length === cols && !cells.includes(null)) session.setBoard(cells);
    else remarkAt(input("counter-starts"), `Give ${cols} whole numbers, one for each target.`);
  };
  bind(session.store, "counter-goals", ({ puzzle }) => textOf(puzzle, puzzle.target), setGoals);
  bind(session.store, "counter-starts", ({ puzzle }) => textOf(puzzle, puzzle.cells), setStarts);
}

/**
 * @param {string} text
 * @returns {Cells | null}
 */
function readCounts(text) {
  const words = text.match(/[^\s,;[\]{}]+/g) ?? [];
  const isCount = (/** @type {string} */ word) =>
    word === "?" || (/^(0|[1-9]\d*)$/.test(word) && Number(word) <= MAX_COUNT);
  if (words.length === 0 || words.length > MAX_SIDE || !words.every(isCount)) return null;
  return words.map((word) => (word === "?" ? null : Number(word)));
}

/**
 * @param {Session} session
 * @param {(tool: string) => void} useTool
 */
function setUpGoal(session, useTool) {
  const show = whenChanged((/** @type {Puzzle} */ puzzle) => {
    const { colors, goal, target } = puzzle;
    const named = Array.from({ length: colors }, (_, color) => `all:${color}`).filter(
      (value, color) => value === goal || (color > 0 && color < colors - 1),
    );
    setChoices(select("goal"), [
      ["off", "All off"],
      ...named.map((value) => /** @type {[string, string]} */ ([value, value.replace("all:", "All colour ")])),
      ["on", colors > 2 ? `All colour ${colors - 1}` : "All on"],
      ["uniform", "Any one colour"],
      ["target", "A pattern"],
    ]);
    const picture = target && !puzzle.counters ? [thumbnail(goalScene(puzzle), 96, "The pattern to reach")] : [];
    element("target-picture").replaceChildren(...picture);
  });
  session.store.watch(() => show(session.position.puzzle));
  const setGoal = (/** @type {string} */ goal) => {
    if (goal !== "target") return session.changeRules(() => ({ goal, target: null }));
    session.changeRules((puzzle) => ({ goal: DEFAULTS.goal, target: goalCells(puzzle) }));
    useTool("goal");
  };
  bind(session.store, "goal", ({ puzzle }) => (puzzle.target ? "target" : puzzle.goal), setGoal);
}
