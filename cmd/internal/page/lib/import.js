// Taking things from the user anywhere on the page: what is pasted, dropped or chosen.

import { element, input, isTyping, toast } from "./dom.js";
import { linkIn } from "./link.js";
import { reason } from "./words.js";

/** @import { Router } from "./router.js" */

/**
 * @typedef {object} Importer what a view does with them
 * @property {(text: string) => unknown} text
 * @property {(files: File[], target?: Element) => unknown} files hears where they were dropped
 * @property {(file: File) => boolean} [claims] whether a file is for this view, wherever it is dropped
 */

const TEXT_MEBIBYTES = 4;
const GZIP_MAGIC = "31,139";

/** @type {Importer["files"] | undefined} takes the files that are being chosen for some purpose */
let takeChosen;

/**
 * Listens on the whole page, since a file that is dropped beside a view would otherwise replace it.
 * @param {Router} router
 * @param {Record<string, Importer>} importers by view
 */
export function setUpImport(router, importers) {
  /** @type {(given: File[], how?: {take?: typeof takeChosen, target?: Element}) => Promise<unknown>} */
  const takeFiles = async (given, { take, target } = {}) => {
    try {
      const files = await Promise.all(given.map(unzipped));
      if (take) return await take(files);
      const claimant = [router.view, ...Object.keys(importers)].find((view) =>
        files.some((file) => importers[view].claims?.(file)),
      );
      if (claimant && claimant !== router.view) {
        for (const open of document.querySelectorAll("dialog")) open.close();
        router.go(claimant);
      }
      return await importers[router.view].files(files, target);
    } catch (thrown) {
      return toast(reason(thrown));
    }
  };

  document.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text");
    // A spreadsheet copies its cells as text and as a picture too.
    if (text ? isTyping(event) : files.length === 0) return;
    event.preventDefault();
    const link = text && linkIn(text);
    if (link) router.open(link);
    else if (text) importers[router.view].text(text);
    else takeFiles(files);
  });

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element(router.view).classList.toggle("dropping", type === "dragover");
      const target = event.target instanceof Element ? event.target : undefined;
      if (type === "drop" && event.dataTransfer.files.length > 0) takeFiles([...event.dataTransfer.files], { target });
    });
  }

  const picker = input("file-picker");
  picker.onchange = () => {
    if (picker.files?.length) takeFiles([...picker.files], { take: takeChosen });
    picker.value = "";
    takeChosen = undefined;
  };
  picker.oncancel = () => (takeChosen = undefined);
}

/**
 * Asks for files.
 * @param {string} accept their types, as an input element takes them
 * @param {Importer["files"]} [take] or else they go where dropped ones do
 */
export function chooseFiles(accept = "", take = undefined) {
  takeChosen = take;
  input("file-picker").accept = accept;
  input("file-picker").click();
}

/** @param {File} file */
async function unzipped(file) {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (start.join() !== GZIP_MAGIC) return file;
  const content = new Response(file.stream().pipeThrough(new DecompressionStream("gzip")));
  const blob = await content.blob().catch(() => {
    throw new Error(`${file.name} can't be unpacked: it is damaged, or too large for the browser`);
  });
  return new File([blob], file.name.replace(/\.gz$/i, ""));
}

/**
 * Reads text files as the command does: UTF-8, or UTF-16 with a byte order mark.
 * @param {File[]} files
 */
export async function readTexts(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > TEXT_MEBIBYTES * 2 ** 20) {
    throw new Error(`this view takes up to ${TEXT_MEBIBYTES} MiB of text; the command takes more`);
  }
  return Promise.all(
    files.map(async (file) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
      if (!encoding && bytes.includes(0)) throw new Error(`${file.name} is no text, so it can't be used here`);
      return new TextDecoder(encoding).decode(bytes);
    }),
  );
}
