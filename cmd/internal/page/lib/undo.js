// Undo and Redo for the view in sight, and the notices of what an action dropped.

import { button, isTyping, makeButton, setUsable, toast } from "./dom.js";
import { timeOf } from "./store.js";

/** @import { Router } from "./router.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Part a document as one view shows it
 * @property {Store<any>} store
 * @property {(one: any, other: any) => boolean} [differs] whether a step would show in this view
 */

/**
 * @param {Router} router
 * @param {Record<string, Part[]>} views
 */
export function setUpUndo(router, views) {
  /**
   * Undo takes back the latest step of any store, and Redo makes the earliest again.
   * @param {"previous" | "next"} side
   */
  const storeWith = (side) => {
    const rank = (/** @type {Store<any>} */ store) => (side === "previous" ? -timeOf(store.doc) : timeOf(store.next));
    return (views[router.view] ?? [])
      .filter(({ store, differs }) => store[side] !== undefined && (differs?.(store.doc, store[side]) ?? true))
      .map(({ store }) => store)
      .sort((one, other) => rank(one) - rank(other))[0];
  };
  const undo = () => storeWith("previous")?.undo();
  const redo = () => storeWith("next")?.redo();
  const show = () => {
    setUsable(button("undo"), storeWith("previous"));
    setUsable(button("redo"), storeWith("next"));
  };

  for (const store of new Set(Object.values(views).flatMap((parts) => parts.map((part) => part.store)))) {
    /** @type {HTMLElement | null} its Undo is good only until the next change */
    let notice = null;
    const together = Object.values(views).filter((parts) => parts.some((part) => part.store === store));
    let newest = Date.now() - 1;
    store.watch(() => {
      // A new step ends the Redo of every store that shares a view with this one.
      if (timeOf(store.doc) > newest) for (const part of together.flat()) part.store.endRedo();
      newest = Math.max(newest, timeOf(store.doc));
      notice?.remove();
      if (store.notice) notice = toast(store.notice, undoButton(store));
      show();
    });
  }
  router.watch(show);
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  addEventListener("keydown", (event) => {
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (!isUndoKey || isTyping(event) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (event.shiftKey) redo();
    else undo();
  });
}

/** @param {Store<any>} store */
const undoButton = (store) => makeButton("Undo", () => store.undo());
