// The fields of the Sites view, and the editor of the footprint.

import { StampEditor } from "../board/stamp-editor.js";
import * as api from "../lib/api.js";
import { canvas, element, input, select } from "../lib/dom.js";
import { bind, bindAll } from "../lib/fields.js";
import { whenChanged } from "../lib/store.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Sites } from "./sites.js" */

/** A footprint with more cells is no use to draw by hand. */
const EDITABLE_CELLS = 10_000;

/** @param {Store<Sites>} store */
export function setUpForm(store) {
  for (const key of /** @type {const} */ (["band", "nodata", "header", "labels", "xyz", "fill", "crs"])) {
    bindAll(store, { [`raster-${key}`]: key });
  }
  for (const key of /** @type {const} */ ([
    "score",
    "aim",
    "angle",
    "turn",
    "mode",
    "count",
    "gap",
    "each",
    "effort",
  ])) {
    bindAll(store, { [`site-${key}`]: key });
  }
  setUpFootprint(store);
  store.watch(() => {
    const { mode, angle, outline, within } = store.doc;
    input("site-count").disabled = mode === "most";
    input("site-gap").disabled = mode === "overlap";
    select("site-turn").disabled = angle !== "" || outline.length > 0;
    element("each-field").hidden = within.length === 0;
  });
}

/** @param {Store<Sites>} store */
function setUpFootprint(store) {
  const shownOf = (/** @type {Sites} */ { footprint, outline }) => (outline.length > 0 ? "" : footprint);
  const set = (/** @type {string} */ footprint) => {
    const [polygon] = store.doc.outline;
    if (footprint)
      store.change({ footprint, outline: [] }, { notice: polygon ? `This replaces ${polygon.name}.` : "" });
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
