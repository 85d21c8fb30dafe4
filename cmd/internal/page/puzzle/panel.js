// The buttons below the board: the stamps or pieces to choose from, and the switches.

import { stampScene, thumbnail } from "../board/thumbnail.js";
import { element, make, setText, showButtons } from "../lib/dom.js";
import { whenChanged } from "../lib/store.js";
import { count, letter } from "../lib/words.js";
import { oneStep, switchName, timesText } from "./moves.js";
import { hasPanel } from "./puzzle.js";
import { chooseSwitch, chosenSwitch } from "./wiring.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Session} session
 * @param {Stage} stage
 */
export function setUpPanel(session, stage) {
  const pictures = element("pictures");
  const drawPictures = whenChanged((/** @type {Offset[][]} */ shown, /** @type {boolean} */ arePieces) =>
    showButtons(pictures, arePieces || shown.length > 1 ? shown : [], (button, offsets, index) => {
      const name = arePieces ? String(index + 1) : letter(index);
      button.replaceChildren(thumbnail(stampScene(offsets), 36, ""), name);
      button.ariaLabel = `${arePieces ? "Piece" : "Stamp"} ${name}`;
      button.onclick = () => {
        stage.useTool("play");
        stage.usePicture(index);
      };
    }),
  );
  stage.watch(() => {
    const { puzzle, stamps, position } = session;
    drawPictures(puzzle.pieces ? stamps.shapes : stamps.pictures, puzzle.pieces !== null);
    for (const [index, button] of [...pictures.children].entries()) {
      button.ariaPressed = String(index === stage.picture && !position.placed.includes(index));
      button.ariaDisabled = String(position.placed.includes(index));
    }
    const switches = hasPanel(puzzle) ? (puzzle.switches ?? []) : [];
    showButtons(element("panel"), switches, (button, _, index) => showSwitch(button, index, session, stage));
  });
}

/**
 * @param {HTMLButtonElement} button
 * @param {number} index
 * @param {Session} session
 * @param {Stage} stage
 */
function showSwitch(button, index, session, stage) {
  if (!button.firstChild) button.append(make("span"), make("span", { className: "ring" }));
  const [name, ring] = button.querySelectorAll("span");
  const { puzzle } = session;
  const wiring = stage.tool === "wires";
  const move = wiring ? undefined : session.shownMoves.find(({ at }) => at === index);
  setText(name, switchName(puzzle, index));
  setText(ring, timesText(move?.times ?? 1));
  ring.classList.toggle("unmarked", !move);
  const advice = move ? `, press ${count(Math.abs(move.times), "time")}${move.times < 0 ? " backwards" : ""}` : "";
  button.ariaLabel = name.textContent + advice;
  button.ariaPressed = wiring ? String(index === chosenSwitch()) : null;
  button.classList.toggle("hinted", stage.hint?.at === index);
  button.onclick = () => {
    if (wiring) chooseSwitch(index);
    else session.press(move ? oneStep(puzzle, move) : { at: index, stamp: 0, times: stage.direction });
  };
  button.onpointerenter = () => stage.pointAtSwitch(index);
  button.onfocus = () => button.matches(":focus-visible") && stage.pointAtSwitch(index);
  button.onpointerleave = button.onblur = () => stage.pointAtSwitch(null);
}
