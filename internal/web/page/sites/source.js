// Where the raster comes from: a dropped or chosen file, pasted text, or the example.

import { button, byId, element, input, select, textArea, toast } from "../lib/dom.js";
import { MadeFile } from "../lib/export.js";
import { onDrop, onPaste } from "../lib/import.js";
import { exampleRaster } from "./example.js";

/** @import { Job } from "../lib/api.js" */

/** Files that say where a raster lies, and may be dropped together with it. */
const isSidecar = (/** @type {File} */ file) => /\.(prj|tfw|wld|xml|msk)$/i.test(file.name);

/** @param {(files: File[]) => void} chosen gets the raster first */
export function setUpSource(chosen) {
  const [view, picker, text] = [element("sites"), input("raster-file"), textArea("raster-text")];
  // One raster's band or no-data value would misread the next.
  const forgetReading = () => byId("reading", HTMLFormElement).reset();
  const takeFiles = (/** @type {File[]} */ files) => {
    const rasters = files.filter((file) => !isSidecar(file));
    if (rasters.length !== 1) return toast("Give one raster, with its .prj file if it has one.");
    text.value = "";
    forgetReading();
    chosen([...rasters, ...files.filter(isSidecar)]);
  };
  const takeText = () => text.value.trim() && chosen([new MadeFile([text.value], "costs.txt")]);
  picker.onchange = () => {
    takeFiles([...(picker.files ?? [])]);
    picker.value = "";
  };
  button("choose-raster").onclick = () => picker.click();
  button("example-raster").onclick = () => takeFiles(exampleRaster());
  text.oninput = takeText;
  text.onbeforeinput = () => {
    if (text.selectionEnd - text.selectionStart === text.value.length) forgetReading();
  };
  onDrop(view, takeFiles);
  onPaste(view, (pasted) => {
    text.value = pasted;
    text.closest("details")?.setAttribute("open", "");
    forgetReading();
    takeText();
  });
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
    row_labels: select("raster-labels").value === "true" || undefined,
    crs: input("raster-crs").value.trim() || undefined,
  };
}
