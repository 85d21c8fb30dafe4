// The fields of the Sites view, and the editor of the footprint.

import { StampEditor } from "../board/stamp-editor.js";
import * as api from "../lib/api.js";
import { canvas, element, input, select, unfolder } from "../lib/dom.js";
import { bind, bindAll } from "../lib/fields.js";
import { whenChanged } from "../lib/store.js";
import { without } from "./layers.js";
import { hasReading } from "./sites.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Sites } from "./sites.js" */

/** A footprint with more cells is no use to draw by hand. */
const EDITABLE_CELLS = 10_000;

/** The usual questions, as the settings that pose them. */
const AIMS = {
  cheapest: { score: "sum", aim: "" },
  highest: { score: "mean", aim: "high" },
  flattest: { score: "std", aim: "" },
};

/** @param {Store<Sites>} store */
export function setUpForm(store) {
  const reading = /** @type {const} */ (["band", "nodata", "header", "labels", "xyz", "fill", "crs", "cellSize"]);
  const scoring = /** @type {const} */ (["score", "measure", "aim", "angle", "turn", "require", "setback", "each"]);
  const counting = /** @type {const} */ (["mode", "count", "gap", "spacing", "effort"]);
  for (const key of reading) bindAll(store, { [`raster-${key.toLowerCase()}`]: key });
  for (const key of [...scoring, ...counting]) bindAll(store, { [`site-${key}`]: key });
  for (const [name, settings] of Object.entries(AIMS)) {
    input(`aim-${name}`).onchange = () => {
      const { measure } = store.doc;
      store.change({ ...settings, measure: "" }, { notice: measure && `This replaces the measure ${measure}.` });
    };
  }
  setUpFootprint(store);
  const [unfoldReading, unfoldScoring] = ["more-reading", "more-scoring"].map(unfolder);
  store.watch(() => {
    const { mode, count, angle, turn, outline, within, score, aim, measure } = store.doc;
    for (const [name, settings] of Object.entries(AIMS)) {
      input(`aim-${name}`).checked = !measure && settings.score === score && settings.aim === aim;
    }
    // A setting that changes the question must be in sight, also where it came with a link.
    unfoldReading(hasReading(store.doc));
    unfoldScoring(Boolean(angle || turn) || !Object.keys(AIMS).some((name) => input(`aim-${name}`).checked));
    input("site-count").disabled = mode === "most";
    element("apart-fields").hidden = mode === "overlap" || (mode !== "most" && count === 1);
    select("site-score").disabled = measure !== "";
    select("site-turn").disabled = angle !== "" || outline.length > 0;
    element("parcel-fields").hidden = within.length === 0;
  });
}

/** @param {Store<Sites>} store */
function setUpFootprint(store) {
  const shownOf = (/** @type {Sites} */ { footprint, outline }) => (outline.length > 0 ? "" : footprint);
  const set = (/** @type {string} */ typed) => {
    const { outline } = store.doc;
    // A bare size or area is a square.
    const footprint = typed.replace(/^(?=[\d.x ]+(m|km|ft|ha|acres?)$)/i, "rect:");
    const notice = outline.length > 0 ? `This replaces ${outline[0].name}.` : "";
    if (footprint) store.change({ footprint, ...without(store.doc, "outline", outline) }, { notice });
  };
  const names = [...select("footprint-name").options].map(({ value }) => value);
  bind(store, "footprint", shownOf, set);
  bind(store, "footprint-name", (sites) => (names.includes(shownOf(sites)) ? shownOf(sites) : ""), set);

  const editor = new StampEditor(canvas("footprint-editor"), set);
  // Each turn of a footprint has its own anchor, so the map marks it.
  editor.marksAnchor = false;
  const draw = whenChanged(async (/** @type {string} */ footprint) => {
    editor.show([]);
    // A polygon or a size on the ground has no cells of its own.
    if (!footprint || /\d *(m|km|ft|ha|acres?)$/i.test(footprint)) return;
    const [found] = await api.run("stamps", { stamp: [footprint], size: "1" }).catch(() => []);
    if (footprint === shownOf(store.doc) && found?.shapes[0].length <= EDITABLE_CELLS) editor.show(found.shapes[0]);
  });
  store.watch(() => draw(shownOf(store.doc)));
}
