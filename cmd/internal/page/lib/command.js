// The command line that gives the same answer, with the files that it needs.

import { make, makeButton, showButtons } from "./dom.js";
import { MadeFile, copy, download } from "./export.js";

/** @typedef {{text: string, files: File[]}} Command */

const SHOWN_LENGTH = 1000;

export class CommandBox {
  /** @type {Command | null} */
  #command = null;
  #code = make("code", { tabIndex: 0 });
  #files = make("div", { className: "row" });
  #box = make(
    "div",
    { className: "command", role: "group", ariaLabel: "The same answer on the command line", hidden: true },
    this.#code,
    makeButton("Copy", () => copy(this.#command?.text ?? "", "Command copied."), { ariaLabel: "Copy the command" }),
    this.#files,
  );

  /** @param {HTMLElement} area */
  constructor(area) {
    area.append(this.#box);
  }

  /** @param {Command | null} command */
  show(command) {
    if (command === this.#command) return;
    this.#command = command;
    this.#box.hidden = !command;
    if (!command) return;
    const { text, files } = command;
    this.#code.replaceChildren(...breakable(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text));
    const made = files.filter((file) => file instanceof MadeFile);
    showButtons(this.#files, made, (save, file) => {
      save.textContent = `Save ${file.name}`;
      save.onclick = () => download(file);
    });
  }
}

/**
 * Lets a line break between the rows of a board, and not after the dashes of a flag.
 * @param {string} command
 */
function breakable(command) {
  return command.split(/(--[\w-]+|\/)/).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    return part === "/" ? [part, make("wbr")] : [make("span", {}, part)];
  });
}
