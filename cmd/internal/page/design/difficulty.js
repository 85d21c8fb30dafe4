// How hard the rules can get: the hardest board, and how many boards need each number of presses.

import { CommandBox } from "../lib/command.js";
import { button, element, make, makeButton, setText } from "../lib/dom.js";
import { Task } from "../lib/task.js";
import { count, hugeNumber, number } from "../lib/words.js";
import { outlineJob } from "../puzzle/jobs.js";
import { levelTile } from "./tiles.js";

/** @import { Session } from "../puzzle/session.js" */
/** @import { Pack } from "./pack.js" */
/** @import { Play } from "./tiles.js" */

/**
 * @param {Session} session
 * @param {Pack} pack
 * @param {Play} play
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpDifficulty(session, pack, play) {
  const task = new Task("analyze", element("difficulty-status"));
  const command = new CommandBox(element("difficulty-command"));
  const longer = button("search-longer");

  /** @param {Record<string, any>} found */
  const show = (found) => {
    // Where the goal isn't "off", the engine gives the figures for both.
    const goal = found.worst_range_to_goal ? "_to_goal" : "";
    const [range, hardest, counted, sampled] = ["worst_range", "hardest", "by_presses", "sampled_by_presses"].map(
      (key) => found[key + goal],
    );
    if (!range) return;
    const [low, high] = range;
    const proved = `The hardest board takes ${count(low, "press")} to solve.`;
    const open = `The hardest board found takes ${count(low, "press")}, and none takes more than ${number(high)}.`;
    setText(element("worst"), low === high ? proved : open);
    longer.hidden = low === high;
    const keep = makeButton("Keep", () => pack.add([hardest]), { ariaLabel: "Keep the hardest board" });
    if (hardest) element("hardest").replaceChildren(levelTile(hardest, play, keep));
    if (counted ?? sampled) element("histogram").replaceChildren(histogram(counted ?? sampled, counted ? "Boards" : "In a sample"));
  };
  const search = (/** @type {string} */ limit) => {
    longer.hidden = true;
    command.show(null);
    for (const id of ["worst", "hardest", "histogram"]) element(id).replaceChildren();
    task.run({
      job: () => ({ ...outlineJob(session.puzzle), worst: true, time_limit: limit }),
      finished: ({ results: [found], command: line }) => {
        command.show(line);
        if (found) show(found);
      },
    });
  };
  longer.onclick = () => search("1m");
  return () => search("2s");
}

/**
 * @param {string[]} byPresses how many boards need 0, 1, 2… presses; a count may have thousands of digits
 * @param {string} heading
 */
function histogram(byPresses, heading) {
  const counts = byPresses.map(BigInt);
  const most = counts.reduce((largest, boards) => (boards > largest ? boards : largest), 1n);
  const rows = [...counts.keys()].slice(counts.findIndex(Boolean)).map((presses) => {
    const bar = make("div", { className: "bar" });
    bar.style.width = `${Number((counts[presses] * 1000n) / most) / 10}%`;
    const cells = [make("td", {}, hugeNumber(byPresses[presses])), make("td", { ariaHidden: "true" }, bar)];
    return make("tr", {}, make("th", { scope: "row" }, String(presses)), ...cells);
  });
  const head = make("tr", {}, make("th", { scope: "col" }, "Presses"), make("th", { scope: "col" }, heading));
  return make("table", { className: "histogram" }, make("thead", {}, head), make("tbody", {}, ...rows));
}
