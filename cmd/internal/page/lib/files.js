// Files that a document refers to. A document is JSON, so it holds a small text itself, and of any other file an id.
// The browser's database keeps such a file for a day, so that a reload finds it.

import { MadeFile } from "./export.js";
import { Failure } from "./failure.js";
import { readTexts } from "./import.js";
import { LONGEST_TEXT } from "./link.js";

/** @typedef {{name: string, text?: string, id?: string}} Input one from a link may have only its name */

/** @param {Input} input */
export const isMissing = ({ text, id }) => text === undefined && id === undefined;

const TEXT_FILE = /\.(txt|csv|tsv|asc|prj|cpg|tfw|wld|xml|json|geojson)$/i;
/** To keep a file is to copy it, which for a larger one would take longer than to choose it again. */
const KEPT_BYTES = 64 * 2 ** 20;
const KEPT_MILLISECONDS = 24 * 3600 * 1000;

/** @type {Map<string, File>} */
const held = new Map();

/**
 * @param {File} file
 * @returns {Promise<Input>}
 */
export async function inputOf(file) {
  if (file.size <= LONGEST_TEXT && TEXT_FILE.test(file.name)) {
    return { name: file.name, text: (await readTexts([file]))[0] };
  }
  const id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  held.set(id, file);
  if (file.size <= KEPT_BYTES) {
    inDatabase((files) => {
      files.delete(IDBKeyRange.upperBound(String(Date.now() - KEPT_MILLISECONDS)));
      return files.put(file, id);
    });
  }
  return { name: file.name, id };
}

/**
 * @param {Input} input
 * @returns {Promise<File>}
 */
export async function fileOf({ name, text, id }) {
  if (text !== undefined) return new MadeFile([text], name);
  const file = id && (held.get(id) ?? (await inDatabase((files) => files.get(id))));
  if (!file) throw new Failure({ error: `this needs the file ${name}, which the page doesn't have; drop it here` });
  return file.name === name ? file : new File([file], name);
}

/**
 * Gives null where the browser forbids storage, or has no room.
 * @param {(files: IDBObjectStore) => IDBRequest} ask
 */
async function inDatabase(ask) {
  try {
    const opening = indexedDB.open("gridstamp");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await resultOf(opening);
    return await resultOf(ask(database.transaction("files", "readwrite").objectStore("files")));
  } catch {
    return null;
  }
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
