// Where the raster and the polygons come from: dropped or chosen files, pasted text, or the example.

import { button, dialog, element, setText, showButtons, textArea } from "../lib/dom.js";
import { bindTyping } from "../lib/fields.js";
import { inputOf } from "../lib/files.js";
import { chooseFiles } from "../lib/import.js";
import { listOf } from "../lib/words.js";
import { EXAMPLE, PASTED_NAME, withRaster } from "./sites.js";

/** @import { Input } from "../lib/files.js" */
/** @import { Importer } from "../lib/import.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Sites } from "./sites.js" */

/** Files that say where a raster lies or which of its cells count. */
const SIDECAR = /\.(prj|tfw|tifw|wld|xml|msk)$/i;
/** Files that lie beside a raster or a Shapefile and hold nothing that a search needs. */
const IGNORED = /\.(ovr|rrd|aux|dbf|shx|cpg|qix|sbn|sbx|qmd|qml)$/i;
const LAYER = /\.(geojson|json|shp|gpkg|kml)$/i;
const FOR_SITES = /\.(tiff?|asc|npy|xyz|geojson|prj)$/i;

const LAYER_ROLES = /** @type {const} */ (["within", "excluded", "outline"]);
const ROLE_NAMES = { within: "Within", excluded: "Avoid", outline: "Footprint" };

/**
 * @param {Store<Sites>} store
 * @returns {Importer}
 */
export function setUpSource(store) {
  const pastedOf = (/** @type {Sites} */ { raster }) => (raster[0]?.name === PASTED_NAME && raster[0].text) || "";
  const setRaster = (/** @type {Input[]} */ raster) => {
    const [changes, notice] = withRaster(store.doc, raster);
    store.change(changes, { notice });
  };
  // A grid that is being corrected keeps the settings for reading it.
  const area = textArea("raster-text");
  let replacesAll = true;
  area.onbeforeinput = () => (replacesAll = area.selectionEnd - area.selectionStart === area.value.length);
  bindTyping(store, area, pastedOf, (text, continued) => {
    const raster = [{ name: PASTED_NAME, text }];
    if (replacesAll || !pastedOf(store.doc)) setRaster(raster);
    else store.change({ raster }, { continued });
  });
  button("choose-raster").onclick = () => chooseFiles();
  button("choose-layer").onclick = () => chooseFiles(".geojson,.json");
  button("example-raster").onclick = () =>
    store.change(EXAMPLE, { notice: "This is the example, with its own settings." });
  store.watch(() => showLayers(store));

  const text = (/** @type {string} */ pasted) => {
    if (/^\s*\{/.test(pasted))
      return askRole(store, [{ name: `pasted-${store.doc.excluded.length + 1}.geojson`, text: pasted }]);
    element("raster-pasted").toggleAttribute("open", true);
    setRaster([{ name: PASTED_NAME, text: pasted }]);
  };
  const files = async (/** @type {File[]} */ given) => {
    const inputs = await Promise.all(given.filter(({ name }) => !IGNORED.test(name)).map(inputOf));
    const [sidecars, layers] = [SIDECAR, LAYER].map((kind) => inputs.filter(({ name }) => kind.test(name)));
    const rasters = inputs.filter((input) => !sidecars.includes(input) && !layers.includes(input));
    if (rasters.length > 1)
      throw new Error(`give one raster at a time, not ${listOf(rasters.map(({ name }) => name))}`);
    if (inputs.length === 0) throw new Error("none of these files is a raster or GeoJSON");
    if (rasters.length === 1) setRaster([...rasters, ...sidecars]);
    else if (layers.length === 0) addSidecars(store, sidecars);
    if (layers.length > 0) askRole(store, layers);
  };
  return { text, files, claims: ({ name }) => FOR_SITES.test(name) };
}

/**
 * @param {Store<Sites>} store
 * @param {Input[]} sidecars
 */
function addSidecars(store, sidecars) {
  const [raster, ...present] = store.doc.raster;
  const stem = raster?.name.replace(/\.[^.]*$/, "");
  const stranger = sidecars.find(({ name }) => !raster || !name.startsWith(`${stem}.`));
  if (stranger)
    throw new Error(`${stranger.name} goes with a raster of the same name; drop that first, or both together`);
  const kept = present.filter(({ name }) => !sidecars.some((other) => other.name === name));
  store.change({ raster: [raster, ...kept, ...sidecars] });
}

/**
 * @param {Store<Sites>} store
 * @param {Input[]} layers are asked about one after the other
 */
function askRole(store, [layer, ...others]) {
  const box = dialog("layer-role");
  const next = () => (others.length > 0 ? askRole(store, others) : box.close());
  setText(element("layer-role-name"), layer.name);
  button("role-cancel").onclick = next;
  for (const role of LAYER_ROLES) {
    button(`role-${role}`).onclick = () => {
      const present = store.doc[role].filter(({ name }) => name !== layer.name);
      const notice = role !== "excluded" && present.length > 0 ? `${layer.name} replaces ${present[0].name}.` : "";
      store.change({ [role]: role === "excluded" ? [...present, layer] : [layer] }, { notice });
      next();
    };
  }
  box.showModal();
}

/** @param {Store<Sites>} store */
function showLayers(store) {
  const layers = LAYER_ROLES.flatMap((role) => store.doc[role].map((layer) => ({ role, layer })));
  showButtons(element("layer-list"), layers, (remove, { role, layer }) => {
    setText(remove, `${ROLE_NAMES[role]}: ${layer.name} ✕`);
    remove.ariaLabel = `Remove ${layer.name}`;
    remove.onclick = () =>
      store.change(
        { [role]: store.doc[role].filter((other) => other !== layer) },
        { notice: `Removed ${layer.name}.` },
      );
  });
}
