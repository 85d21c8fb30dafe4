// The Sites document as the jobs that the engine runs.

import { sentName } from "../lib/api.js";
import { Failure } from "../lib/failure.js";
import { fileOf } from "../lib/files.js";
import { exampleRaster } from "./example.js";
import { layerName } from "./sites.js";

/** @import { Job } from "../lib/api.js" */
/** @import { Sites } from "./sites.js" */

/** @param {string} choice */
const switchOf = (choice) => (choice ? choice === "true" : undefined);

/**
 * Returns the raster and then its sidecars.
 * @param {Sites} sites
 */
async function rasterFiles({ raster }) {
  return raster.length > 0 ? Promise.all(raster.map(fileOf)) : exampleRaster();
}

/**
 * Returns the files that the engine finds by the name of another, or by a name within a job's text.
 * @param {Sites} sites
 */
export async function sidecarsOf(sites) {
  const others = await Promise.all([...sites.companions, ...sites.layers].map(fileOf));
  return [...(await rasterFiles(sites)).slice(1), ...others];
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
    cell_size: sites.cellSize || undefined,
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
  const conditions = sites.require.split("\n").map((line) => line.trim()).filter(Boolean);
  const apart = mode === "most" || (mode !== "overlap" && count > 1);
  const hasParcels = sites.within.length > 0;
  return {
    ...(await gridJob(sites)),
    stamp: [outline.length > 0 ? await fileOf(outline[0]) : footprint],
    turn: (angles.length === 0 && outline.length === 0 && sites.turn) || undefined,
    angle: angles.length > 0 ? angles : undefined,
    score: sites.measure || (score === "sum" ? undefined : score),
    maximize: sites.aim === "high" || undefined,
    layer: sites.layers.length > 0 ? sites.layers.map((input) => `${layerName(input)}=${sentName(input)}`) : undefined,
    require: conditions.length > 0 ? conditions : undefined,
    top: ["overlap", "distinct"].includes(mode) ? count : undefined,
    distinct: (mode === "distinct" && apart) || undefined,
    count: apart ? { most: "max", apart: count }[mode] : undefined,
    gap: apart && gap && gap !== "0" ? gap : undefined,
    spacing: (apart && sites.spacing) || undefined,
    setback: (hasParcels && sites.setback) || undefined,
    each: (hasParcels && sites.each) || undefined,
    time_limit: sites.effort || undefined,
    outlines: true,
  };
}
