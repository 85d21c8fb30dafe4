// Handing things to the user: files and the clipboard.

import { make, toast } from "./dom.js";

/** A file that the page made, which the user must save before a command can read it. */
export class MadeFile extends File {}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {string} done what to say afterwards
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    toast("The browser won't let this page copy. Select the text and copy it by hand.");
  }
}
