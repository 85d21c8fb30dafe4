// The files beside the raster: parcels, places to avoid, a footprint, and the layers that conditions name.

import { button, dialog, element, setText, showButtons } from "../lib/dom.js";
import { layerName, renamed, stemOf } from "./sites.js";

/** @import { Input } from "../lib/files.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Sites } from "./sites.js" */

const ROLES = /** @type {const} */ (["within", "excluded", "outline", "layers"]);
/** These take one file, of shapes. */
const SINGLE_ROLES = ["within", "outline"];

/** @param {Input} input */
export const isShapes = ({ name }) => /\.(geojson|json|shp|zip|gpkg|kml|fgb)$/i.test(name);

/**
 * Returns the changes that take some files away from a role, with their companions.
 * @param {Sites} sites
 * @param {(typeof ROLES)[number]} role
 * @param {Input[]} gone
 */
export function without(sites, role, gone) {
  const goesWith = (/** @type {Input} */ { name }) => gone.some((main) => name.startsWith(`${stemOf(main.name)}.`));
  return { [role]: sites[role].filter((input) => !gone.includes(input)), companions: sites.companions.filter((input) => !goesWith(input)) };
}

/**
 * @param {Store<Sites>} store
 * @param {Input[][]} sets each a file and its companions. They are asked about one after the other
 */
export function askRoles(store, [set, ...others]) {
  const box = dialog("layer-role");
  if (!set) return box.close();
  setText(element("layer-role-name"), set[0].name);
  button("role-cancel").onclick = () => askRoles(store, others);
  for (const role of ROLES) {
    button(`role-${role}`).hidden = SINGLE_ROLES.includes(role) && !isShapes(set[0]);
    button(`role-${role}`).onclick = () => {
      const replaced = SINGLE_ROLES.includes(role) ? store.doc[role] : [];
      const rest = { ...store.doc, ...without(store.doc, role, replaced) };
      const [main, ...companions] = renamed(rest, set);
      const notice = replaced.length > 0 ? `${main.name} replaces ${replaced[0].name}.` : "";
      store.change({ [role]: [...rest[role], main], companions: [...rest.companions, ...companions] }, { notice });
      askRoles(store, others);
    };
  }
  return box.showModal();
}

/** @param {Store<Sites>} store */
export function setUpLayers(store) {
  store.watch(() => {
    const sites = store.doc;
    const files = ROLES.flatMap((role) => sites[role].map((input) => ({ role, input })));
    showButtons(element("layer-list"), files, (remove, { role, input }) => {
      const label = { within: "Within", excluded: "Avoid", outline: "Footprint", layers: layerName(input) }[role];
      setText(remove, `${label}: ${input.name} ✕`);
      remove.ariaLabel = `Remove ${input.name}`;
      remove.onclick = () => store.change(without(store.doc, role, [input]), { notice: `Removed ${input.name}.` });
    });
    showButtons(element("condition-examples"), examplesFor(sites), (add, condition) => {
      setText(add, `+ ${condition}`);
      add.onclick = () => store.change({ require: `${store.doc.require}\n${condition}`.trim() });
    });
  });
}

/**
 * Returns conditions to start from.
 * @param {Sites} sites
 */
function examplesFor({ layers }) {
  const ofLayers = layers.flatMap((input) => {
    const name = layerName(input);
    return isShapes(input) ? [`distance(${name}) <= 500m`, `distance(${name}) >= 100m`] : [`${name} in 1,2`, `mean(${name}) >= 1`];
  });
  return ["max(slope(grid)) <= 10", ...ofLayers];
}
