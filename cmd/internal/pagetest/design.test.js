// The Design view.

import assert from "node:assert/strict";
import { VERDICT, scenarios } from "./tab.js";

const CLASSES = "#class-list";

scenarios("Design", {
  async "the goal counts"(tab) {
    await tab.open("view=design");
    await tab.set({ game: "flip" });
    await tab.sees("#worst", "The hardest board takes 6 presses");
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
      await tab.want(`$("#level-list").children.length`, "8");
    }
  },

  async "what isn't shown is said, and so are pars in the wrong order"(tab) {
    await tab.open("view=design");
    await tab.set({ "level-count": 100 });
    await tab.sees("#levels-note", "The first 120 of 400 boards");
    await tab.set({ "par-from": 10, "par-to": 3 });
    await tab.sees("#levels-status .error", "put the smaller one first");
  },

  async "Keep all just after typing keeps the new boards"(tab) {
    await tab.open("view=design");
    await tab.page.click("#level-count", { count: 3 });
    await tab.page.keyboard.type("3");
    await tab.click("#keep-all");
    await tab.sees("#pack-summary", "12 levels: every par is proved");
  },

  async "a pack is edited, saved, reopened and played through"(tab) {
    const saved = async () => (await tab.download(() => tab.click("#save-pack"))).trim().split("\n").map(JSON.parse);
    const act = (level, action) => tab.click(`#pack-list [aria-label^="Level ${level}: ${action}"]`);
    await tab.open("view=design");
    await tab.set({ symmetry: "mirror", "level-count": 1 });
    for (const id of ["keep-all", "keep-all"]) await tab.click(`#${id}`);
    await tab.sees("#toasts", "Left out 4 boards");
    await tab.click("#add-drawn");
    await tab.settle();
    const [, fourPresses] = await saved();
    await tab.page.type("#pack-list input", "<b>First");
    for (const [level, action] of [[3, "Drop"], [2, "Another"], [1, "Move it later"]]) await act(level, action);
    const levels = await saved();
    assert.deepEqual(levels.map(({ name, presses }) => `${name} ${presses}`), ["1 4", "<b>First 3", "3 6", "4 5"]);
    assert.notDeepEqual(levels[0].board, fourPresses.board);
    assert.deepEqual(levels[0].board, levels[0].board.map((row) => row.toReversed()));

    await tab.openAfresh("view=design");
    await tab.drop({ "pack.jsonl": [...levels, { ...levels[0], presses: 9 }, levels[1]].map((level) => JSON.stringify(level)).join("\n") });
    await tab.sees("#pack-summary", "6 levels: 2 with a fault");
    await tab.sees("#pack-list", /It takes 4, not 9.*It repeats level 2/);
    await tab.click("#play-pack");
    await tab.click("#next-level");
    await tab.sees("#level-name", "Level 2 of 6 · <b>First · par 3");
    await tab.sees(VERDICT, "3 presses");
    assert.equal(await tab.text("#move-list"), "");
  },

  async "the hardest board shows at any size, and each click gives new boards"(tab) {
    await tab.open("view=design");
    const boards = () => tab.value(`$("#level-list canvas").toDataURL()`);
    const first = await boards();
    await tab.click("#new-boards");
    await tab.settle();
    assert.notEqual(await boards(), first);
    await tab.set({ rows: 19, cols: 19 });
    await tab.sees("#worst", /found takes \d+ presses, and none takes more than/);
    await tab.sees("#histogram", "In a sample");
    await tab.want(`$("#hardest canvas") !== null`, "true");
  },

  async "a check that was stopped finds no fault"(tab) {
    const level = { rules: {}, board: Array(159).fill(Array(159).fill(1)), presses: 9000 };
    await tab.open("view=design");
    await tab.pasteAtOnce(JSON.stringify(level));
    await tab.sees("#pack-status .progress:not([hidden])", "2 s");
    await tab.value(`$("#pack-status .progress button").click()`);
    await tab.settle();
    assert.equal(await tab.text("#pack-summary"), "1 level, not all checked.");
  },

  async "Undo takes back the steps in their order, also among the rules"(tab) {
    await tab.open("view=design");
    await tab.set({ "par-to": 7, colors: 3, seed: 5 });
    await tab.click("#undo");
    await tab.click("#undo");
    assert.deepEqual(await Promise.all(["par-to", "colors", "seed"].map((id) => tab.field(id))), ["7", "2", "0"]);
    await tab.set({ colors: 4 });
    await tab.click("#undo");
    await tab.click("#redo");
    assert.deepEqual(await Promise.all(["colors", "seed"].map((id) => tab.field(id))), ["4", "0"]);
  },

  async "Undo takes back where the counters start"(tab) {
    await tab.open("view=design");
    await tab.set({ seed: 5, outline: "counters", "counter-starts": "1 0 0 1" });
    await tab.click("#undo");
    assert.deepEqual(await Promise.all(["counter-starts", "seed"].map((id) => tab.field(id))), ["0 0 0 0", "5"]);
    await tab.click("#redo");
    assert.equal(await tab.field("counter-starts"), "1 0 0 1");
  },

  async "a link holds the pars, the seed and the boards"(tab) {
    await tab.open("view=design");
    const values = { "par-to": "8", seed: "77", "class-boards": "10\n\n01" };
    await tab.set(values);
    await tab.openAfresh((await tab.link()).split("#")[1]);
    for (const [id, value] of Object.entries(values)) assert.equal(await tab.field(id), value);
  },
});
