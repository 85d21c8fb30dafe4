// The Design view: a pack of levels, facts and classes for the rules and the outline of the puzzle.

import { button, element } from "../lib/dom.js";
import { chooseFiles, readTexts } from "../lib/import.js";
import { whenKeysChange } from "../lib/store.js";
import { isLinear, outlineOf } from "../puzzle/puzzle.js";
import { setUpAnalysis } from "./analysis.js";
import { setUpClasses } from "./classes.js";
import { setUpDifficulty } from "./difficulty.js";
import { setUpLevels } from "./levels.js";
import { setUpPackList } from "./pack-list.js";
import { Pack } from "./pack.js";
import { setUpPlaythrough } from "./playthrough.js";

/** @import { Importer } from "../lib/import.js" */
/** @import { Router } from "../lib/router.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Position } from "../puzzle/position.js" */
/** @import { Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Design } from "./design.js" */

/**
 * What this view shows of a position, as a text that can be compared.
 * @param {Position} position
 */
function designKey({ puzzle }) {
  return JSON.stringify(Object.entries(outlineOf(puzzle)).sort());
}

/**
 * Whether two positions differ in what this view can change: the rules, with the costs of switches and the
 * starts of counters.
 * @param {Position} one
 * @param {Position} other
 */
export function differInRules(one, other) {
  const extras = (/** @type {Puzzle} */ { costs, counters, cells }) => JSON.stringify([costs, counters && cells]);
  return designKey(one) !== designKey(other) || extras(one.puzzle) !== extras(other.puzzle);
}

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @param {Router} router
 * @returns {Importer}
 */
export function setUpDesign(session, store, router) {
  const play = (/** @type {Puzzle} */ puzzle) => {
    const notice = session.position.entered && router.view === "design" ? "Undo brings back the board that was here." : "";
    router.go("puzzle", () => {
      session.search.change({ solution: false });
      session.open(puzzle, { notice });
    });
    element("board").focus({ preventScroll: true });
  };
  const pack = new Pack(store, element("pack-list"));
  const [levels, packList, analysis, difficulty, classes] = [
    setUpLevels(session, store, pack, play),
    setUpPackList(session, pack, play),
    setUpAnalysis(session),
    setUpDifficulty(session, pack, play),
    setUpClasses(session, store),
  ].map(whenKeysChange);
  setUpPlaythrough(session, store, play);
  const refresh = () => {
    if (router.view !== "design") return;
    const applies = isLinear(session.puzzle);
    element("design-note").hidden = applies;
    element("design-parts").hidden = !applies;
    if (!applies) return;
    const rules = designKey(session.position);
    const { from, to, each, seed, symmetry, distinct, boards } = store.doc;
    levels(rules, from, to, each, seed, symmetry, distinct);
    packList(store.doc.pack);
    analysis(rules);
    difficulty(rules);
    classes(rules, boards);
  };
  for (const source of [session.store, store, router]) source.watch(refresh);

  const openPack = (/** @type {string} */ levelLines) => pack.open(levelLines, session.puzzle);
  const text = (/** @type {string} */ boards) => {
    if (/"presses"\s*:/.test(boards)) return openPack(boards);
    store.change({ boards }, { notice: store.doc.boards ? "These boards replace the ones before." : "" });
    element("class-boards").scrollIntoView({ block: "center" });
  };
  const joined = async (/** @type {File[]} */ files) => (await readTexts(files)).map((each) => each.trimEnd()).join("\n\n");
  button("open-pack").onclick = () => chooseFiles("", async (files) => openPack(await joined(files)));
  return { text, files: async (files) => text(await joined(files)) };
}
