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
  return `${number(amount)} ${noun}${amount === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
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
 * Makes a sentence of whatever was thrown.
 * @param {unknown} thrown
 */
export function reason(thrown) {
  const text = (thrown instanceof Error ? thrown.message : String(thrown)).replace(/^--(board|tatham|puzzle): /, "");
  // A file's name keeps its case.
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()) + (/[.?]$/.test(text) ? "" : ".");
}
