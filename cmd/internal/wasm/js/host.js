// The worker's side of the engine: it starts the WebAssembly, and carries messages to it and from it.

import "./wasm_exec.js";

/**
 * @param {() => Promise<BufferSource>} load gives the WebAssembly
 * @param {(message: object) => void} post sends to the thread that owns the worker
 * @returns {(message: any) => void} takes that thread's messages
 */
export function startHost(load, post) {
  /** @type {Map<number, (bytes: Uint8Array | null) => void>} */
  const reads = new Map();
  let lastRead = 0;
  const scope = /** @type {any} */ (globalThis);
  // Go adds `run` and `stop`.
  const host = {
    /** @type {(id: string, name: string, data: string) => void} */
    emit: (id, name, data) => post({ type: "event", id, name, data }),
    /** @type {(id: string, name: string, start: number, end: number, receive: () => void) => void} */
    read(id, name, start, end, receive) {
      lastRead++;
      reads.set(lastRead, receive);
      post({ type: "read", read: lastRead, id, name, start, end });
    },
    afterTurn: (/** @type {() => void} */ resume) => (scope.setImmediate ?? setTimeout)(resume),
  };
  scope.gridstampHost = host;

  const start = async () => {
    const go = new scope.Go();
    const { instance } = await WebAssembly.instantiate(await load(), go.importObject);
    // The program waits for ever, so it ends only where the runtime gives up, as it does without memory.
    const ended = () => post({ type: "ended" });
    go.run(instance).then(ended, ended);
  };
  const started = start().catch((thrown) => post({ type: "unloaded", cause: String(thrown) }));

  return async (message) => {
    await started;
    if (message.type !== "bytes") return scope.gridstampHost[message.type]?.(message.value);
    reads.get(message.read)?.(message.bytes);
    reads.delete(message.read);
  };
}
