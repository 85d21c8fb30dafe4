// The Design view under the random walk.

import assert from "node:assert/strict";
import { POSITION_CODEC } from "../../page/puzzle/link.js";
import { PUZZLE, levelOf } from "./puzzle.js";
import { command } from "./walk.js";

const level = (board, presses) => JSON.stringify({ rules: {}, board, presses });
const TEXTS = [
  ...["10\n\n01\n\n11", "110/100/000\n011/001/000", "10\n\n1x1", '{"rules":{"colors":3},"board":[[1,2]]}'],
  [level([[1, 1, 0]], 1), level([[0, 1, 1]], 1), level([[1, 1, 1]], 2)].join("\n"),
  level([[1, 0]], 1),
];

const figures = (text) => (text.match(/\d[\d,]*\d|\d/g) ?? []).map((figure) => Number(figure.replaceAll(",", "")));

function checkLevels(outline, fields, { pars, isStopped }) {
  const [from, to] = [fields["par-from"], fields["par-to"]].map(Number);
  const flags = [`--presses=${from}..${to}`, `--count=${fields["level-count"]}`, `--seed=${fields.seed}`, `--distinct=${fields.distinct}`];
  if (isStopped) return;
  const levels = command(["generate", ...flags, ...(fields.symmetry ? [`--symmetry=${fields.symmetry}`] : [])], outline) ?? [];
  assert.deepEqual(pars, levels.map(({ presses }) => `Par ${presses}Keep`), "the new boards");
}

function checkFacts(outline, { worst, solutions }) {
  const [facts] = command(["analyze", "--worst", "--time-limit=200ms"], outline) ?? [];
  if (!facts) return assert.equal(worst, "");
  if (solutions && facts.solution_count.length <= 15) assert.deepEqual(figures(solutions), [Number(facts.solution_count)]);
  const [[low, high = low], want] = [figures(worst), facts.worst_range_to_goal ?? facts.worst_range];
  return assert(!worst || (low <= want[1] && want[0] <= high), `${worst} The command says ${want}.`);
}

function checkPack(pack, { summary }) {
  if (!pack) return assert.match(summary, /empty/);
  const answers = command(["solve", "--batch", "--distinct", "--time-limit=1s"], pack);
  const faults = answers.filter((answer) => answer.status !== "optimal" || answer.par_check === "wrong" || "same_as" in answer);
  const want = [answers.length, faults.length].filter(Boolean);
  return assert.deepEqual(figures(summary), summary.includes("not all checked") ? [answers.length] : want, summary);
}

function checkClasses(puzzle, boards, { classes }) {
  // The page says so where bare boards don't fit the rules. This compares the plain squares.
  if (!classes || puzzle.switches || puzzle.indents || puzzle.graph || puzzle.locked) return;
  const rules = [`--colors=${puzzle.colors}`, `--edge=${puzzle.edge}`, `--turn=${puzzle.turn}`, ...puzzle.stamps.map((stamp) => `--stamp=${stamp}`)];
  const [want] = command(["classify", ...(boards.includes('"rules"') ? [] : rules)], boards);
  assert.deepEqual(figures(classes).slice(0, 3), [want.boards, want.classes, want.pairs], classes);
}

function check({ link, fields, own }) {
  const fieldsOfLink = new URLSearchParams(link);
  const { puzzle } = POSITION_CODEC.read(fieldsOfLink);
  if (puzzle.counters || puzzle.pieces) return assert(own.isOff);
  const outline = JSON.stringify(levelOf({ ...puzzle, costs: null }));
  checkLevels(outline, fields, own);
  checkFacts(outline, own);
  if (!fieldsOfLink.has("omitted")) checkPack(fieldsOfLink.get("pack"), own);
  return checkClasses(puzzle, fields["class-boards"], own);
}

export const DESIGN = {
  view: "design",
  texts: (id, random) => ({ "class-boards": random.pick(TEXTS.slice(0, 3)), "pack-list": "A name" })[id] ?? PUZZLE.texts(id, random),
  pastes: TEXTS,
  files: TEXTS.map((text) => ({ "levels.txt": text })),
  skips: "#search-longer",
  edits: (action) => ({ "class-boards": ["boards"], "pack-list": ["pack"], "level-list": ["pack"], "keep-all": ["pack"] })[action] ?? [],
  loses: (key, before, after) => !after.has("omitted") && !(after.get(key) ?? "").includes(before.get(key) ?? ""),
  reads: ($) => ({
    isOff: $("#design-parts").hidden,
    pars: [...$("#level-list").children].map((tile) => tile.textContent),
    isStopped: $("#levels-status").dataset.wasStopped,
    worst: $("#worst").textContent,
    solutions: $("#facts").children[1]?.lastChild.textContent,
    summary: $("#pack-summary").textContent,
    classes: [...$("#class-list").querySelectorAll("p")].at(-1)?.textContent,
  }),
  check,
};
