// The buttons and keys that zoom a viewport.

import { make } from "../lib/dom.js";

/** @import { Viewport } from "./viewport.js" */

const ZOOMS = [
  { keys: ["-"], factor: 1 / 1.6, sign: "−", label: "Zoom out" },
  { keys: ["+", "="], factor: 1.6, sign: "+", label: "Zoom in" },
  { keys: ["f"], factor: 0, sign: "Fit", label: "Fit the whole grid" },
];

/**
 * @param {Viewport} view
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} area takes the buttons
 */
export function addZoom(view, canvas, area) {
  for (const { factor, sign, label } of ZOOMS) {
    area.append(
      make("button", { type: "button", ariaLabel: label, title: label, onclick: () => view.zoomBy(factor) }, sign),
    );
  }
  canvas.addEventListener("keydown", (event) => {
    const zoom = ZOOMS.find(({ keys }) => keys.includes(event.key));
    if (zoom && !event.ctrlKey && !event.metaKey) view.zoomBy(zoom.factor);
  });
}
