// The main jobs, on both hosts, in both browsers and at both sizes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHROMIUM, FIREFOX, SCRATCH, commandPath, findProgram, startFirefox, startServer, startSite } from "./hosts.js";
import { MAIN_JOBS, ONE_FOR_EACH_VIEW } from "./jobs.js";
import { PHONE, SITES_VERDICT, VERDICT, scenarios } from "./tab.js";

const TRANSLATE = findProgram("gdal_translate");

/** Writes a tiled, compressed GeoTIFF of 5000² cells, whose position and CRS lie in its sidecars. */
function largeRaster() {
  const [seed, raster] = [join(SCRATCH, "seed.asc"), join(SCRATCH, "large.tif")];
  const cells = Array.from({ length: 2500 }, (_, cell) => 100 + ((cell * cell * 7919) % 997));
  writeFileSync(seed, `ncols 50 nrows 50 xllcorner 500000 yllcorner 4400000 cellsize 1000\n${cells.join(" ")}\n`);
  const options = "-q -outsize 5000 5000 -r bilinear -ot Int16 -a_srs EPSG:32613".split(" ");
  const layout = ["TILED=YES", "COMPRESS=DEFLATE", "PROFILE=BASELINE", "TFW=YES"].flatMap((option) => ["-co", option]);
  execFileSync(TRANSLATE, [...options, ...layout, seed, raster]);
  return [raster, `${raster}.aux.xml`, join(SCRATCH, "large.tfw")];
}

async function largeRasterAndStop(tab) {
  const files = largeRaster();
  const want = JSON.parse(execFileSync(commandPath(), ["place", files[0], "--stamp", "disc:90m", "--json"]));
  await tab.open("view=sites");
  await tab.choose({ "large.tif.ovr": "" }, ...files);
  await tab.sees("#raster-name", "large.tif with");
  await tab.set({ footprint: "disc:90m" });
  await tab.sees(SITES_VERDICT, `ProvedBest sum ${want.cost.toLocaleString("en-GB")}`);
  await tab.sees("#site-list", want.placements[0].x.toLocaleString("en-GB"));

  await tab.click("#show-puzzle");
  await tab.set({ effort: "1m", rows: 159, cols: 159 });
  await tab.value(`$("#fill").click()`);
  await tab.sees(VERDICT, "presses so far");
  await tab.value(`$("#answer .progress button").click()`);
  assert.match(await tab.sees(VERDICT, "Not proved"), /^(?!.*longer search)/);
}

for (const [host, startHost] of Object.entries({ server: startServer, "static site": startSite })) {
  scenarios(`${host}, desktop`, MAIN_JOBS, { startHost });
  scenarios(`${host}, phone`, MAIN_JOBS, { startHost, viewport: PHONE });
  scenarios(`${host}, Firefox`, ONE_FOR_EACH_VIEW, { startHost, startBrowser: startFirefox, program: FIREFOX });
  scenarios(`${host}, at size`, { largeRasterAndStop }, { startHost, program: TRANSLATE && CHROMIUM });
}
