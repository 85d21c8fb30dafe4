// A made-up landscape, so that the Sites view has something to show before it is given a raster.

import { MadeFile } from "../lib/export.js";

const [ROWS, COLS] = [90, 135];

/** Returns an ESRI ASCII grid of building costs in 30-metre cells, with a lake of no data, and its sidecar. */
export function exampleRaster() {
  const header = [
    `ncols ${COLS}`,
    `nrows ${ROWS}`,
    "xllcorner 500000",
    "yllcorner 4100000",
    "cellsize 30",
    "NODATA_value -1",
  ];
  const rows = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLS }, (__, col) => costAt(col, row)).join(" "),
  );
  return [
    new MadeFile([[...header, ...rows, ""].join("\n")], "example.asc"),
    new MadeFile(['LOCAL_CS["a made-up place",UNIT["metre",1]]\n'], "example.prj"),
  ];
}

/**
 * @param {number} x
 * @param {number} y
 */
function costAt(x, y) {
  let hills = 0;
  for (let wave = 1; wave <= 14; wave++) {
    const along = x * Math.cos(2.4 * wave) + y * Math.sin(2.4 * wave);
    hills += Math.sin(along * 0.075 * 1.2 ** wave + wave * wave) / 1.2 ** wave;
  }
  const rim = ((2 * x) / COLS - 1) ** 4 + ((2 * y) / ROWS - 1) ** 4;
  const inLake = Math.hypot((x - 100) / 1.4, y - 60) + 3 * hills < 8;
  return inLake ? -1 : Math.round(100 + 30 * hills + 45 * rim);
}
