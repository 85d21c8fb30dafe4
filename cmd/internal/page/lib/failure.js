// What the engine says when it refuses a job, or remarks on one.

/** @typedef {{option: string, value?: unknown}} Setting an option that a message speaks of */

/**
 * @typedef {object} Mention
 * @property {string} [option] the key of the option that is at fault, or that would cure the fault
 * @property {(string | Setting)[]} [wording] the message again, cut at each option
 */

/** An error as the API writes it. */
export class Failure extends Error {
  /** @param {Mention & {error: string, code?: number, line?: number}} refusal `code` is an HTTP status */
  constructor({ error, code = 400, option, wording, line }) {
    super(error);
    this.option = option;
    this.wording = wording;
    /** Where in a text the fault lies, from 1. */
    this.line = line;
    /** Whether the same job might succeed another time. */
    this.temporary = code >= 500;
  }
}
