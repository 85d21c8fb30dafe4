// Finding and making elements.

import { whenChanged } from "./store.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => byId(id, HTMLElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const textArea = (id) => byId(id, HTMLTextAreaElement);
/** @param {string} id */
export const canvas = (id) => byId(id, HTMLCanvasElement);
/** @param {string} id */
export const dialog = (id) => byId(id, HTMLDialogElement);

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function makeButton(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

/**
 * Gives a list one button for each item. The buttons that it has are used again: one that was replaced would lose
 * the click that is under way on it, and the focus.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(button: HTMLButtonElement, item: T, index: number) => void} update
 */
export function showButtons(list, items, update) {
  const buttons = [...list.children].filter((child) => child instanceof HTMLButtonElement);
  const spare = buttons.slice(items.length);
  if (spare.some((extra) => extra === document.activeElement)) {
    (buttons[items.length - 1] ?? list.closest("section"))?.focus({ preventScroll: true });
  }
  for (const extra of spare) extra.remove();
  items.forEach((item, index) => {
    const shown = buttons[index] ?? list.appendChild(make("button", { type: "button" }));
    update(shown, item, index);
  });
}

/**
 * Sets a text only where it differs: a screen reader would repeat it, and a click on it would be lost.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Gives a list its choices, and leaves it alone, open or not, if it has them already.
 * @param {HTMLSelectElement} list
 * @param {[value: string, text: string][]} choices
 */
export function setChoices(list, choices) {
  const present = [...list.options].map(({ value, text }) => [value, text]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return;
  list.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
}

/**
 * Greys a button out. One that is truly disabled would throw the keyboard's focus away.
 * @param {HTMLElement} target
 * @param {unknown} usable
 */
export function setUsable(target, usable) {
  target.ariaDisabled = String(!usable);
}

/**
 * Returns a function that unfolds a part each time that its settings come to matter. The user may fold it again.
 * @param {string} id of a details element
 */
export const unfolder = (id) =>
  whenChanged((/** @type {boolean} */ matters) => matters && element(id).setAttribute("open", ""));

/**
 * Whether an event belongs to a field that takes text.
 * @param {Pick<Event, "target">} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, [type=text], [type=number]");

/**
 * Tells a screen reader what just happened.
 * @param {string} text
 */
export function announce(text) {
  element("announcer").textContent = text;
}

/**
 * Shows a remark for a while, in place of the one before.
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
export function toast(text, ...actions) {
  const shown = make("p", {}, make("span", {}, text), ...actions);
  element("toasts").replaceChildren(shown);
  setTimeout(() => shown.remove(), 3000 + 60 * text.length + 6000 * actions.length);
  return shown;
}
