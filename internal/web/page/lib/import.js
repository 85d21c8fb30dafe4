// Taking things from the user anywhere in a view: pasted text and dropped files.

import { isTyping, toast } from "./dom.js";

const TEXT_MEBIBYTES = 4;

/**
 * @param {HTMLElement} view
 * @param {(text: string) => void} pasted
 */
export function onPaste(view, pasted) {
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (!text || view.hidden || isTyping(event)) return;
    event.preventDefault();
    pasted(text);
  });
}

/**
 * Listens on the whole page, since a file that is dropped beside the view would otherwise replace it.
 * @param {HTMLElement} view has the class "dropping" while files hang over it
 * @param {(files: File[]) => void} dropped
 */
export function onDrop(view, dropped) {
  const claim = (/** @type {DragEvent} */ event) => {
    const wanted = !view.hidden && Boolean(event.dataTransfer?.types.includes("Files"));
    if (wanted) event.preventDefault();
    view.classList.toggle("dropping", wanted && event.type === "dragover");
    return wanted;
  };
  document.addEventListener("dragover", claim);
  document.addEventListener("dragleave", claim);
  document.addEventListener("drop", (event) => claim(event) && dropped([...(event.dataTransfer?.files ?? [])]));
}

/**
 * Takes text that is pasted, or dropped as a file.
 * @param {HTMLElement} view
 * @param {(text: string) => void} given
 */
export function onText(view, given) {
  onPaste(view, given);
  onDrop(view, async ([file]) => {
    if (file.size <= TEXT_MEBIBYTES * 2 ** 20) given(await file.text());
    else toast(`This view takes text files of up to ${TEXT_MEBIBYTES} MiB; the command takes larger ones.`);
  });
}
