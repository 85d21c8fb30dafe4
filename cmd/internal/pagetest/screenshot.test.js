// Boards are read from screenshots in many styles. GRIDSTAMP_SEED draws others.

import assert from "node:assert/strict";
import { drawScreenshot } from "./pictures.js";
import { scenarios } from "./tab.js";

const COUNT = 48;
const FIRST = COUNT * Number(process.env.GRIDSTAMP_SEED ?? 0);

/** Runs in the page. */
async function read({ blob, ...drawn }) {
  const [{ Reading }, { pixelsOf }] = await Promise.all([import("/screenshot/reading.js"), import("/screenshot/framer.js")]);
  const picture = pixelsOf(document.createElement("canvas"), await createImageBitmap(blob));
  const { board, doubt } = new Reading(picture, { rows: 5, cols: 5, colors: 2 }).read();
  const rows = Array.from({ length: board.rows }, (_, row) => board.cells.slice(row * board.cols, (row + 1) * board.cols));
  return { drawn, doubt, colors: board.colors, board: rows.map((row) => row.filter((cell) => cell !== null)) };
}

/** Numbers the colours as they first appear. */
function renumbered(board) {
  const order = [...new Set(board.flat())];
  return board.map((row) => row.map((color) => order.indexOf(color)));
}

scenarios("screenshots", {
  async "nine in ten are read with no help, and the others ask for it"(tab) {
    await tab.open();
    const [helped, wrong] = [[], []];
    for (let seed = FIRST; seed < FIRST + COUNT; seed++) {
      const { drawn, doubt, colors, board } = await tab.page.evaluate(`(${drawScreenshot})(${seed}).then(${read})`);
      const [got, want] = [board, drawn.board].map((rows) => (drawn.hasOrder ? rows : renumbered(rows)).map((row) => row.join("")).join("/"));
      if (doubt) helped.push(`${drawn.name}: ${doubt.slice(0, 30)} ${got === want ? "It is right" : `It has ${colors} colours, ${got}`}`);
      else if (got !== want || colors !== drawn.colors) wrong.push(`${drawn.name}: ${got}, want ${want}`);
    }
    assert(wrong.length === 0 && helped.length <= COUNT / 10, `Wrong:\n${wrong.join("\n")}\nIn need of help:\n${helped.join("\n")}`);
  },

  async "a picture without a grid, or with every cell alike, is never a blank board"(tab) {
    await tab.open();
    for (const [tiles, doubt] of [[0, "No grid was found"], [4, "All the cells look alike"]]) {
      const png = await tab.page.evaluate((side) => {
        const pen = Object.assign(document.createElement("canvas"), { width: 300, height: 300 }).getContext("2d");
        pen.fillRect(0, 0, 300, 300);
        pen.fillStyle = "gold";
        for (let cell = 0; cell < side ** 2; cell++) pen.fillRect(30 + 60 * (cell % side), 30 + 60 * Math.floor(cell / side), 52, 52);
        return pen.canvas.toDataURL().split(",")[1];
      }, tiles);
      await tab.choose({ "game.png": Buffer.from(png, "base64") });
      await tab.sees("#screenshot-doubt", doubt);
    }
    await tab.click("#screenshot-states button");
    await tab.click("#screenshot-use");
    await tab.sees("#screenshot[open] #screenshot-doubt", "No cell is lit");
  },
});
