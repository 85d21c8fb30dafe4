// The form for switches that are wired by hand.

import { button, element, input, onNumber, select } from "../lib/dom.js";
import { switchName } from "./moves.js";
import { UNWIRED, fromLevel } from "./puzzle.js";

/** @import { Switch } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** A first wiring to change, so that the form doesn't open empty. */
const EXAMPLE = fromLevel({
  board: [[1, 0, 0, 1, 0]],
  rules: {
    buttons: [
      [0, 2],
      [0, 1, 3],
      [1, 4],
      [2, 3],
      [2, 4],
    ].map((cells) => ({ cells })),
  },
});

/** Returns the switch that is being wired. */
export const chosenSwitch = () => Math.max(0, select("switch").selectedIndex);

/**
 * @param {Session} session
 * @param {() => void} editWires lets the user wire the chosen switch on the board
 */
export function setUpWiring(session, editWires) {
  const [list, name, cost] = [select("switch"), input("switch-name"), input("switch-cost")];
  const switches = () => session.puzzle.switches ?? [];
  const costs = () => session.puzzle.costs ?? switches().map(() => 1);
  const setSwitches = (/** @type {Switch[]} */ changed, /** @type {number[]} */ priced) => {
    session.edit({
      switches: changed,
      costs: priced.some((price) => price !== 1) ? priced : null,
      onCells: false,
      locked: null,
    });
  };
  const showChosen = () => {
    name.value = switches()[chosenSwitch()].name ?? "";
    name.placeholder = switchName(session.puzzle, chosenSwitch());
    cost.valueAsNumber = costs()[chosenSwitch()];
  };

  input("by-switches").onchange = () => session.edit(EXAMPLE);
  input("by-stamps").onchange = () => session.edit(UNWIRED);
  list.onchange = () => {
    showChosen();
    editWires();
  };
  button("wire-switch").onclick = editWires;
  name.onchange = () =>
    session.edit({
      switches: switches().with(chosenSwitch(), { ...switches()[chosenSwitch()], name: name.value.trim() }),
    });
  onNumber(cost, (price) => session.edit({ costs: costs().with(chosenSwitch(), price) }));
  button("add-switch").onclick = () => {
    setSwitches([...switches(), { cells: [] }], [...costs(), 1]);
    list.selectedIndex = list.length - 1;
    showChosen();
    editWires();
  };
  button("remove-switch").onclick = () =>
    setSwitches(switches().toSpliced(chosenSwitch(), 1), costs().toSpliced(chosenSwitch(), 1));

  session.watchPuzzle((puzzle) => {
    input(puzzle.switches ? "by-switches" : "by-stamps").checked = true;
    element("stamp-rules").hidden = puzzle.switches !== null;
    element("switch-rules").hidden = puzzle.switches === null;
    if (!puzzle.switches) return;
    const chosen = Math.min(chosenSwitch(), puzzle.switches.length - 1);
    list.replaceChildren(...puzzle.switches.map((_, index) => new Option(switchName(puzzle, index))));
    list.selectedIndex = chosen;
    button("remove-switch").hidden = puzzle.switches.length === 1;
    showChosen();
  });
}
