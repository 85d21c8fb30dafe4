// The Sites view under the random walk. It writes the command's flags from the fields as they are shown.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exampleRaster } from "../../page/sites/example.js";
import { SCRATCH } from "../hosts.js";
import { command } from "./walk.js";

const GRIDS = ["2 5 2 7\n3 2 5 8\n1 2 3 9\n8 2 1 2", "5 -9999 7 1\n8 9 3 1\n4 4 4 2", "1 2\n3 x", "4,1,1,6,2"];
const esri = (side) => `ncols 4\nnrows 4\nxllcorner 0\nyllcorner ${-4 * side}\ncellsize ${side}\n${GRIDS[0]}\n`;
const box = (width, height) => JSON.stringify({ type: "Polygon", coordinates: [[[0, 0], [width, 0], [width, -height], [0, -height], [0, 0]]] });

const TEXTS = {
  "raster-text": GRIDS,
  "raster-nodata": ["", "", "2", "none", "-9999"],
  "raster-fill": ["", "", "0", "x"],
  "raster-crs": ["", "", "", "EPSG:32613"],
  "raster-cellsize": ["", "", "30m"],
  "raster-band": ["1", "1", "1", "2"],
  footprint: ["#", "##", "T", "rect:2x2", "rect:60m", "1ha", "nonsense"],
  "site-count": ["1", "2", "3", "0"],
  "site-gap": ["", "0", "1", "45m", "far"],
  "site-spacing": ["", "", "2", "70m"],
  "site-setback": ["", "", "1m"],
  "site-angle": ["", "", "0", "0, 45"],
  "site-measure": ["", "", "max(grid)", "mean(slope(grid))"],
  "site-require": ["", "", "max(grid) <= 8", "min(grid) >= 2\nmean(grid) < 99", "grid <"],
};

const ROLES = ["raster", "within", "excluded", "outline", "layers", "companions"];
const EXAMPLE = await Promise.all(exampleRaster().map(async (file) => `${file.name}\n${await file.text()}`));

/** Writes the link's files into a folder, and returns that with their names by role. */
function saved(link) {
  const files = Object.fromEntries(ROLES.map((role) => [role, link.getAll(role)]));
  if (files.raster.length === 0) files.raster = EXAMPLE;
  const folder = join(SCRATCH, createHash("sha256").update(JSON.stringify(files)).digest("hex"));
  mkdirSync(folder, { recursive: true });
  const save = (field) => {
    const [name] = field.split("\n", 1);
    writeFileSync(join(folder, name), field.slice(name.length + 1));
    return name;
  };
  return { folder, ...Object.fromEntries(ROLES.map((role) => [role, files[role].map(save)])) };
}

function flagsOf(fields, { raster, within, excluded, outline, layers }) {
  const [mode, count] = [fields["site-mode"], fields["site-count"]];
  const areApart = mode === "most" || (mode !== "overlap" && count !== "1");
  const angles = fields["site-angle"].split(/[\s,]+/).filter(Boolean);
  const flags = {
    ...Object.fromEntries(["band", "nodata", "header", "xyz", "fill", "crs"].map((flag) => [flag, fields[`raster-${flag}`]])),
    ...{ "row-labels": fields["raster-labels"], "cell-size": fields["raster-cellsize"], "time-limit": "300ms" },
    ...{ stamp: outline[0] ? `@${outline[0]}` : fields.footprint, angle: angles, turn: !angles[0] && !outline[0] && fields["site-turn"] },
    ...{ score: fields["site-measure"] || fields["site-score"], maximize: fields["site-aim"] === "high" },
    ...{ within, exclude: excluded.map((name) => `@${name}`), require: fields["site-require"].split("\n") },
    ...(within[0] && { each: fields["site-each"], setback: fields["site-setback"] }),
    ...(areApart && { gap: fields["site-gap"], spacing: fields["site-spacing"], distinct: mode === "distinct" }),
    ...{ top: ["overlap", "distinct"].includes(mode) && count, count: areApart && { most: "max", apart: count }[mode] },
    layer: layers.map((name) => `${name.split(".")[0].replace("-", "_")}=${name}`),
  };
  const words = Object.entries(flags).flatMap(([flag, values]) => [values].flat().filter(Boolean).map((value) => `--${flag}=${value}`));
  return [...words, raster[0]];
}

function check({ link, fields, own: { kind, headline, listed, isStopped } }) {
  const files = saved(new URLSearchParams(link));
  const words = ["place", ...flagsOf(fields, files)];
  const results = command(words, "", files.folder);
  const said = `the page says ${kind}, ${headline}, and ${words.join(" ")} says ${JSON.stringify(results)?.slice(0, 200)}`;
  if (!results) return assert.equal(kind, "none", said);
  if (kind === "none" || kind === "unproved") return assert(isStopped || results.some(({ stopped }) => stopped), said);
  if (results.some(({ stopped }) => stopped)) return undefined;
  const placements = results.flatMap((result) => result.placements ?? []);
  assert.equal(kind, placements.length > 0 ? "proved" : "impossible", said);
  assert.equal(listed, Math.min(placements.length, 200), said);
  const figure = Number(headline.split(" ").at(-1).replaceAll(",", ""));
  return assert(!(Math.abs(figure - results[0].cost) > 1e-7 * Math.abs(figure)), said);
}

export const SITES = {
  view: "sites",
  texts: (id, random) => random.pick(TEXTS[id]),
  pastes: [...GRIDS, box(3, 2), box(2, 4)],
  files: [
    ...GRIDS.map((text) => ({ "costs.csv": text })),
    { "costs.asc": esri(1) },
    { "costs.asc": esri(30), "costs.prj": 'LOCAL_CS["Plot",UNIT["metre",1]]' },
    ...[box(1, 1), box(4, 3), "{"].map((text) => ({ "export.geojson": text })),
  ],
  edits(action) {
    const special = { "role-within": "within", "role-excluded": "excluded", "role-layers": "layers", "role-outline": "outline" };
    const others = { "raster-text": ["raster"], "condition-examples": ["require"], "footprint-name": ["footprint"], "footprint-editor": ["footprint"] };
    if (action.startsWith("aim-")) return ["score", "aim"];
    return others[action] ?? [special[action] ?? action.replace(/^(raster|site)-/, "")];
  },
  loses: (key, before, after) => before.getAll(key).some((value) => !after.getAll(key).includes(value)),
  reads: ($) => ({
    kind: $("#sites-verdict:not(.stale)")?.dataset.kind,
    headline: $("#sites-verdict strong").textContent,
    listed: $("#site-list").querySelectorAll(".site").length,
    isStopped: $("#sites [data-was-stopped]") !== null,
  }),
  check,
};
