// Whole jobs, which must work on every host, in every browser and at every size.

import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "./hosts.js";
import { COMMAND, SITES_VERDICT, VERDICT } from "./tab.js";

const example = (name) => join(ROOT, "examples", name);

async function pasteAs(tab, outline, text, colors = 2) {
  await tab.click("#open-paste");
  await tab.set({ "paste-outline": outline, "paste-text": text, "paste-colors": colors });
  await tab.click("#paste .primary");
  await tab.want(`$("#paste").open`, "false");
}

export const ONE_FOR_EACH_VIEW = {
  async "a board is pasted, played and undone"(tab) {
    await tab.open();
    await tab.sees(VERDICT, "Proved5 presses");
    await pasteAs(tab, "square", "110/100/000");
    await tab.clickCell(3, 2, 2);
    await tab.sees(COMMAND, "--board 110/101/011");
    await tab.sees(VERDICT, "2 presses to go");
    await tab.click("#undo");
    await tab.sees(COMMAND, "--board 110/100/000");
    for (const id of ["redo", "step", "step"]) await tab.click(`#${id}`);
    await tab.sees(VERDICT, "Solved in 3 pressesIt can be done in 1.");
    await tab.click("#restart");
    await tab.click("#replay");
    await tab.sees(VERDICT, "Solved in 1 pressNobody");
  },

  async "levels are made, saved and played, and boards classified"(tab) {
    await tab.open("view=design");
    await tab.sees("#facts", "1 in 4");
    await tab.sees("#worst", "15 presses");
    await tab.drop({ "boards.txt": "10\n\n01\n\n11\n" });
    await tab.sees("#class-list", "3 boards in 2 classes: 1 pair");
    await tab.set({ "par-to": 9, "par-from": 7, "level-count": 1 });
    await tab.sees("#levels-command", "gridstamp generate --size 5x5 --presses 7..9");
    await tab.click("#keep-all");
    const pack = await tab.download(() => tab.click("#save-pack"));
    assert.deepEqual(
      pack
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).presses),
      [7, 8, 9],
    );
    await tab.click("#pack-list .tile:last-child button");
    await tab.sees(VERDICT, "Proved9 presses");
  },

  async "the flattest site at any angle is found in each parcel"(tab) {
    await tab.open("view=sites");
    await tab.sees(SITES_VERDICT, "Proved");
    await tab.choose({}, example("valley.tif"), example("parcels.geojson"));
    await tab.click("#role-within");
    await tab.set({ footprint: "rect:90x150m", "site-score": "range", "site-angle": "0..165:15" });
    await tab.click("#site-each");
    await tab.sees(SITES_VERDICT, "ProvedRoom in 4 of 4 parcels");
    await tab.sees("#site-list", /^0-1North field: range \d+row \d+, column \d+at \d+°x .*lat 39\./);
    await tab.sees(
      "#place-command",
      "--within @parcels.geojson --stamp rect:90x150m --angle 0..165:15 --score range --each",
    );
    const { features } = JSON.parse(await tab.download(() => tab.click("#save-geojson")));
    assert.deepEqual(
      features.map(({ geometry }) => geometry.coordinates.flat(2).length),
      [5, 5, 5, 5],
    );
  },
};

const square = (x, y, width, height) =>
  JSON.stringify({
    type: "Polygon",
    coordinates: [
      [
        [x, y],
        [x + width, y],
        [x + width, y - height],
        [x, y - height],
        [x, y],
      ],
    ],
  });

export const MAIN_JOBS = {
  ...ONE_FOR_EACH_VIEW,

  async hexagons(tab) {
    await tab.open();
    await pasteAs(tab, "hex", " 1 1\n1 1 1\n 1 1");
    await tab.sees(VERDICT, "Proved1 press");
    await tab.tapAt(await tab.point("#board"));
    await tab.reload();
    await tab.sees(VERDICT, "Solved in 1 press");
  },

  async "a graph is pasted, drawn on and played"(tab) {
    await tab.open();
    await pasteAs(tab, "graph", "hall\nattic\n");
    await tab.sees(VERDICT, "Proved2 presses");
    await tab.sees("#move-list", "hallattic");
    await tab.click("#tool-edges");
    for (const node of [0, 1]) {
      await tab.describe(0, node);
      await tab.page.keyboard.press("Space");
    }
    await tab.sees(VERDICT, "Proved1 press");
    await tab.playOut();
  },

  async "dials on a cylinder turn backwards"(tab) {
    await tab.open();
    await tab.set({ game: "dials" });
    await pasteAs(tab, "square", "1101", 4);
    await tab.set({ edge: "cylinder" });
    await tab.sees("#move-list", /^0,0 −1$/);
    await tab.tapAt(await tab.spot("#board", [4, 1], [0.5, 0.5]));
    await tab.reload();
    await tab.sees(VERDICT, "Solved in 1 press");
  },

  async "pieces are shown one at a time"(tab) {
    await tab.open();
    await pasteAs(tab, "square", "110/000/011");
    await tab.click("#by-pieces");
    await tab.set({ "stamp-text": "##\n#\n#" });
    await tab.sees(VERDICT, "Proved3 pieces");
    const marked = [await tab.describe(0, 0), await tab.describe(2, 2)].map((words) => words.includes("to be pressed"));
    assert.notEqual(marked[0], marked[1]);
    await tab.clickCell(3, ...(marked[0] ? [0, 1] : [2, 1]));
    await tab.sees(VERDICT, "2 pieces to go");
    await tab.playOut();
  },

  async counters(tab) {
    await tab.open();
    // A phone has a list in place of the gallery.
    if (tab.touches) await tab.set({ game: await tab.value(`$("#game option:last-child").value`) });
    else await tab.click("#gallery button:last-child");
    await tab.set({ "counter-goals": "600000 900000 ? 4" });
    await tab.sees(VERDICT, "Proved900,000 presses");
    await tab.playOut();
  },

  async "an impossible board gets as near as possible"(tab) {
    await tab.open();
    await tab.paste("11111/11111/11011/11111/11110");
    await tab.sees(VERDICT, "Impossible");
    await tab.click("#closest");
    await tab.sees(VERDICT, "Proved1 cell left wrong");
    await tab.value(`while ($("#step").ariaDisabled === "false") $("#step").click()`);
    await tab.sees(COMMAND, /--board [0/]*1[0/]* --closest/);
  },

  async "as many panels as fit, shaped and kept off by polygons"(tab) {
    await tab.open("view=sites");
    await tab.paste(Array(4).fill("1 1 1 1 1 1").join("\n"));
    await tab.drop({ "chimney.geojson": square(0, 0, 3, 1) });
    await tab.click("#role-excluded");
    await tab.drop({ "panel.geojson": square(0, 0, 3, 1) });
    await tab.click("#role-outline");
    await tab.set({ "site-mode": "most" });
    await tab.sees(SITES_VERDICT, "Proved7 sites, total 21");
  },

  async "a board from a screenshot"(tab) {
    await tab.open();
    const png = await tab.page.evaluate(() => {
      const pen = Object.assign(document.createElement("canvas"), { width: 400, height: 400 }).getContext("2d");
      pen.fillStyle = "#f0e0d0";
      pen.fillRect(0, 0, 400, 400);
      [..."012102210001"].forEach((state, cell) => {
        const [x, y] = [80 + 60 * (cell % 4), 120 + 60 * Math.floor(cell / 4)];
        pen.fillStyle = `hsl(${[230, 0, 60][state] + cell} 70% ${[20, 45, 60][state] + (cell % 3)}%)`;
        pen.fillRect(x + 3, y + 3, 54, 54);
        pen.fillStyle = "white";
        pen.fillText("8", x + 27, y + 33);
      });
      return pen.canvas.toDataURL().split(",")[1];
    });
    await tab.choose({ "game.png": Buffer.from(png, "base64") });
    await tab.sees("#screenshot-found", "3 × 4 squares");
    await tab.tapAt(await tab.spot("#screenshot-board", [4, 3], [0.5, 0.5]));
    await tab.click("#screenshot-states button:last-child");
    // The correction and the order of the colours outlast a new frame.
    await tab.page.focus("#screenshot-picture");
    await tab.page.keyboard.press("ArrowRight");
    await tab.click("#screenshot .primary");
    await tab.sees(COMMAND, "--board 2212/0112/0002 --colors 3");
  },
};
