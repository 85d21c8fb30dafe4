// The Puzzle view keeps what the user entered, and shows all of an answer.

import assert from "node:assert/strict";
import { COMMAND, VERDICT, scenarios } from "./tab.js";

const TOAST = "#toasts";

async function start(tab, board) {
  await tab.open();
  await tab.paste(board);
}

scenarios("what the user entered", {
  async "a game puts its rules on a pasted board"(tab) {
    await start(tab, "bwwb/bbwb/bwwb/bwww");
    await tab.set({ game: "flip" });
    await tab.sees(VERDICT, "Proved4 presses");
    await tab.set({ game: "hex" });
    await tab.sees(TOAST, "an example of Hexagons");
    await tab.click(`${TOAST} button`);
    await tab.sees(COMMAND, "--board 1001/1101/1001/1000 --goal uniform");
  },

  async "switches keep the board, and their wiring is kept for later"(tab) {
    await tab.open();
    await tab.set({ colors: 3 });
    await tab.paste("200/010/000");
    await tab.click("#by-switches");
    await tab.set({ "switch-name": "<b>top</b>" });
    await tab.dragAlong(3, 0);
    const wired = '"colors":3,"buttons":[{"cells":[0,1,2],"name":"<b>top</b>"}]},"board":[[2,0,0],[0,1,0],[0,0,0]]';
    await tab.sees(COMMAND, wired);
    await tab.click("#by-stamps");
    await tab.sees(COMMAND, "--board 200/010/000 --colors 3");
    await tab.click("#by-switches");
    await tab.sees(COMMAND, wired);
    await tab.sees("#panel", "<b>top</b>");
  },

  async "Clear and Fill change the pattern while it is shown"(tab) {
    await start(tab, "10/01");
    await tab.click("#tool-goal");
    await tab.click("#fill");
    await tab.sees(COMMAND, "--board 10/01 --target 11/11");
    await tab.click("#clear");
    await tab.sees(COMMAND, "--board 10/01 --target 00/00");
  },

  async "paint leaves a hole, and one undo takes back a stroke"(tab) {
    await start(tab, "000/0_0/000");
    await tab.click("#tool-paint");
    await tab.dragAlong(3, 1);
    await tab.sees(COMMAND, "--board 000/1_1/000");
    await tab.click("#undo");
    await tab.sees(COMMAND, "--board 000/0_0/000");
  },

  async "every tool and rule reaches the job"(tab) {
    await start(tab, "000/000/000");
    for (const [tool, cell] of Object.entries({ paint: 0, holes: 2, locks: 4, costs: 6, goal: 8 })) {
      await tab.click(`#tool-${tool}`);
      await tab.clickCell(3, Math.floor(cell / 3), cell % 3);
    }
    await tab.clickCell(5, 1, 1, "#stamp-editor");
    await tab.set({ colors: 3, edge: "wrap", turn: "rotate" });
    await tab.sees(COMMAND, "--board 10_/000/000 --stamp '##./###/.#.' --turn rotate --edge wrap --colors 3 ");
    await tab.sees(COMMAND, "--target '00?/000/001' --locked 000/010/000 --costs '1 1 1/1 1 1/3 1 1'");
  },

  async "a board of another size drops the pattern and the locks, and says so"(tab) {
    await tab.open();
    await tab.set({ game: "merlin" });
    await tab.click("#tool-locks");
    await tab.clickCell(3, 0, 0);
    await tab.paste("11/11");
    await tab.sees(TOAST, "Dropped the pattern to reach, the locks and the switches.");
    await tab.sees(COMMAND, /--board 11\/11$/);
  },

  async "an empty or bad size leaves the old one"(tab) {
    await tab.open();
    await tab.set({ rows: "", cols: 2.5 });
    assert.deepEqual([await tab.field("rows"), await tab.field("cols")], ["5", "5"]);
    await tab.sees(".remark", "Columns takes a whole number from 1 to 500, not 2.5. It stays 5.");
  },

  async "a change of rules asks about the board at the start"(tab) {
    await start(tab, "110/100/000");
    await tab.click("#step");
    await tab.sees(VERDICT, "Solved in 1 press");
    await tab.set({ game: "fridge" });
    await tab.sees(VERDICT, "Impossible");
    await tab.click("#undo");
    await tab.set({ edge: "wrap" });
    await tab.sees(TOAST, "Back at the start.");
    await tab.sees(COMMAND, "--board 110/100/000 --edge wrap");
  },

  async "counters say when a press has overshot, and start again under new targets"(tab) {
    await start(tab, '{"counters":true,"start":[0,0],"goal":[1,2],"buttons":[{"cells":[0,1]},{"cells":[1]}]}');
    await tab.click("#panel button");
    await tab.click("#panel button");
    await tab.sees(VERDICT, "No solution from here");
    await tab.set({ "counter-goals": "1 1" });
    await tab.sees(VERDICT, "Proved1 press");
    await tab.set({ "counter-goals": "1" });
    await tab.sees(TOAST, "the wires to cells that are gone");
  },

  async "the first taps enter a board, and its solution shows at once"(tab) {
    await tab.open();
    await tab.click("#clear");
    for (const [row, col] of [[0, 0], [0, 1], [1, 0]]) await tab.clickCell(5, row, col);
    await tab.sees(VERDICT, "Proved1 press");
    assert.equal(await tab.describe(0, 0), "row 0, column 0: lit, to be pressed");
  },

  async "a look at another game keeps the board"(tab) {
    await start(tab, "1100/1000");
    for (const game of ["hex", "merlin", "lights-out"]) {
      await tab.set({ game });
      await tab.settle();
    }
    await tab.sees(COMMAND, /--board 1100\/1000$/);
  },

  async "a refused text offers its setting, which doesn't outlast it"(tab) {
    await start(tab, "XOX/OXO");
    await tab.click("#paste-offers button:last-child");
    await tab.sees(COMMAND, /--board 101\/010$/);
    await tab.paste("110/100");
    await tab.sees(COMMAND, /--board 110\/100$/);
    await tab.paste("🟥🟩\n🟩🟩");
    await tab.click("#paste-offers button");
    await tab.sees(COMMAND, /--board 01\/11$/);
    await tab.paste("120/100");
    await tab.click("#paste-offers button");
    await tab.sees(COMMAND, /--board 120\/100 --colors 3$/);
    await tab.paste("living room, hall\nhall, attic");
    await tab.click("#paste-offers button:last-child");
    await tab.sees("#move-list", "hall");
    await tab.click("#step");
    await tab.click("#edit-graph");
    await tab.click("#paste .primary");
    await tab.sees(COMMAND, '"nodes":["living room","hall","attic"]');
    await tab.sees(COMMAND, '"board":[[1,1,1]]');
  },

  async "a level opens in Play, and leaves its pack alone"(tab) {
    await tab.open();
    await tab.click("#tool-holes");
    await tab.clickCell(5, 0, 0);
    await tab.click("#show-design");
    await tab.click("#level-list button");
    await tab.value(`window.tile = $("#level-list button"); 0`);
    await tab.sees(VERDICT, "3 presses");
    await tab.click("#show-solution");
    await tab.clickCell(5, ...(await tab.text("#move-list button")).split(",").map(Number));
    await tab.sees(VERDICT, "2 presses to go");
    await tab.click("#show-design");
    assert(await tab.value("tile.isConnected"));
  },

  async "a mark does what it says"(tab) {
    await start(tab, '{"rules":{"stamps":["#","diagonal"]},"board":[[1,0,1],[0,1,0],[1,0,1]]}');
    assert.equal(await tab.describe(1, 1), "row 1, column 1: lit, to be pressed B");
    await tab.clickCell(3, 1, 1);
    await tab.sees(VERDICT, "Solved in 1 press");
  },

  async "a lever is chosen, not pulled, while Wires is on"(tab) {
    await tab.open();
    await tab.set({ game: "levers" });
    await tab.click("#tool-wires");
    await tab.click("#panel button:nth-child(3)");
    await tab.sees("#tool-help", "Now wiring: C.");
    await tab.sees(COMMAND, '"board":[[1,0,0,1,0]]');
  },

  async "a reload during Play all keeps the progress, the undo steps and the settings"(tab) {
    await start(tab, Array(12).fill("1".repeat(12)).join("/"));
    await tab.click("#show-solution");
    await tab.click("#replay");
    await tab.want("location.hash", /presses=\d\d/);
    await tab.reload();
    await tab.sees(VERDICT, "to go");
    assert.deepEqual(await tab.value(`[$("#undo").ariaDisabled, $("#show-solution").checked]`), ["false", false]);
  },

  async "a reload keeps a change that the address had missed"(tab) {
    await start(tab, "110/100/000");
    const stale = JSON.stringify(await tab.link());
    await tab.click("#fill");
    await tab.value(`history.replaceState(null, "", ${stale}); history.replaceState = () => {}; 0`);
    await tab.reload();
    await tab.sees(COMMAND, /--size 3|111\/111\/111/);
  },

  async "Back returns to the view and the puzzle before"(tab) {
    await start(tab, "110/100/000");
    await tab.click("#show-design");
    await tab.click("#level-list button");
    await tab.sees(VERDICT, "3 presses");
    for (const view of ["design", "puzzle"]) {
      await tab.value("history.back()");
      await tab.want("document.body.dataset.view", view);
    }
    await tab.sees(COMMAND, "--board 110/100/000");
  },

  async "a pasted link opens, and a damaged one changes nothing"(tab) {
    await start(tab, "https://example.org/#v=1&size=2x2&board=2.og&stamp=plus&target=2.GQ&presses=1&now=2.Ug");
    await tab.sees(COMMAND, "--board 00/_1 --target '?0/10'");
    await tab.paste("https://example.org/#v=1&size=5x5&board=2.og");
    await tab.sees(TOAST, '"board" is damaged');
    await tab.sees(COMMAND, "--board 00/_1");
  },
});

scenarios("answers", {
  async "every game's solution plays out"(tab) {
    await tab.open();
    const games = await tab.value(`[...$("#game").options].slice(1).map(({ value }) => value)`);
    const odd = [
      '"stamps":["T"],"turn":"rotate","edge":"inside"',
      '"stamps":["12.../..3.1","1 -1 0"],"colors":5,"edge":"wrap","goal":"all:3","both_ways":true',
      '"stamps":["neighbors"],"grid":"hex","indents":[2,1,2],"colors":3',
      '"pieces":["L","#./##","21"],"turn":"all","colors":3',
    ];
    for (const game of [...games, ...odd]) {
      await tab.set({ outline: "counters" }); // no game keeps that board
      if (odd.includes(game)) await tab.paste(`{"rules":{${game}},"board":[[0,0,0,0],[0,null,0,0],[0,0,0,0]]}`);
      else await tab.set({ game });
      // A scramble may by chance be solved already.
      await tab.until(game, "Proved", async () => {
        await tab.value(`$("#scramble").click()`);
        await tab.settle();
        return tab.text(VERDICT);
      });
      await tab.playOut();
    }
  },

  async "the gallery's own examples can be solved"(tab) {
    await tab.open();
    for (const game of ["levers", "pieces", "counters"]) {
      await tab.set({ game });
      await tab.settle();
      await tab.sees(VERDICT, "Proved");
    }
  },

  async "the keyboard plays"(tab) {
    await tab.open("v=1&size=2x2&board=2.Zg"); // 01/01
    assert.equal(await tab.describe(0, 1), "row 0, column 1: lit");
    await tab.page.keyboard.type(" ");
    await tab.sees(COMMAND, "--board 10/00");
    await tab.page.keyboard.type("uh");
    await tab.sees("#announcer", "Press row 0, column 0.");
    await tab.page.keyboard.type("\nn");
    await tab.sees(VERDICT, "Solved in 2 presses");
  },

  async "a search shows one best, and Step uses the answer in hand"(tab) {
    await tab.open();
    await tab.set({ effort: "1m", rows: 159, cols: 159 });
    await tab.value(`$("#fill").click()`);
    await tab.sees(VERDICT, "presses so far");
    assert.doesNotMatch(await tab.text("#answer .progress"), /best|bound/);
    await tab.value(`$("#step").click()`);
    const left = (text) => Number(/([\d,]+) presses to go/.exec(text)[1].replace(",", ""));
    const before = left(await tab.sees(VERDICT, "to go"));
    assert.equal(await tab.value(`$("#step").click(); $("#answer").ariaBusy`), "false");
    assert.equal(left(await tab.text(VERDICT)), before - 1);
  },

  async "every possible typo is marked on the board and can be reached"(tab) {
    await start(tab, `1${"0".repeat(40)}`);
    await tab.set({ "stamp-text": "##", edge: "inside" });
    await tab.sees("#repair-list", "and 11 more");
    assert.match(await tab.describe(0, 3), /framed/);
    await tab.click("#repair-list button:last-child");
    await tab.sees("#repair-list", /0,40$/);
    await tab.click("#repair-list button:last-child");
    await tab.sees(VERDICT, "Proved40 presses");
  },

  async "holes and free cells differ in the pattern"(tab) {
    await start(tab, '{"rules":{"target":[[null,null,1]]},"board":[[null,0,0]]}');
    await tab.click("#tool-goal");
    assert.deepEqual(
      [await tab.describe(0, 0), await tab.describe(0, 1)],
      ["row 0, column 0: hole", "row 0, column 1: any colour"],
    );
  },

  async "other forms are pasted"(tab) {
    await start(tab, "2x2:c631,a"); // each cell flips itself and the next
    await tab.clickCell(2, 0, 0);
    await tab.clickCell(2, 0, 1);
    await tab.sees(VERDICT, "Solved in 2 presses");
    await tab.paste('{"colors":3,"start":[1,2],"buttons":[{"name":"left","cells":[0]},{"cells":[1],"cost":5}]}');
    await tab.sees(VERDICT, "3 presses, cost 7");
    await tab.drop({ "pack.txt": "Level 1: par 1\n11\n10\n\nLevel 2: par 1\n11\n01\n" });
    await tab.sees(TOAST, "the first of 2 boards");
  },
});

scenarios("messages and clicks", {
  async "a message leads to its field, and names no flag"(tab) {
    await start(tab, "012\n210\n");
    assert.doesNotMatch(await tab.sees("#paste .error", "Colours"), /--|"colors"|"board"/);
    await tab.click("#paste .error button");
    await tab.want("document.activeElement.id", "paste-colors");
  },

  async "a failed request can be tried again"(tab) {
    await tab.open();
    await tab.value(`window.working = fetch; fetch = () => Promise.reject(new TypeError()); 0`);
    await tab.set({ rows: 3, cols: 3, "stamp-name": "diagonal" });
    await tab.sees("#answer .error", "is gridstamp serve still running?");
    await tab.click("#show-design");
    await tab.sees("#facts-status .error", "still running?");
    await tab.value("fetch = working; 0");
    await tab.click("#facts-status .retry"); // which retries every card
    await tab.sees("#worst", "The hardest board");
    await tab.click("#show-puzzle");
    await tab.sees(COMMAND, "--stamp diagonal");
  },

  async "a click after typing isn't lost"(tab) {
    await tab.open();
    await tab.set({ game: "levers" });
    await tab.page.type("#switch-name", "first");
    await tab.click("#panel button:last-child");
    await tab.sees(COMMAND, /"name":"first".*"board":\[\[1,0,1,1,1\]\]/);
  },

  async "a double click plays one press, and the focus stays in the list"(tab) {
    await tab.open();
    await tab.page.mouse.click(...(await tab.point("#move-list button")), { count: 2 });
    await tab.sees(VERDICT, "4 presses to go");
    assert.equal(await tab.value("document.activeElement.parentElement.id"), "move-list");
  },
});
