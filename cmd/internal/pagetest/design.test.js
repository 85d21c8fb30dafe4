// The Design view.

import assert from "node:assert/strict";
import { scenarios } from "./tab.js";

const CLASSES = "#class-list";

scenarios("Design", {
  async "the goal counts"(tab) {
    await tab.open("view=design");
    await tab.set({ game: "flip" });
    await tab.sees("#histogram", "The hardest board takes 6 presses");
    await tab.sees("#facts", "1 in 16");
    await tab.set({ rows: 1, cols: 2 });
    await tab.sees("#facts", "1 in 2");
    await tab.set({ cols: 3, "stamp-text": "##", edge: "inside" });
    await tab.sees("#facts", "solvedAll");
  },

  async "quiet patterns say how often each cell is pressed"(tab) {
    await tab.open("view=design");
    await tab.set({ rows: 8, cols: 8, colors: 3 });
    await tab.want(`$("#quiet-patterns canvas")?.ariaLabel`, "×2");
    assert((await tab.value(`$("#quiet-patterns canvas").clientWidth`)) >= 8 * 22);
  },

  async "twelve files are all classified, and random boards can be undone"(tab) {
    await tab.open("view=design");
    await tab.drop(Object.fromEntries(Array.from({ length: 12 }, (_, file) => [`${file}.txt`, `1${file % 2}\n`])));
    await tab.sees(CLASSES, "12 boards in 2 classes");
    const pasted = await tab.field("class-boards");
    await tab.click("#random-boards");
    await tab.click("#toasts button");
    assert.equal(await tab.field("class-boards"), pasted);
  },

  async "the only pair among many boards comes first"(tab) {
    await tab.open("view=design");
    await tab.set({ "stamp-text": "rect:2x7", edge: "inside" });
    const boards = Array.from({ length: 41 }, (_, index) => Math.min(index, 39).toString(2).padStart(7, "0"));
    await tab.paste(boards.map((row) => `${row}\n0000000`).join("\n\n"));
    await tab.sees(CLASSES, "The 30 largest classes are shown.A class of 2 boardsBoard 40Board 41");
  },

  async "a bad board is named, and its line selected"(tab) {
    await tab.open("view=design");
    await tab.paste("10\n\n01\n\n1x1\n\n11");
    assert.doesNotMatch(await tab.sees("#classes-status .error", "Board 3, line 5"), /boards\.txt|symbols/);
    assert.equal(
      await tab.value(`const area = $("#class-boards"); area.value.slice(area.selectionStart, area.selectionEnd)`),
      "1x1",
    );
  },

  async "hexagons and graphs are classified under their rules"(tab) {
    await tab.open("view=design");
    for (const game of ["hex", "cube"]) {
      await tab.set({ game });
      await tab.click("#random-boards");
      await tab.settle();
      await tab.sees(CLASSES, "12 boards in");
      await tab.click("#levels-form .primary");
      await tab.sees("#save-pack", "8 levels");
    }
  },

  async "what isn't shown is said, and so are pars in the wrong order"(tab) {
    await tab.open("view=design");
    await tab.set({ "level-count": 100 });
    await tab.sees("#levels-cut", "The first 120 of 400 levels");
    await tab.set({ "par-from": 10, "par-to": 3 });
    await tab.sees("#levels-status .error", "put the smaller one first");
  },

  async "Download just after typing saves the new pack"(tab) {
    await tab.open("view=design");
    await tab.page.click("#level-count", { count: 3 });
    await tab.page.keyboard.type("3");
    assert.equal((await tab.download(() => tab.click("#save-pack"))).trim().split("\n").length, 12);
  },

  async "a link holds the pars, the seed and the boards"(tab) {
    await tab.open("view=design");
    const values = { "par-to": "8", seed: "77", "class-boards": "10\n\n01" };
    await tab.set(values);
    await tab.openAfresh((await tab.link()).split("#")[1]);
    for (const [id, value] of Object.entries(values)) assert.equal(await tab.field(id), value);
  },
});
