// Numbers and failures, put into words.

/**
 * @param {number | bigint} value
 * @param {number} digits the most significant digits of a number that isn't whole
 */
export function number(value, digits = 9) {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return value.toLocaleString("en-GB");
  const extreme = Math.abs(value) >= 1e15 || Math.abs(value) < 1e-4;
  return value.toLocaleString("en-GB", {
    maximumSignificantDigits: digits,
    notation: extreme ? "scientific" : "standard",
  });
}

/**
 * Writes a count that may have thousands of digits.
 * @param {string} digits
 */
export function hugeNumber(digits) {
  if (digits.length <= 15) return number(BigInt(digits));
  const exponent = String(digits.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${digits[0]}.${digits.slice(1, 3)} × 10${exponent}`;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : /(s|ch)$/.test(noun) ? "es" : "s"}`;
}

/**
 * Names things A to Z, then AA, AB and so on.
 * @param {number} index
 * @returns {string}
 */
export function letter(index) {
  return (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/**
 * @param {number} cell
 * @param {number} cols
 */
export function position(cell, cols) {
  return `row ${Math.floor(cell / cols)}, column ${cell % cols}`;
}

/**
 * Writes "a, b and c".
 * @param {string[]} items
 */
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * Reads what was typed in a field for whole numbers.
 * @param {string} text
 * @param {number} least
 * @param {number} most
 * @returns {{value?: number, fault?: string}}
 */
export function readWhole(text, least, most) {
  const value = text.trim() === "" ? NaN : Number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return { value };
  return { fault: `takes a whole number from ${number(least)} to ${number(most)}${text ? `, not ${text}` : ""}` };
}

/**
 * Gives a text its capital and its full stop. A file's name at the start keeps its case.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^[a-z](?=[a-z']*[ ,])/, (first) => first.toUpperCase()) + (/[.?]$/.test(text) ? "" : ".");
}

/**
 * Makes a sentence of whatever was thrown.
 * @param {unknown} thrown
 */
export const reason = (thrown) => sentence(thrown instanceof Error ? thrown.message : String(thrown));
