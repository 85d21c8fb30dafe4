// The Design view: levels, facts and classes for the rules and the outline of the puzzle.

import { element } from "../lib/dom.js";
import { readTexts } from "../lib/import.js";
import { whenKeysChange } from "../lib/store.js";
import { isLinear, outlineOf } from "../puzzle/puzzle.js";
import { setUpAnalysis } from "./analysis.js";
import { setUpClasses } from "./classes.js";
import { setUpLevels } from "./levels.js";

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
export function designKey({ puzzle }) {
  return JSON.stringify(Object.entries(outlineOf(puzzle)).sort());
}

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @param {Router} router
 * @returns {Importer}
 */
export function setUpDesign(session, store, router) {
  const play = (/** @type {Puzzle} */ puzzle) => {
    router.go("puzzle", () => session.open(puzzle));
    element("board").focus({ preventScroll: true });
  };
  const parts = [setUpLevels(session, store, play), setUpAnalysis(session), setUpClasses(session, store)];
  const [levels, analysis, classes] = parts.map(whenKeysChange);
  const refresh = () => {
    if (router.view !== "design") return;
    const applies = isLinear(session.puzzle);
    element("design-note").hidden = applies;
    element("design-parts").hidden = !applies;
    if (!applies) return;
    const rules = designKey(session.position);
    const { from, to, each, seed, boards } = store.doc;
    levels(rules, from, to, each, seed);
    analysis(rules);
    classes(rules, boards);
  };
  for (const source of [session.store, store, router]) source.watch(refresh);

  const text = (/** @type {string} */ boards) => {
    store.change({ boards }, { notice: store.doc.boards ? "These boards replace the ones before." : "" });
    element("class-boards").scrollIntoView({ block: "center" });
  };
  return { text, files: async (files) => text((await readTexts(files)).map((each) => each.trimEnd()).join("\n\n")) };
}
