// The Sites view: a raster, a footprint, and the best places for it.

import { StampEditor } from "../board/stamp-editor.js";
import { canvas, element, input, make, select } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { Task } from "../lib/task.js";
import { showVerdict } from "../lib/verdict.js";
import { exampleRaster } from "./example.js";
import { HeatMap } from "./map.js";
import { siteTable, verdictOn } from "./results.js";
import { readingJob, setUpSource } from "./source.js";

/** @import { Placed } from "./results.js" */

/** @type {Record<string, string>} */
const FORMATS = { geojson: "GeoJSON", csv: "CSV" };

/** @returns {() => void} to be called when the view is shown */
export function setUpSites() {
  const map = new HeatMap();
  const overview = new Task("overview", element("map-status"));
  const placing = new Task("place?format=geojson&format=csv", element("sites-answer"), element("place-command"));
  const footprint = input("footprint");
  /** @type {File[]} the raster, then any that go with it */
  let files = [];

  const show = (/** @type {Placed | undefined} */ placed) => {
    map.showSites(placed?.placements ?? [], placed?.stamps ?? []);
    element("site-table").replaceChildren(...siteTable(placed?.placements ?? [], (site) => map.closeIn(site)));
    if (placed) editor.show(placed.stamps[0]);
  };
  const place = () => {
    const job = { ...readingJob(files[0]), ...placingJob() };
    show(undefined);
    element("site-downloads").replaceChildren();
    showVerdict(element("sites-verdict"), { kind: "waiting" });
    const finished = (/** @type {Placed[]} */ [placed]) => {
      show(placed);
      if (!placed?.placements) element("site-downloads").replaceChildren();
      showVerdict(element("sites-verdict"), verdictOn(placed, job));
    };
    placing.run(() => job, finished, { files, delay: 150, listen: (name, data) => name === "file" && offer(data) });
  };
  const load = (/** @type {File[]} */ chosen) => {
    files = chosen;
    element("raster-name").textContent = files[0].name;
    map.showHeat(null);
    overview.run(
      () => readingJob(chosen[0]),
      ([found]) => found && map.showHeat(found),
      { files, delay: 150 },
    );
    place();
  };
  const editor = new StampEditor(canvas("footprint-editor"), (picture) => {
    footprint.value = picture;
    select("footprint-name").value = "";
    place();
  });

  setUpSource(load);
  element("reading").onchange = () => load(files);
  element("placing").onchange = ({ target }) => {
    if (target === footprint) select("footprint-name").value = "";
    footprint.value = select("footprint-name").value || footprint.value;
    input("site-gap").disabled = input("site-overlap").checked;
    place();
  };
  return () => files.length > 0 || load(exampleRaster());
}

function placingJob() {
  const [count, gap] = [input("site-count").valueAsNumber || 1, input("site-gap").value.trim()];
  const overlap = input("site-overlap").checked;
  const apart = !overlap && count > 1;
  return {
    stamp: [input("footprint").value.trim()],
    turn: select("site-turn").value || undefined,
    maximize: select("site-aim").value === "maximize" || undefined,
    top: overlap ? count : undefined,
    count: apart ? count : undefined,
    gap: apart && gap && gap !== "0" ? gap : undefined,
    time_limit: select("site-effort").value || undefined,
  };
}

/** @param {{format: string, text: string}} file */
function offer({ format, text }) {
  const onclick = () => download(new File([text], `sites.${format}`));
  element("site-downloads").append(make("button", { type: "button", onclick }, `Download ${FORMATS[format]}`));
}
