// The Sites document as the jobs that the engine runs.

import { Failure } from "../lib/failure.js";
import { fileOf } from "../lib/files.js";
import { exampleRaster } from "./example.js";

/** @import { Job } from "../lib/api.js" */
/** @import { Sites } from "./sites.js" */

/** @param {string} choice */
const switchOf = (choice) => (choice ? choice === "true" : undefined);

/**
 * Returns the raster and then its sidecars.
 * @param {Sites} sites
 */
export async function rasterFiles({ raster }) {
  return raster.length > 0 ? Promise.all(raster.map(fileOf)) : exampleRaster();
}

/**
 * The part of a job that says what the grid is.
 * @param {Sites} sites
 * @returns {Promise<Job>}
 */
export async function gridJob(sites) {
  const { band, nodata, fill, crs, within, excluded } = sites;
  if (!Number.isFinite(Number(fill))) throw new Failure({ error: `"${fill}" is no number`, option: "fill" });
  return {
    file: (await rasterFiles(sites))[0],
    band: band > 1 ? band : undefined,
    nodata: nodata ? [nodata] : undefined,
    header: switchOf(sites.header),
    row_labels: switchOf(sites.labels),
    xyz: switchOf(sites.xyz),
    fill: fill ? Number(fill) : undefined,
    crs: crs || undefined,
    within: within.length > 0 ? await fileOf(within[0]) : undefined,
    exclude: excluded.length > 0 ? await Promise.all(excluded.map(fileOf)) : undefined,
  };
}

/**
 * @param {Sites} sites
 * @returns {Promise<Job>}
 */
export async function placeJob(sites) {
  const { footprint, outline, mode, count, gap, score } = sites;
  const angles = sites.angle.split(/[\s,]+/).filter(Boolean);
  const apart = mode === "most" || (mode === "apart" && count > 1);
  return {
    ...(await gridJob(sites)),
    stamp: [outline.length > 0 ? await fileOf(outline[0]) : footprint],
    turn: (angles.length === 0 && outline.length === 0 && sites.turn) || undefined,
    angle: angles.length > 0 ? angles : undefined,
    score: score === "sum" ? undefined : score,
    maximize: sites.aim === "high" || undefined,
    top: mode === "overlap" ? count : undefined,
    count: apart ? { most: "max", apart: count }[mode] : undefined,
    gap: apart && gap && gap !== "0" ? gap : undefined,
    each: (sites.each && sites.within.length > 0) || undefined,
    time_limit: sites.effort || undefined,
    outlines: true,
  };
}
