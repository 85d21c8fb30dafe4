// What only the static site does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { startSite } from "./hosts.js";
import { ONE_FOR_EACH_VIEW } from "./jobs.js";
import { COMMAND, VERDICT, scenarios } from "./tab.js";

const kept = (tab) => tab.want("navigator.serviceWorker.controller?.state", "activated");

scenarios(
  "the static site",
  {
    "is under 4 MB gzipped"({ host }) {
      const files = readdirSync(host.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      const sizes = files.map((file) => gzipSync(readFileSync(join(file.parentPath ?? file.path, file.name))).length);
      assert(sizes.reduce((sum, size) => sum + size) < 4e6);
    },

    async "draws and takes input before the engine has loaded"(tab) {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      tab.host.intercept = (name, content) => (name.endsWith(".wasm") ? held.then(() => content) : content);
      await tab.page.goto(`${tab.host.url}#v=1&size=1x1&board=2.g`);
      await tab.sees("#gallery", "Merlin");
      await tab.tapAt(await tab.point("#board"));
      assert.equal(await tab.describe(0, 0), "row 0, column 0: off");
      release();
      await tab.sees(VERDICT, "Solved in 1 press");
    },

    async "keeps the document when the engine runs out of memory"(tab) {
      await tab.page.evaluateOnNewDocument(`window.Worker = class extends Worker {
        constructor(...given) { super(...given); window.engine = this; } }`);
      await tab.open();
      // The gallery may still be asking for its stamps, and those jobs mustn't take the crash.
      await tab.value(`engine.postMessage = ({ value }) =>
        value?.kind === "solve" && engine.onmessage({ data: { type: "ended" } }); 0`);
      await tab.click("#fill");
      await tab.sees("#answer .error", "ran out of memory");
      await tab.click("#answer .retry");
      await tab.sees(VERDICT, "Proved15 presses");
    },

    async "gives way to a new version"(tab) {
      await tab.open();
      await kept(tab);
      const [old] = await tab.value("caches.keys()");
      tab.host.intercept = (name, content) =>
        /html$|service-worker/.test(name)
          ? String(content).replace('"version":"', "$&new").replace("<title>", "$&New ")
          : content;
      await tab.value("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => 0)");
      await tab.want(`caches.has(${JSON.stringify(old)})`, "false");
      await tab.reload();
      await tab.want("document.title", /^New/);
      await tab.sees(COMMAND, "gridstamp solve");
    },

    // This comes last, since it ends the server.
    async "works with the server gone"(tab) {
      await tab.open();
      await kept(tab);
      tab.host.close();
      await tab.page.setCacheEnabled(false);
      for (const run of Object.values(ONE_FOR_EACH_VIEW)) {
        await tab.forget();
        await run(tab);
      }
    },
  },
  { startHost: startSite },
);
