// Where the raster comes from: a dropped or chosen file, pasted text, or the example.

import { button, element, input, select, textArea, toast } from "../lib/dom.js";
import { MadeFile } from "../lib/export.js";
import { exampleRaster } from "./example.js";

/** @import { Job } from "../lib/api.js" */

/** Files that say where a raster lies, and may be dropped together with it. */
const isSidecar = (/** @type {File} */ file) => /\.(prj|tfw|wld|xml|msk)$/i.test(file.name);

/** @param {(files: File[]) => void} chosen gets the raster first */
export function setUpSource(chosen) {
  const [view, picker, text] = [element("sites"), input("raster-file"), textArea("raster-text")];
  const take = (/** @type {FileList | null | undefined} */ list) => {
    const files = [...(list ?? [])];
    const rasters = files.filter((file) => !isSidecar(file));
    if (rasters.length === 1) chosen([...rasters, ...files.filter(isSidecar)]);
    else toast("Give one raster, with its .prj file if it has one.");
  };
  picker.onchange = () => {
    take(picker.files);
    picker.value = "";
  };
  button("choose-raster").onclick = () => picker.click();
  button("example-raster").onclick = () => chosen([exampleRaster()]);
  text.oninput = () => text.value.trim() && chosen([new MadeFile([text.value], "costs.txt")]);
  // A file that is dropped beside the view would otherwise replace the page.
  document.ondragover = (event) => {
    if (view.hidden) return;
    event.preventDefault();
    view.classList.add("dropping");
  };
  document.ondragleave = () => view.classList.remove("dropping");
  document.ondrop = (event) => {
    if (view.hidden) return;
    event.preventDefault();
    view.classList.remove("dropping");
    take(event.dataTransfer?.files);
  };
}

/**
 * Returns the part of a job that says how to read the raster.
 * @param {File} raster
 * @returns {Job}
 */
export function readingJob(raster) {
  const [header, nodata] = [select("raster-header").value, input("raster-nodata").value.trim()];
  return {
    file: raster.name,
    band: input("raster-band").valueAsNumber > 1 ? input("raster-band").valueAsNumber : undefined,
    nodata: nodata ? [nodata] : undefined,
    header: header ? header === "true" : undefined,
    row_labels: input("raster-labels").checked || undefined,
  };
}
