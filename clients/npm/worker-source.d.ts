// scripts/npm writes worker-source.js, whose source is bundled-worker.js with its imports and the engine.
export const source: string;
