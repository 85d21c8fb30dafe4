// The Sites view.

import assert from "node:assert/strict";
import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT } from "./hosts.js";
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

  async "another raster is shown whole"(tab) {
    await tab.open("view=sites");
    await tab.drop({ "first.txt": lowAt(11) });
    await tab.sees("#raster-name", "first.txt");
    await tab.set({ footprint: "###" });
    await tab.click("#site-table button");
    await readOut(tab, "row 20, column 11: 1");
    await tab.drop({ "second.txt": lowAt(30) });
    await tab.sees("#raster-name", "second.txt");
    await readOut(tab, "row 20, column 20: 9");
  },

  async "sizes in metres become cells on a grid without metres"(tab) {
    await tab.open("view=sites");
    await tab.set({ footprint: "rect:30x60m" });
    await tab.paste(HOUSE);
    await tab.sees("#toasts", "now in cells: rect:1x2");
    await tab.sees(SITES_VERDICT, "Best sum 3");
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
    await tab.value(`const working = fetch; fetch = (...given) => { fetch = working;
      return new Response("event: done\\ndata: {}\\n\\n"); }; const stream = fetch; fetch = async () => stream(); 0`);
    await tab.value(`$("#raster-band").value = 1; $("#raster-nodata").value = "7"; $("#raster-nodata").dispatchEvent(new Event("change"));
      $("#map-status .progress button").click()`);
    await tab.click("#map-status .retry");
    await tab.sees("#read-out", "90 × 135 cells");
  },
});
