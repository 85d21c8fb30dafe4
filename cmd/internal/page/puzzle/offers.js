// Other ways to read a text that the engine refused as a board. The user picks one, and the engine reads it again.

import { MAX_COLORS } from "./puzzle.js";

/** @typedef {{label: string, fields: Record<string, string>}} Offer values for the dialog's fields, by their names */

const MOST_SYMBOLS = 6;

/**
 * @param {string} text
 * @param {number} colors as it was read
 * @returns {Offer[]}
 */
export function offersFor(text, colors) {
  const lines = text.trim().split(/\s*\n\s*/);
  const cells = text.slice(0, 10_000).replace(/[\s/,;|_"[\]]/g, "");
  const symbols = [...new Set([...new Intl.Segmenter().segment(cells)].map(({ segment }) => segment))];
  const arePairs = lines.length > 1 && lines.every((line) => /^[^,]+,[^,]+$|^\S+(\s+(-+>?\s+)?|-+)\S+$/.test(line));
  /** @type {Offer[]} */
  const offers = [];
  if (/^\d+$/.test(cells)) offers.push(...colorOffers(text, colors));
  else if (symbols.length > 1 && symbols.length <= MOST_SYMBOLS) offers.push(...symbolOffers(symbols));
  if (arePairs) offers.push({ label: "Each line joins two nodes of a graph", fields: { outline: "graph" } });
  return offers;
}

/**
 * @param {string} text of digits
 * @param {number} colors
 * @returns {Offer[]}
 */
function colorOffers(text, colors) {
  const isSeparated = /\d[ \t,;]+\d/.test(text);
  const numbers = [...new Set(text.match(isSeparated ? /\d+/g : /\d/g))].map(Number);
  const most = Math.max(...numbers);
  if (most < colors || most >= MAX_COLORS) return [];
  const fromZero = { label: `${most + 1} colours, counted from 0`, fields: { colors: String(most + 1) } };
  const fromOne = { colors: String(most), symbols: "123456789".slice(0, most) };
  return numbers.includes(0) || most > 9
    ? [fromZero]
    : [fromZero, { label: `${most} colours, counted from 1`, fields: fromOne }];
}

/**
 * Of two symbols either may be off. For more, the order is a guess that the label spells out.
 * @param {string[]} symbols
 * @returns {Offer[]}
 */
function symbolOffers(symbols) {
  const orders = symbols.length === 2 ? [symbols, symbols.toReversed()] : [symbols.toSorted()];
  return orders.map((order) => ({
    label: order.length === 2 ? `${order[0]} is off, ${order[1]} is on` : `Presses lead ${order.join(" → ")} → ${order[0]}, the goal`,
    fields: { symbols: order.join(""), colors: String(order.length) },
  }));
}
