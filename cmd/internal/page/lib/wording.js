// The engine's messages, worded for people who have fields and no flags.

import { sentence } from "./words.js";

/** @import { Mention, Setting } from "./failure.js" */

/**
 * Cuts a message into text and the options that the page can point at. A message is "cause; cure; cure". A cure
 * that needs an option which the page lacks is left out, and in the cause such an option becomes plain words.
 * @param {Mention & {message: string}} said
 * @param {(option: string) => boolean} hasField
 * @returns {(string | Setting)[]}
 */
export function reword({ message, wording = [message] }, hasField) {
  const lacksField = (/** @type {string | Setting} */ part) => typeof part !== "string" && !hasField(part.option);
  const [cause, ...cures] = clausesOf(wording);
  // A message about a value begins with its option, which says nothing to someone who never saw the option.
  while (lacksField(cause[0]) && String(cause[1]).startsWith(": ")) cause.splice(0, 2, String(cause[1]).slice(2));
  const plainCause = cause.map((part) => (lacksField(part) ? plainName(/** @type {Setting} */ (part)) : part));
  const parts = [plainCause, ...cures.filter((cure) => !cure.some(lacksField))].flatMap((clause, index) =>
    index === 0 ? clause : ["; ", ...clause],
  );
  return punctuated(parts);
}

/** @param {(string | Setting)[]} wording */
function clausesOf(wording) {
  /** @type {(string | Setting)[][]} */
  const clauses = [[]];
  for (const part of wording) {
    const [first, ...others] = typeof part === "string" ? part.split("; ") : [part];
    clauses[clauses.length - 1].push(first);
    clauses.push(...others.map((other) => [other]));
  }
  return clauses;
}

/** @param {Setting} setting */
const plainName = ({ option }) => `the ${option.replaceAll("_", " ")}`;

/**
 * Joins neighbouring texts, and makes a sentence of the whole.
 * @param {(string | Setting)[]} parts
 */
function punctuated(parts) {
  const settings = parts.filter((part) => typeof part !== "string");
  const gap = "\0";
  const text = parts.map((part) => (typeof part === "string" ? part.replaceAll(gap, "") : gap)).join("");
  return sentence(text)
    .split(gap)
    .flatMap((piece, index) => [piece, settings[index]])
    .filter(Boolean);
}
