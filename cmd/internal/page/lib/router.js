// Keeps the views' documents in the address and across reloads, and moves between views.
//
// The address holds the documents of the view in sight. Each entry of the browser's history also has a `series`.
// Entries of one series are views of the same documents, so Back among them changes only the view. Opening a
// link or a level begins a new series, and Back across that border reads the documents from the address.
// A reload finds the documents of all views, with their undo steps, in the tab's storage.

import { toast } from "./dom.js";
import { VERSION, checkVersion } from "./link.js";
import { shortened } from "./store.js";
import { reason } from "./words.js";

/** @import { Codec } from "./link.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{store: Store<any>, codec: Codec<any>, views: string[]}} Document `views` are those that show it */

const STORAGE_KEY = `gridstamp-session-${VERSION}`;
/** Characters for each document's history. Browsers allow about five million in all. */
const STORAGE_ROOM = 1_200_000;
/** Browsers ration changes of the address, Safari to 100 in 30 seconds. */
const ADDRESS_INTERVAL = 350;

const newSeries = () => Math.random().toString(36).slice(2);

function wasReloaded() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return navigation?.type === "reload";
}

export class Router {
  /** The view in sight, or "" before the start. */
  view = "";

  #views;
  #documents;
  #series = newSeries();
  #timer = 0;
  /** @type {(() => void)[]} */
  #watchers = [];

  /**
   * @param {string[]} views the default first
   * @param {Document[]} documents
   */
  constructor(views, documents) {
    this.#views = views;
    this.#documents = documents;
  }

  /** Loads the documents, and shows the view that the address names. */
  start() {
    const restored = this.#restore();
    // If the address is written during a reload, Chromium brings back the one before, and no series.
    if (restored && wasReloaded()) history.replaceState({ series: this.#series }, "");
    this.#follow(restored);
    for (const { store } of this.#documents) store.watch(() => this.#writeSoon());
    addEventListener("popstate", () => this.#follow(true));
    addEventListener("pagehide", () => this.#save());
    // A phone may close a hidden tab without a word.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#save() : this.#discardSaved()));
  }

  /** @param {() => void} watcher is called whenever a view is shown */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Goes to a view, as a step that Back undoes.
   * @param {string} view
   * @param {() => void} [open] replaces a document, which Back then brings back
   */
  go(view, open) {
    if (view === this.view && !open) return;
    this.#write();
    if (open) this.#series = newSeries();
    history.pushState({ series: this.#series }, "", location.href);
    open?.();
    this.#show(view);
    scrollTo(0, 0);
  }

  /** @param {URLSearchParams} link as if it were put in the address */
  open(link) {
    this.go(link.get("view") ?? this.#views[0], () => this.#load(link, true));
  }

  /** Returns the link to the view in sight, and what it leaves out. */
  share() {
    this.#write();
    const omitted = this.#shown().map(({ store, codec }) => codec.omits?.(store.doc));
    return { url: location.href, omitted: omitted.filter(Boolean).join(" or ") };
  }

  #shown() {
    return this.#documents.filter(({ views }) => views.includes(this.view));
  }

  /** @param {boolean} undoable whether there are documents of the user's to go back to */
  #follow(undoable) {
    const link = new URLSearchParams(location.hash.slice(1));
    if (history.state?.series !== this.#series) {
      this.#series = history.state?.series ?? newSeries();
      this.#load(link, undoable);
    }
    this.#show(link.get("view"));
  }

  /**
   * Reads all of a link before it changes anything, so that a damaged one changes nothing.
   * @param {URLSearchParams} link
   * @param {boolean} undoable
   */
  #load(link, undoable) {
    if (!link.has("v")) return;
    try {
      checkVersion(link);
      const docs = this.#documents.map(({ store, codec }) => codec.read(link, store.doc));
      this.#documents.forEach(({ store }, index) => docs[index] && store.change(docs[index], { continued: !undoable }));
    } catch (thrown) {
      toast(reason(thrown));
    }
  }

  /** @param {string | null} wanted */
  #show(wanted) {
    this.view = this.#views.find((view) => view === wanted) ?? this.#views[0];
    this.#write();
    for (const watcher of this.#watchers) watcher();
  }

  /** A steady run of changes must not put the writing off, so a waiting timer is left to run. */
  #writeSoon() {
    this.#timer ||= setTimeout(() => this.#write(), ADDRESS_INTERVAL);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const link = new URLSearchParams({ v: VERSION });
    if (this.view !== this.#views[0]) link.set("view", this.view);
    for (const { store, codec } of this.#shown()) codec.write(store.doc, link);
    history.replaceState({ series: this.#series }, "", `#${link}`);
  }

  #save() {
    const histories = this.#documents.map(({ store }) => shortened(store.history, STORAGE_ROOM));
    withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify({ series: this.#series, histories })));
  }

  #discardSaved() {
    withStorage((storage) => storage.removeItem(STORAGE_KEY));
  }

  /** @returns {boolean} whether the tab had documents */
  #restore() {
    const saved = withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "null"));
    this.#discardSaved();
    if (!saved) return false;
    this.#series = saved.series;
    for (const [index, { store }] of this.#documents.entries()) store.history = saved.histories[index];
    return true;
  }
}

/**
 * Where storage is forbidden or full, the address alone must do.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
