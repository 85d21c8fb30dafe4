// The engine as WebAssembly in a worker. A job's events are those of the HTTP API.

/** @typedef {{post: (message: object) => void, end: () => unknown, setBusy: (busy: boolean) => void}} Thread */
/** @typedef {(receive: (message: any) => void) => Thread} StartThread */
/** @typedef {[name: string, data: any]} Event */

/**
 * @typedef {object} Call
 * @property {string} kind such as "solve"
 * @property {string} json the job
 * @property {Map<string, Blob>} files all that the job can open. They are read in slices
 * @property {string[]} formats in which the last result follows as a "file" event
 * @property {AbortSignal} [signal] abandons the job
 */

const OUT_OF_MEMORY = "the engine ran out of memory; ask for less, or use the gridstamp command, which can have more";

export class Engine {
  #startThread;
  /** @type {Thread | null} */
  #thread = null;
  /** @type {Map<string, {files: Map<string, Blob>, add: (event: Event) => void}>} */
  #jobs = new Map();
  #lastID = 0;

  /** @param {StartThread} startThread is called for the first job, and for the first after a crash */
  constructor(startThread) {
    this.#startThread = startThread;
  }

  /**
   * Runs a job, and yields its events up to "done" or "error".
   * @param {Call} call
   * @returns {AsyncGenerator<Event>}
   */
  async *events({ kind, json, files, formats, signal }) {
    signal?.throwIfAborted();
    this.#lastID++;
    const id = String(this.#lastID);
    /** @type {Event[]} */
    const queue = [];
    let wake = () => {};
    const aborted = () => wake();
    signal?.addEventListener("abort", aborted);
    const add = (/** @type {Event} */ event) => {
      queue.push(event);
      wake();
    };
    this.#jobs.set(id, { files, add });
    try {
      this.#thread ??= this.#startThread((message) => this.#receive(message));
      this.#thread.setBusy(true);
      const sizes = new Map([...files].map(([name, { size }]) => [name, size]));
      this.#thread.post({ type: "run", value: { id, kind, json, formats, sizes } });
      for (;;) {
        signal?.throwIfAborted();
        if (queue.length === 0) await new Promise((resolve) => (wake = () => resolve(null)));
        for (const event of queue.splice(0)) {
          signal?.throwIfAborted();
          yield event;
          if (event[0] === "done" || event[0] === "error") return;
        }
      }
    } finally {
      signal?.removeEventListener("abort", aborted);
      this.stop(id);
      this.#jobs.delete(id);
      this.#thread?.setBusy(this.#jobs.size > 0);
    }
  }

  /**
   * Ends a search early, so that its events close with the best so far.
   * @param {string} id from the "start" event
   */
  stop(id) {
    this.#thread?.post({ type: "stop", value: id });
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "event") this.#jobs.get(message.id)?.add([message.name, JSON.parse(message.data)]);
    if (message.type === "read") this.#read(message);
    if (message.type === "ended") this.#fail(OUT_OF_MEMORY, 507);
    if (message.type === "unloaded") this.#fail(`the engine could not be loaded (${message.cause})`, 503);
  }

  /** @param {{read: number, id: string, name: string, start: number, end: number}} asked */
  async #read({ read, id, name, start, end }) {
    const thread = this.#thread;
    const slice = this.#jobs.get(id)?.files.get(name)?.slice(start, end);
    const buffer = await slice?.arrayBuffer().catch(() => null);
    thread?.post({ type: "bytes", read, bytes: buffer ? new Uint8Array(buffer) : null });
  }

  /**
   * @param {string} error
   * @param {number} code
   */
  #fail(error, code) {
    this.#thread?.end();
    this.#thread = null;
    for (const { add } of this.#jobs.values()) add(["error", { error, code }]);
  }
}
