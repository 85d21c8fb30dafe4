// Finding and making elements.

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
 * Replaces a list's items, and keeps the keyboard's place if it was on one of their controls.
 * @param {HTMLElement} list
 * @param {(Node | string)[]} items
 */
export function refill(list, items) {
  const controls = () => [...list.querySelectorAll("button, input")].filter((found) => found instanceof HTMLElement);
  const place = controls().findIndex((control) => control === document.activeElement);
  list.replaceChildren(...items);
  if (place >= 0) (controls()[place] ?? controls().at(-1))?.focus();
}

/**
 * Keeps a field at a whole number within its range, and reports each change.
 * @param {HTMLInputElement} field
 * @param {(value: number) => void} [changed]
 */
export function onNumber(field, changed) {
  field.addEventListener("change", () => {
    const value = Math.min(Math.max(Math.round(field.valueAsNumber || 0), Number(field.min)), Number(field.max));
    field.valueAsNumber = value;
    changed?.(value);
  });
}

/**
 * Chooses an option, and adds it first if the list lacks it.
 * @param {HTMLSelectElement} list
 * @param {string} value
 */
export function choose(list, value, label = value) {
  if (![...list.options].some((option) => option.value === value)) list.add(new Option(label, value));
  list.value = value;
}

/**
 * Whether an event belongs to a field that takes text.
 * @param {Event} event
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
 * Shows a remark for a few seconds.
 * @param {string} text
 */
export function toast(text) {
  const shown = make("p", {}, text);
  element("toasts").replaceChildren(shown);
  setTimeout(() => shown.remove(), 2000 + 50 * text.length);
}
