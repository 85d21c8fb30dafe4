// The Sites view.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, SCRATCH, commandPath, findProgram } from "./hosts.js";
import { SITES_VERDICT, scenarios } from "./tab.js";

const HOUSE = "2 5 2 7\n3 2 5 8\n1 2 3 9\n8 2 1 2\n";
const VALLEY = join(ROOT, "examples", "valley.tif");
const COMMAND = "#place-command .command:not([hidden])";

/** Returns a grid of 41² cells whose only low ones lie in row 20, around a column. */
const lowAt = (col) =>
  Array.from({ length: 41 }, (_, row) =>
    Array.from({ length: 41 }, (__, other) => (row === 20 && Math.abs(other - col) < 2 ? 1 : 9)).join(" "),
  ).join("\n");

async function readOut(tab, want) {
  await tab.settle();
  await tab.tapAt(await tab.point("#map"));
  await tab.sees("#read-out", want);
}

scenarios("Sites", {
  async "the example's settings go with the example"(tab) {
    await tab.open("view=sites");
    await tab.sees(COMMAND, "--count 5 --gap 4");
    await tab.paste(HOUSE.trim().replaceAll("\n", "/"));
    await tab.set({ "footprint-name": "T" });
    await tab.sees(SITES_VERDICT, "ProvedBest sum 7");
  },

  async "the form stays put after a control beside it was used"(tab) {
    await tab.open("view=sites");
    await tab.value(`document.querySelectorAll("#sites details").forEach((fold) => (fold.open = true))`);
    await tab.point("#site-effort");
    await tab.set({ "site-effort": "2s" });
    await tab.settle();
    const before = await tab.point("#site-count");
    await tab.value(`$("#site-list").style.height = "3rem"`);
    await tab.value("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    const middle = await tab.value(`const { top, height } = $("#site-count").getBoundingClientRect(); top + height / 2`);
    assert.equal(middle, before[1]);
  },

  async "another raster is shown whole"(tab) {
    await tab.open("view=sites");
    await tab.drop({ "first.txt": lowAt(11) });
    await tab.sees("#raster-name", "first.txt");
    await tab.set({ footprint: "###" });
    await tab.click("#site-list button");
    await readOut(tab, "row 20, column 11: 1");
    await tab.drop({ "second.txt": lowAt(30) });
    await tab.sees("#raster-name", "second.txt");
    await readOut(tab, "row 20, column 20: 9");
  },

  async "a size in metres never turns into cells"(tab) {
    await tab.open("view=sites");
    await tab.set({ footprint: "rect:30x60m" });
    await tab.paste(HOUSE);
    await tab.sees("#sites", /Cell size: 30m|\bCell size\b.*30m/);
    await tab.sees(SITES_VERDICT, "No answer");
    await tab.set({ "raster-cellsize": "30m" });
    await tab.sees(SITES_VERDICT, "Best sum 3");
  },

  async "a grid is typed key by key"(tab) {
    await tab.open("view=sites");
    await tab.click("#raster-text");
    await tab.page.keyboard.type("5 4 7\n9 9 99");
    await tab.page.keyboard.press("Backspace");
    await tab.set({ footprint: "#" });
    await tab.click("#aim-highest");
    await tab.sees(SITES_VERDICT, "Best mean 9");
  },

  async "files of one name are all kept, and a new raster of that name is read afresh"(tab) {
    const cell = (col) => JSON.stringify({ type: "Point", coordinates: [col + 0.5, -0.5] });
    await tab.open("view=sites");
    await tab.drop({ "a.txt": "1 2 3 4" });
    await tab.sees("#raster-name", "a.txt");
    await tab.set({ footprint: "#", "raster-nodata": "3" });
    for (const col of [0, 1]) {
      await tab.drop({ "export.geojson": cell(col) });
      await tab.click("#role-excluded");
    }
    await tab.sees(SITES_VERDICT, "Best sum 4");
    await tab.drop({ "a.txt": "1 2 3 5" });
    await tab.sees(SITES_VERDICT, "Best sum 3");
  },

  async "a layer's fault leaves the map, and says whose it is"(tab) {
    await tab.open("view=sites");
    await tab.drop({ "broken.geojson": '{"type":"Polygon"' });
    await tab.click("#role-within");
    await tab.sees("#layers .error", "broken.geojson");
    await tab.sees("#raster-facts", "90 × 135");
  },

  async "the whole question is the command's, with parcels from a Shapefile"(tab) {
    if (!findProgram("ogr2ogr")) return;
    execFileSync("ogr2ogr", ["-t_srs", "EPSG:5070", join(SCRATCH, "lots.shp"), join(ROOT, "examples", "parcels.geojson")]);
    await tab.open("view=sites");
    await tab.choose({}, VALLEY, ...["shp", "shx", "dbf", "prj"].map((kind) => join(SCRATCH, `lots.${kind}`)));
    await tab.click("#role-within");
    await tab.value(`HTMLInputElement.prototype.click = () => {}; $("#choose-layer").click()`);
    await tab.choose({}, VALLEY);
    await tab.click("#role-layers");
    await tab.click("#aim-flattest");
    await tab.set({ footprint: "2ha", "site-count": 2, "site-spacing": "400m", "site-setback": "40m", "site-require": "min(valley_2) >= 46" });
    await tab.click("#condition-examples button");
    const flags = "--stamp rect:2ha --score std --count 2 --spacing 400m --setback 40m --json".split(" ");
    const conditions = ["min(grid) >= 46", "max(slope(grid)) <= 10"].map((text) => `--require=${text}`);
    const { cost } = JSON.parse(execFileSync(commandPath(), ["place", VALLEY, ...flags, ...conditions, `--within=${join(SCRATCH, "lots.shp")}`]));
    await tab.sees(SITES_VERDICT, `ProvedTotal ${String(cost).slice(0, 6)}`);
    await tab.set({ "site-count": 40 });
    await tab.click("#site-each");
    await tab.sees(SITES_VERDICT, "40 sites don't fit in North field, Mill farm");
    await tab.set({ "site-count": 1, "site-require": "min(grid) >= 9000" });
    await tab.click("#site-each");
    await tab.sees(SITES_VERDICT, "No site meets min(grid) >= 9000");
  },

  async "Download just after typing saves the new sites"(tab) {
    await tab.open("view=sites");
    await tab.page.click("#footprint", { count: 3 });
    await tab.page.keyboard.type("rect:2x2");
    assert.match(await tab.download(() => tab.click("#save-csv")), /^rank.*\n1,\d+,\d+,0,4,/);
  },

  async "a zoom into a large raster shows its own cells"(tab) {
    const line = (row) => Array.from({ length: 2500 }, (_, col) => (row === 1 && col === 1234 ? 1 : 5 + (col % 3))).join(" ");
    await tab.open("view=sites");
    await tab.drop({ "wide.txt": [0, 1, 2].map(line).join("\n") });
    await tab.sees("#raster-name", "wide.txt");
    await tab.set({ footprint: "#" });
    await tab.click("#site-list button");
    await tab.until("the cell in the middle", /^row 1, column 1234: 1$/, async () => {
      await tab.tapAt(await tab.point("#map"));
      return tab.text("#read-out");
    });
  },

  async "the editor shows the chosen shape, even after an error"(tab) {
    await tab.open("view=sites");
    await tab.paste("1 2\n3 x");
    await tab.sees("#map-status .error", '"x"');
    assert.equal(
      await tab.value(`[...document.querySelectorAll("#sites .error")].filter((line) => line.textContent).length`),
      1,
    );
    await tab.set({ "footprint-name": "plus" });
    await tab.until("the editor", "row 2, column 2: amount 1", async () => {
      await tab.page.focus("#footprint-editor");
      for (const key of ["Home", "PageUp", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight"])
        await tab.page.keyboard.press(key);
      return tab.text("#announcer");
    });
    // Each turn has its own anchor, so the editor names none that the table might contradict.
    assert.doesNotMatch(await tab.text("#announcer"), /anchor/);
    await tab.clickCell(5, 1, 1, "#footprint-editor");
    assert.equal(await tab.field("footprint"), "##./###/.#.");
  },

  async "a spreadsheet's message leads to an answer, and the next raster is read afresh"(tab) {
    await tab.open("view=sites");
    await tab.paste("\tA\tB\nnorth\t1\t2\nsouth\t4\t8\n");
    assert.doesNotMatch(await tab.sees("#sites details .error", "First column"), /row_labels|--/);
    await tab.set({ "raster-header": "true", "raster-labels": "true" });
    await tab.sees(SITES_VERDICT, "Impossible");
    await tab.set({ footprint: "#", "raster-nodata": "1" });
    await tab.sees(SITES_VERDICT, "Best sum 2");
    await tab.drop({ "next.csv": "1,5\n6,7\n" });
    await tab.sees(SITES_VERDICT, "Best sum 1");
  },

  async "a count below 1 is refused"(tab) {
    await tab.open("view=sites");
    await tab.set({ "site-count": -3 });
    await tab.sees(".remark", "How many takes a whole number from 1 to 10,000, not -3. It stays 5.");
  },

  async "a GeoTIFF dropped on Puzzle comes here, and survives a reload"(tab) {
    await tab.open();
    await tab.choose({}, VALLEY);
    await tab.sees(COMMAND, "place valley.tif");
    await tab.set({ "site-score": "std" });
    await tab.reload();
    await tab.sees(SITES_VERDICT, "Best deviation");
    await tab.sees(COMMAND, "place valley.tif");
  },

  async "a link holds the settings, and asks for the file that it can't hold"(tab) {
    await tab.open("view=sites");
    await tab.choose({}, VALLEY);
    await tab.sees(COMMAND, "place valley.tif");
    await tab.set({ "site-count": 2, "raster-fill": 5 });
    await tab.openAfresh((await tab.link()).split("#")[1]);
    await tab.sees("#map-status .error", "needs the file valley.tif");
    await tab.choose({}, VALLEY);
    await tab.sees(COMMAND, "place valley.tif --fill 5 --stamp rect:3x3 --count 2");
  },

  async "files come zipped, oddly named, late or beside overviews"(tab) {
    await tab.open("view=sites");
    const grid = `ncols 4\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 10\n${HOUSE}`;
    await tab.choose({ 'a "b".asc.gz': gzipSync(grid), 'a "b".asc.ovr': "" });
    await tab.sees("#raster-name", 'a "b".asc');
    await tab.set({ footprint: "rect:20ft", "site-turn": "none" });
    await tab.drop({ 'a "b".prj': 'LOCAL_CS["Plot",UNIT["foot",0.3048]]' });
    await tab.sees(SITES_VERDICT, "Best sum 8");
  },

  async "a file that changed on disk is called that"(tab) {
    await tab.open("view=sites");
    const [path] = await tab.choose({ "costs.grid": HOUSE });
    await tab.sees(COMMAND, "costs.grid");
    appendFileSync(path, "1 1 1 1\n");
    utimesSync(path, 1, 1);
    await tab.set({ footprint: "T" });
    await tab.sees("#sites-answer .error", "has changed or moved");
  },

  async "a stopped map can be asked for again"(tab) {
    await tab.open("view=sites");
    await tab.value(`$("#raster-nodata").value = "7"; $("#raster-nodata").dispatchEvent(new Event("change"));
      $("#map-status .progress button").click()`);
    await tab.click("#map-status .retry");
    await tab.sees("#raster-facts", "90 × 135 cells of 30 m");
  },
});
