// A view's document and its history. A document never changes: each action of the user's makes a new one.

/**
 * @typedef {object} ChangeOptions
 * @property {string} [notice] what the change dropped, or did beyond what was asked
 * @property {boolean} [continued] whether one undo takes it back together with the change before
 */

/**
 * @template Doc
 * @typedef {{past: Doc[], doc: Doc, future: Doc[]}} History both lists end with the step nearest to `doc`
 */

let lastTime = 0;

/**
 * Returns when a document was made, which puts the steps of several stores in order, also after a reload.
 * @param {any} doc
 * @returns {number}
 */
export const timeOf = (doc) => doc.madeAt ?? 0;

/** @template Doc */
export class Store {
  /** @type {Doc} */
  doc;
  /** The notice of the change that made this document, if any. */
  notice = "";

  /** @type {Doc[]} */
  #past = [];
  /** @type {Doc[]} */
  #future = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  #depth;

  /**
   * @param {Doc} doc
   * @param {(doc: Doc) => number} [depth] how many steps to keep of documents as large as this
   */
  constructor(doc, depth = () => 1000) {
    this.doc = doc;
    this.#depth = depth;
  }

  /** The document that an undo would bring back. */
  get previous() {
    return this.#past.at(-1);
  }

  /** The document that a redo would bring back. */
  get next() {
    return this.#future.at(-1);
  }

  /** @returns {History<Doc>} */
  get history() {
    return { past: this.#past, doc: this.doc, future: this.#future };
  }

  set history({ past, doc, future }) {
    this.#past = past;
    this.#future = future;
    this.#become(doc, "");
  }

  /**
   * Makes a new document with some properties changed. Where none differs, nothing happens.
   * @param {Partial<Doc>} changes
   * @param {ChangeOptions} options
   */
  change(changes, options = {}) {
    const keys = /** @type {(keyof Doc)[]} */ (Object.keys(changes));
    if (keys.every((key) => changes[key] === this.doc[key])) return;
    this.put({ ...this.doc, ...changes }, options);
  }

  /**
   * @param {Doc} doc
   * @param {ChangeOptions} options
   */
  put(doc, { notice = "", continued = false } = {}) {
    if (!continued) this.#past.push(this.doc);
    this.#past.splice(0, this.#past.length - this.#depth(doc));
    this.endRedo();
    lastTime = Math.max(Date.now(), lastTime + 1);
    Object.assign(/** @type {object} */ (doc), { madeAt: lastTime });
    this.#become(doc, notice || (continued ? this.notice : ""));
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  endRedo() {
    this.#future = [];
  }

  /** @param {() => void} watcher is called now and after every change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * @param {Doc[]} from
   * @param {Doc[]} to
   */
  #move(from, to) {
    const doc = from.pop();
    if (doc === undefined) return;
    to.push(this.doc);
    this.#become(doc, "");
  }

  /**
   * @param {Doc} doc
   * @param {string} notice
   */
  #become(doc, notice) {
    this.doc = doc;
    this.notice = notice;
    for (const watcher of this.#watchers) watcher();
  }
}

/**
 * Returns a function that runs an action only when it is given other inputs than the last time.
 * @template {unknown[]} Inputs
 * @param {(...inputs: Inputs) => void} action
 * @returns {(...inputs: Inputs) => void}
 */
export function whenChanged(action) {
  /** @type {Inputs | undefined} */
  let last;
  return (...inputs) => {
    if (last?.every((input, index) => Object.is(input, inputs[index]))) return;
    last = inputs;
    action(...inputs);
  };
}

/**
 * Is whenChanged for an action that finds its inputs itself.
 * @param {() => void} action
 * @returns {(...keys: unknown[]) => void}
 */
export const whenKeysChange = (action) => whenChanged(action);

/**
 * Returns as much of a history as fits in so many characters of JSON, the nearest steps first.
 * @template Doc
 * @param {History<Doc>} history
 * @param {number} room
 * @returns {History<Doc>}
 */
export function shortened({ past, doc, future }, room) {
  let left = room - JSON.stringify(doc).length;
  const nearest = (/** @type {Doc[]} */ steps) => {
    let first = steps.length;
    while (first > 0) {
      const size = JSON.stringify(steps[first - 1]).length;
      if (size > left) break;
      left -= size;
      first--;
    }
    return steps.slice(first);
  };
  return { past: nearest(past), doc, future: nearest(future) };
}
