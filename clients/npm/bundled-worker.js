// The engine's worker under a bundler.

import { startHost } from "../js/host.js";

// The build fills in the WebAssembly, gzipped and in base 64.
const ENGINE = "";

function load() {
  const text = atob(ENGINE);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const receive = startHost(load, (message) => postMessage(message));
addEventListener("message", ({ data }) => receive(data));
