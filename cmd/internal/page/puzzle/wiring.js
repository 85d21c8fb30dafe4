// The form for switches that are wired by hand.

import { button, input, select, setChoices } from "../lib/dom.js";
import { switchName } from "./moves.js";
import { bindRule } from "./rules.js";

/** @import { Puzzle, Switch } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** Returns the switch that is being wired. */
export const chosenSwitch = () => Math.max(0, select("switch").selectedIndex);

/** @param {number} index */
export function chooseSwitch(index) {
  select("switch").selectedIndex = index;
  select("switch").dispatchEvent(new Event("change"));
}

/** @param {Puzzle} puzzle */
const switchesOf = ({ switches }) => switches ?? [];

/** @param {Puzzle} puzzle */
const costsOf = (puzzle) => puzzle.costs ?? switchesOf(puzzle).map(() => 1);

/** @param {number[]} costs */
const unlessPlain = (costs) => (costs.some((cost) => cost !== 1) ? costs : null);

/**
 * Switches that were added or removed no longer stand one on each cell.
 * @param {Switch[]} switches
 * @param {number[]} costs
 */
const panelOf = (switches, costs) => ({ switches, costs: unlessPlain(costs), onCells: false, locked: null });

/**
 * @param {Session} session
 * @param {() => void} editWires lets the user wire the chosen switch on the board
 */
export function setUpWiring(session, editWires) {
  const list = select("switch");
  session.store.watch(() => {
    const { puzzle } = session.position;
    const switches = switchesOf(puzzle);
    const chosen = Math.min(chosenSwitch(), switches.length - 1);
    setChoices(
      list,
      switches.map((_, index) => [String(index), switchName(puzzle, index)]),
    );
    list.selectedIndex = chosen;
    button("remove-switch").hidden = switches.length === 1;
  });
  const nameOf = (/** @type {Puzzle} */ puzzle) => switchesOf(puzzle)[chosenSwitch()]?.name ?? "";
  const costOf = (/** @type {Puzzle} */ puzzle) => (puzzle.switches ? costsOf(puzzle)[chosenSwitch()] : 1);
  bindRule(session, "switch-name", nameOf, (puzzle, name) => ({
    switches: switchesOf(puzzle).map((wired, index) => (index === chosenSwitch() ? { ...wired, name } : wired)),
  }));
  bindRule(session, "switch-cost", costOf, (puzzle, cost) => ({
    costs: unlessPlain(costsOf(puzzle).with(chosenSwitch(), cost)),
  }));
  list.onchange = () => {
    input("switch-name").value = nameOf(session.puzzle);
    input("switch-cost").valueAsNumber = costOf(session.puzzle);
    editWires();
  };
  button("wire-switch").onclick = editWires;
  button("add-switch").onclick = () => {
    session.changeRules((puzzle) => panelOf([...switchesOf(puzzle), { cells: [] }], [...costsOf(puzzle), 1]));
    chooseSwitch(list.length - 1);
  };
  button("remove-switch").onclick = () => {
    const gone = chosenSwitch();
    const edit = (/** @type {Puzzle} */ puzzle) =>
      panelOf(switchesOf(puzzle).toSpliced(gone, 1), costsOf(puzzle).toSpliced(gone, 1));
    const notice = `Removed switch ${switchName(session.puzzle, gone)}.`;
    chooseSwitch(Math.max(0, gone - 1));
    session.changeRules(edit, { notice, isAsked: true });
  };
}
