// What the views' links share. Links outlive versions of the page, so every version must be read for good:
// a change of form takes a new number. docs/workbench.md lists the fields.

/** Each version adds fields to the last. It has its own number because an older page would pass over them. */
export const VERSION = "3";
const READABLE = ["1", "2", VERSION];

/** A longer text stays out of a link, which browsers and chat programs would cut. */
export const LONGEST_TEXT = 20_000;

/**
 * How a view's document goes into a link and comes out again.
 * @template Doc
 * @typedef {object} Codec
 * @property {(doc: Doc, link: URLSearchParams) => void} write
 * @property {(link: URLSearchParams, present: Doc) => Doc | null} read gives null for a link that says nothing
 *   of the document, and throws for a damaged one
 * @property {(doc: Doc) => string} [omits] what a link can't hold of a document, if anything
 */

/** @param {URLSearchParams} link */
export function checkVersion(link) {
  if (READABLE.includes(link.get("v") ?? "")) return;
  throw new Error(`this link is not of version ${READABLE.join(", ")}; a newer gridstamp may open it`);
}

/**
 * Returns the fields of a text that is a link to this page, on any host, or else null.
 * @param {string} text
 */
export function linkIn(text) {
  const fields = /^\S*#(v=\d+&\S*)$/.exec(text.trim());
  return fields && new URLSearchParams(fields[1]);
}

/** @param {string} key */
export function damaged(key) {
  return new Error(`the link's "${key}" is damaged, perhaps cut short`);
}

/**
 * Anyone can write a link, so each field is checked.
 * @param {URLSearchParams} link
 * @param {string} key
 * @param {RegExp} form
 */
export function field(link, key, form, absent = "") {
  const text = link.get(key) ?? absent;
  if (!form.test(text)) throw damaged(key);
  return text;
}

/** @typedef {string | number | boolean} Plain */

/**
 * Writes those of a document's plain settings that differ from their defaults.
 * @template {Record<string, Plain>} Settings
 * @param {URLSearchParams} link
 * @param {Settings} settings
 * @param {Settings} defaults
 */
export function writeSettings(link, settings, defaults) {
  for (const [key, usual] of Object.entries(defaults)) {
    const value = settings[key];
    if (value !== usual) link.set(key.toLowerCase(), String(typeof value === "boolean" ? Number(value) : value));
  }
}

/**
 * Reads what writeSettings wrote.
 * @template {Record<string, Plain>} Settings
 * @param {URLSearchParams} link
 * @param {Settings} defaults
 * @param {Partial<Record<keyof Settings, RegExp>>} forms for the settings that don't take any value of their type
 * @returns {Settings}
 */
export function readSettings(link, defaults, forms) {
  const entries = Object.entries(defaults).map(([name, usual]) => {
    const key = name.toLowerCase();
    if (!link.has(key)) return [name, usual];
    if (typeof usual === "boolean") return [name, field(link, key, /^[01]$/) === "1"];
    if (typeof usual === "number") return [name, Number(field(link, key, forms[name] ?? /^\d{1,15}$/))];
    return [name, field(link, key, forms[name] ?? /^/)];
  });
  return Object.fromEntries(entries);
}
