// The buttons and keys for playing: undo, hint, step and replay.

import { announce, button, canvas, element, isTyping } from "../lib/dom.js";
import { moveName } from "./moves.js";
import { goalCells } from "./puzzle.js";
import { scramble } from "./rules.js";

/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Session} session
 * @param {Stage} stage
 */
export function setUpPlay(session, stage) {
  const next = () => session.state.answer?.moves[0];
  const hint = () => {
    const move = next();
    if (move) stage.pointOut(move);
    announce(
      move
        ? `Press ${moveName(session.state.puzzle, session.stamps.pictures, move)}.`
        : "There is no press to suggest.",
    );
  };
  const step = () => {
    const move = next();
    if (!move || !session.press(move)) return false;
    announce(`Pressed ${moveName(session.state.puzzle, session.stamps.pictures, move)}.`);
    return true;
  };
  const fill = () => session.edit({ cells: session.state.cells.map((cell) => (cell === null ? null : 1)) });

  button("undo").onclick = () => session.undo();
  button("redo").onclick = () => session.redo();
  button("restart").onclick = () => session.restart();
  button("scramble").onclick = () => scramble(session);
  button("clear").onclick = () => session.edit({ cells: goalCells(session.puzzle) });
  button("fill").onclick = fill;
  button("hint").onclick = hint;
  button("step").onclick = step;
  setUpReplay(session, step);
  setUpKeys(session, stage, {
    h: hint,
    n: step,
    u: () => session.undo(),
    y: () => session.redo(),
    r: () => stage.usePicture(),
  });

  session.watch(() => {
    const usable = {
      undo: session.canUndo,
      redo: session.canRedo,
      restart: session.state.presses,
      hint: next(),
      step: next(),
      replay: next(),
    };
    // A button that is truly disabled would throw the keyboard's focus away.
    for (const [id, on] of Object.entries(usable)) button(id).ariaDisabled = String(!on);
  });
}

/**
 * Plays the whole solution, until anything else changes the board.
 * @param {Session} session
 * @param {() => boolean} step
 */
function setUpReplay(session, step) {
  const replay = button("replay");
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    replay.ariaPressed = "false";
  };
  replay.onclick = () => {
    if (replay.ariaPressed === "true") return pause();
    replay.ariaPressed = "true";
    let { cells } = session.state;
    const tick = () => {
      if (cells !== session.state.cells || !step() || !session.state.answer?.moves.length) pause();
      cells = session.state.cells;
    };
    timer = setInterval(tick, Math.min(Math.max(6000 / (session.state.answer?.moves.length || 1), 20), 450));
    tick();
  };
}

/**
 * @param {Session} session
 * @param {Stage} stage
 * @param {Record<string, () => unknown>} letters work only on the board, where they can't get in the way of typing
 */
function setUpKeys(session, stage, letters) {
  canvas("board").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) stage.type(Number(event.key));
    else letters[event.key.toLowerCase()]?.();
  });
  addEventListener("keydown", (event) => {
    if (
      isTyping(event) ||
      element("puzzle").hidden ||
      !(event.ctrlKey || event.metaKey) ||
      event.key.toLowerCase() !== "z"
    )
      return;
    event.preventDefault();
    if (event.shiftKey) session.redo();
    else session.undo();
  });
}
