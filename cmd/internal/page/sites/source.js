// Where the raster comes from: dropped or chosen files, pasted text, or the example.

import { button, element, textArea } from "../lib/dom.js";
import { bindTyping } from "../lib/fields.js";
import { inputOf } from "../lib/files.js";
import { chooseFiles } from "../lib/import.js";
import { listOf } from "../lib/words.js";
import { askRoles, isShapes, setUpLayers } from "./layers.js";
import { EXAMPLE, PASTED_NAME, stemOf, withMissing, withRaster } from "./sites.js";

/** @import { Input } from "../lib/files.js" */
/** @import { Importer } from "../lib/import.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Sites } from "./sites.js" */

/** Files that go with a raster or a Shapefile. */
const COMPANION = /\.(prj|tfw|tiff?w|wld|xml|msk|dbf|shx|cpg)$/i;
/** Files that lie beside those and hold nothing that a search needs. */
const IGNORED = /\.(ovr|rrd|aux|qix|sbn|sbx|qmd|qml)$/i;
const FOR_SITES = /\.(tiff?|asc|npy|xyz|geojson|prj|shp|gpkg|zip)$/i;

/**
 * @param {Store<Sites>} store
 * @returns {Importer}
 */
export function setUpSource(store) {
  const pastedOf = (/** @type {Sites} */ { raster }) => (raster[0]?.name === PASTED_NAME && raster[0].text) || "";
  const setRaster = (/** @type {Input[]} */ raster, continued = false) => {
    const [changes, notice] = withRaster(store.doc, raster);
    store.change(changes, { notice, continued });
  };
  // A grid that is being corrected keeps the settings for reading it.
  const area = textArea("raster-text");
  let replacesAll = true;
  area.addEventListener("beforeinput", () => (replacesAll = area.selectionEnd - area.selectionStart === area.value.length));
  bindTyping(store, area, pastedOf, (text, continued) => {
    const raster = [{ name: PASTED_NAME, text }];
    if (store.doc.raster[0]?.name === PASTED_NAME && (continued || !replacesAll)) store.change({ raster }, { continued });
    else setRaster(raster);
  });

  /** @type {(given: File[], areLayers: boolean) => Promise<void>} */
  const take = async (given, areLayers) => {
    const all = await Promise.all(given.filter(({ name }) => !IGNORED.test(name)).map(inputOf));
    if (all.length === 0) throw new Error("none of these files is a raster or holds shapes");
    const [found, inputs] = withMissing(store.doc, all);
    store.change(found);
    const companions = inputs.filter(({ name }) => COMPANION.test(name));
    const sets = inputs
      .filter((input) => !companions.includes(input))
      .map((main) => [main, ...companions.filter(({ name }) => name.startsWith(`${stemOf(main.name)}.`))]);
    const rasters = areLayers ? [] : sets.filter(([main]) => !isShapes(main));
    if (rasters.length > 1) {
      throw new Error(`give one raster to search, not ${listOf(rasters.map(([{ name }]) => name))}; add the others as layers`);
    }
    if (sets.length === 0) addCompanions(store, companions);
    if (rasters.length === 1) setRaster(rasters[0]);
    askRoles(store, sets.filter((set) => !rasters.includes(set)));
  };
  button("choose-raster").onclick = () => chooseFiles();
  button("choose-layer").onclick = () => chooseFiles("", (given) => take(given, true));
  button("example-raster").onclick = () =>
    store.change(EXAMPLE, { notice: "This is the example, with its own settings." });
  setUpLayers(store);

  const text = (/** @type {string} */ pasted) => {
    if (/^\s*\{/.test(pasted)) return askRoles(store, [[{ name: "pasted.geojson", text: pasted }]]);
    element("raster-pasted").toggleAttribute("open", true);
    setRaster([{ name: PASTED_NAME, text: pasted }]);
  };
  return {
    text,
    files: (given, target) => take(given, element("layers").contains(target ?? null)),
    claims: ({ name }) => FOR_SITES.test(name),
  };
}

/**
 * Adds files that come after the one that they go with.
 * @param {Store<Sites>} store
 * @param {Input[]} inputs
 */
function addCompanions(store, inputs) {
  const { raster, within, excluded, outline, layers, companions } = store.doc;
  const lists = { raster, companions };
  for (const input of inputs) {
    const mains = [...raster.slice(0, 1), ...within, ...excluded, ...outline, ...layers];
    const main = mains.find(({ name }) => input.name.startsWith(`${stemOf(name)}.`));
    if (!main) throw new Error(`${input.name} goes with a file of the same name; drop that first, or both together`);
    const role = main === raster[0] ? "raster" : "companions";
    lists[role] = [...lists[role].filter(({ name }) => name !== input.name), input];
  }
  store.change(lists, { notice: inputs.length > 0 ? `Added ${listOf(inputs.map(({ name }) => name))}.` : "" });
}
