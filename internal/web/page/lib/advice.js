// The server words its advice for the command line. Here each flag becomes a way to the field that stands for it.

import { element, make } from "./dom.js";
import { reason } from "./words.js";

/** @type {[flag: string, id: string, name: string][]} */
const FIELDS = [
  ["--colors", "paste-colors", "Colours"],
  ["--symbols", "paste-symbols", "Symbols"],
  ["--colors", "colors", "Colours"],
  ["--count", "level-count", "Of each"],
  ["--count", "site-count", "How many"],
  ["--gap", "site-gap", "Cells apart"],
  ["--stamp", "footprint", "Footprint"],
  ["--band", "raster-band", "Band"],
  ["--nodata", "raster-nodata", "No data"],
  ["--crs", "raster-crs", "CRS"],
  ["--header", "raster-header", "First row: names"],
  ["--header=false", "raster-header", "First row: data"],
  ["--row-labels", "raster-labels", "First column: names"],
];

/**
 * @param {unknown} thrown an error or a notice
 * @param {HTMLElement} area where it will be shown
 * @returns {(Node | string)[]}
 */
export function advice(thrown, area) {
  const view = area.closest("dialog, .view");
  return reason(thrown)
    .split(/(--[a-z][a-z=-]*)/)
    .map((part) => {
      const [, id, name] = FIELDS.find(([flag, field]) => flag === part && view?.contains(element(field))) ?? [];
      return id
        ? make("button", { type: "button", className: "link", onclick: () => goTo(element(id)) }, `${name}`)
        : part;
    });
}

/** @param {HTMLElement} field */
function goTo(field) {
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}
