// The buttons and keys for playing: hint, step and replay.

import { announce, button, canvas, setText, setUsable } from "../lib/dom.js";
import { moveName, oneStep, placeName } from "./moves.js";

/** @import { Session } from "./session.js" */
/** @import { Solver } from "./solver.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Session} session
 * @param {Stage} stage
 * @param {Solver} solver
 */
export function setUpPlay(session, stage, solver) {
  const next = () => {
    const moves = session.answer?.moves ?? [];
    const move = (session.puzzle.pieces && moves.find(({ stamp }) => stamp === stage.picture)) || moves[0];
    return move && oneStep(session.puzzle, move);
  };
  const hint = () => {
    const move = next();
    if (move) stage.pointOut(move);
    announce(move ? `Press ${moveName(session.puzzle, session.stamps, move)}.` : "There is no press to suggest.");
  };
  const step = () => {
    const move = next();
    if (!move || !session.press(move)) return false;
    if (stage.tool !== "play") stage.useTool("play");
    announce(`Pressed ${moveName(session.puzzle, session.stamps, move)}.`);
    return true;
  };

  const replay = replayer(session, step);
  button("restart").onclick = () => session.restart();
  button("scramble").onclick = () => session.scramble({ notice: session.position.entered ? "Scrambled." : "" });
  button("clear").onclick = () => stage.fill();
  button("fill").onclick = () => stage.fill(1);
  button("hint").onclick = () => solver.withAnswer(hint);
  button("step").onclick = button("bar-step").onclick = () => solver.withAnswer(step);
  button("replay").onclick = () => solver.withAnswer(replay);

  /** @type {Record<string, () => unknown>} they work only on the board, where they can't get in the way of typing */
  const letters = {
    h: () => solver.withAnswer(hint),
    n: () => solver.withAnswer(step),
    u: () => session.store.undo(),
    y: () => session.store.redo(),
    r: () => stage.usePicture(),
  };
  canvas("board").addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) stage.type(Number(event.key));
    else letters[event.key.toLowerCase()]?.();
  });

  stage.watch(() => {
    setUsable(button("restart"), session.position.presses);
    const [move, { puzzle }] = [next(), session];
    for (const id of ["hint", "step", "bar-step", "replay"]) setUsable(button(id), move ?? solver.progress);
    button("hint").hidden = session.search.doc.solution;
    const isNamed = move && session.search.doc.solution && !puzzle.pieces;
    setText(button("bar-step"), isNamed ? `Press ${placeName(puzzle, move).slice(0, 8)}` : "Next");
    setText(button("step"), puzzle.pieces ? "Next piece" : "Next press");
  });
}

/**
 * Returns a function that plays the whole solution, or pauses it. Any other change of the board pauses it too.
 * @param {Session} session
 * @param {() => boolean} step
 */
function replayer(session, step) {
  const replay = button("replay");
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    replay.ariaPressed = "false";
  };
  return () => {
    if (replay.ariaPressed === "true") return pause();
    replay.ariaPressed = "true";
    let { position } = session;
    const tick = () => {
      if (position !== session.position || !step() || !session.answer?.moves.length) pause();
      position = session.position;
    };
    timer = setInterval(tick, Math.min(Math.max(6000 / (session.answer?.moves.length || 1), 20), 450));
    tick();
  };
}
