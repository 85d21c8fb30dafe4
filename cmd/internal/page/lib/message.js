// Showing the engine's errors and notices. A field says which options it stands for in `data-option`.

import { make, makeButton } from "./dom.js";
import { labelOf, reveal, rowOf } from "./fields.js";
import { reword } from "./wording.js";

/** @import { Mention, Setting } from "./failure.js" */

/** @typedef {Mention & {message: string}} Message */

/**
 * Returns the field for an option, in the view or the dialog of an area.
 * @param {string | undefined} option
 * @param {HTMLElement} area
 */
function fieldFor(option, area) {
  const fields = area.closest("dialog, .view")?.querySelectorAll(`[data-option~="${CSS.escape(option ?? "")}"]`);
  return [...(fields ?? [])].filter((field) => field instanceof HTMLElement).find(isOffered);
}

/** @param {HTMLElement} field */
const isOffered = (field) => !field.closest("[hidden]:not(.view)");

/**
 * Words a message with a way to each field that it mentions.
 * @param {Message} message
 * @param {HTMLElement} area where it will be shown
 * @returns {(Node | string)[]}
 */
export function worded(message, area) {
  return reword(message, (option) => fieldFor(option, area) !== undefined).map((part) =>
    typeof part === "string" ? part : linkTo(/** @type {HTMLElement} */ (fieldFor(part.option, area)), part),
  );
}

/**
 * @param {HTMLElement} field
 * @param {Partial<Setting>} setting
 */
function linkTo(field, { value } = {}) {
  const choices = field instanceof HTMLSelectElement ? [...field.options] : [];
  const shown = choices.find((choice) => choice.value === String(value))?.text ?? value;
  const text = shown === undefined || shown === true ? labelOf(field) : `${labelOf(field)}: ${shown}`;
  return makeButton(text, () => reveal(field), { className: "link" });
}

/**
 * Shows an error once: at the field that it blames, or else in its area.
 * @param {Message} message
 * @param {HTMLElement} area
 * @param {HTMLElement} line in the area. Where the error stands at a field, this points the way
 * @returns {() => void} takes it away again
 */
export function showError(message, area, line) {
  const field = fieldFor(message.option, area);
  const parts = worded(message, area);
  if (!field || field.closest("section, dialog")?.contains(area)) {
    line.replaceChildren(...parts);
    return () => line.replaceChildren();
  }
  const atField = make("p", { className: "error" }, ...parts);
  rowOf(field).after(atField);
  field.closest("details")?.setAttribute("open", "");
  field.ariaInvalid = "true";
  line.replaceChildren("See the message at ", linkTo(field), ".");
  return () => {
    atField.remove();
    field.ariaInvalid = null;
    line.replaceChildren();
  };
}
