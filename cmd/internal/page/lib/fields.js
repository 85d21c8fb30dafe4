// Fields that show a document's values. What a field shows is always what the document holds, but for the moment
// in which the user types.

import { element, isTyping, make } from "./dom.js";
import { readWhole } from "./words.js";

/** @import { Store } from "./store.js" */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * Ties a field to a value of a document: a boolean for a checkbox, a whole number for a number, or else a text.
 * @template Doc
 * @template {string | number | boolean} Value
 * @param {Store<Doc>} store
 * @param {string} id
 * @param {(doc: Doc) => Value} get
 * @param {(value: Value) => void} set
 */
export function bind(store, id, get, set) {
  const field = /** @type {Field} */ (element(id));
  const isCheckbox = field instanceof HTMLInputElement && field.type === "checkbox";
  /** @type {Value | undefined} */
  let shown;
  const show = () => {
    shown = get(store.doc);
    if (isCheckbox) field.checked = Boolean(shown);
    else if (field.value !== String(shown)) field.value = String(shown);
  };
  field.addEventListener("change", () => {
    const value = isCheckbox ? field.checked : valueOf(field, get(store.doc));
    if (value !== get(store.doc)) set(/** @type {Value} */ (value));
    show();
  });
  // A change elsewhere must not wipe what is being typed here.
  const isBeingTyped = () => isTyping({ target: field }) && field === document.activeElement;
  store.watch(() => (!isBeingTyped() || shown !== get(store.doc)) && show());
}

/**
 * Ties fields to properties of the same document.
 * @template {Record<string, any>} Doc
 * @param {Store<Doc>} store
 * @param {Record<string, keyof Doc>} keys by the fields' ids
 */
export function bindAll(store, keys) {
  for (const [id, key] of Object.entries(keys)) {
    const set = (/** @type {unknown} */ value) => store.change(/** @type {Partial<Doc>} */ ({ [key]: value }));
    bind(store, id, (doc) => doc[key], set);
  }
}

/**
 * Ties a text area to a document at every key. One undo takes back all that was typed in one visit to the area.
 * @template Doc
 * @param {Store<Doc>} store
 * @param {HTMLTextAreaElement} area
 * @param {(doc: Doc) => string} get
 * @param {(text: string, continued: boolean) => void} set
 */
export function bindTyping(store, area, get, set) {
  /** @type {Doc | null} */
  let typed = null;
  area.addEventListener("input", () => {
    set(area.value, typed === store.doc);
    typed = store.doc;
  });
  area.addEventListener("blur", () => (typed = null));
  store.watch(() => {
    if (area.value !== get(store.doc)) area.value = get(store.doc);
  });
}

/**
 * Keeps a number field that belongs to no document within its range.
 * @param {HTMLInputElement} field
 * @param {() => void} [changed]
 */
export function keepWhole(field, changed) {
  field.addEventListener("change", () => {
    field.value = String(valueOf(field, field.defaultValue));
    field.defaultValue = field.value;
    changed?.();
  });
}

/**
 * @param {Field} field
 * @param {unknown} old stays where a number is missing or refused
 */
function valueOf(field, old) {
  if (field instanceof HTMLTextAreaElement) return field.value;
  if (!(field instanceof HTMLInputElement) || field.type !== "number") return field.value.trim();
  if (field.value === "" && !field.validity.badInput) return old;
  const { value, fault } = readWhole(field.value, Number(field.min), Number(field.max));
  if (fault) remarkAt(field, `${labelOf(field)} ${fault}. It stays ${old}.`);
  return value ?? old;
}

/**
 * Shows a remark below a field for a while. It floats, since to move the form would lose the click that left the field.
 * @param {HTMLElement} field
 * @param {string} text
 */
export function remarkAt(field, text) {
  document.querySelector(".remark")?.remove();
  const remark = make("p", { className: "remark", role: "alert" }, text);
  rowOf(field).append(remark);
  field.addEventListener("input", () => remark.remove(), { once: true });
  setTimeout(() => remark.remove(), 8000);
}

/**
 * Returns the line of a form that holds a field.
 * @param {HTMLElement} field
 */
export function rowOf(field) {
  return field.closest(".fields, .beside") ?? field.closest("label") ?? field;
}

/**
 * Returns what people call a field.
 * @param {HTMLElement} field
 */
export function labelOf(field) {
  return field.dataset.label ?? field.closest("label")?.firstChild?.textContent?.trim() ?? "";
}

/** @param {HTMLElement} field */
export function reveal(field) {
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line from 1
 */
export function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = ((line - 2) / lines.length) * area.scrollHeight;
}
