// The npm package, packed and installed in an empty folder as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, SCRATCH, commandPath, go, startSite } from "./hosts.js";
import { scenarios } from "./tab.js";

const PROJECT = join(SCRATCH, "project");
const INSTALLED = join(PROJECT, "node_modules", "gridstamp");
const run = (program, ...words) => execFileSync(program, words, { cwd: PROJECT, encoding: "utf8" });
let gridstamp;

before(async () => {
  go("run", "./scripts/npm", join(SCRATCH, "package"), "v1.2.3");
  mkdirSync(PROJECT);
  writeFileSync(join(PROJECT, "package.json"), '{"type": "module"}');
  run("npm", "pack", "--silent", join(SCRATCH, "package"));
  run("npm", "install", "--offline", "--no-audit", "--no-fund", "./gridstamp-1.2.3.tgz");
  copyFileSync(join(ROOT, "examples", "valley.tif"), join(PROJECT, "valley.tif"));
  writeFileSync(join(PROJECT, "entry.js"), 'export * from "gridstamp";');
  gridstamp = await import(pathToFileURL(join(PROJECT, "entry.js")));
});

test("the README's examples run to their end, and tsc accepts them", () => {
  const examples = [...readFileSync(join(INSTALLED, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  const printed = examples.map(([, code], index) => {
    for (const kind of ["js", "ts"]) writeFileSync(join(PROJECT, `example${index}.${kind}`), code);
    return run("node", `example${index}.js`);
  });
  assert.match(printed.join(""), /^Par 7\nPress row \d, column \d\noptimal \{/);
  const types = ["--typeRoots", join(ROOT, "node_modules", "@types"), "--types", "node"];
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", ...types];
  run(join(ROOT, "node_modules", ".bin", "tsc"), ...options, "example0.ts", "example1.ts");
});

test("results are the command's", async () => {
  const files = { "valley.tif": readFileSync(join(PROJECT, "valley.tif")) };
  for (const [kind, job, flags] of [
    ["solve", { size: "9", colors: 3 }, "--size 9 --colors 3"],
    ["apply", { size: "3", press: ["1,1"] }, "--size 3 --press 1,1"],
    ["classify", { board: "10\n\n01\n\n11" }, "--board 10\n\n01\n\n11"],
    ["analyze", { size: "4", game: "flip", worst: true }, "--size 4 --game flip --worst"],
    ["place", { file: "valley.tif", stamp: ["disc:90m"], count: 3 }, "valley.tif --stamp disc:90m --count 3"],
  ]) {
    assert.deepEqual(
      await gridstamp[kind](job, { files }),
      JSON.parse(run(commandPath(), kind, "--json", ...flags.split(" "))),
    );
  }
});

test("an error names its option", () =>
  assert.rejects(gridstamp.solve({ size: "5", colors: 1 }), { name: "GridstampError", option: "colors", code: 400 }));

test("a search is stopped with its best, or abandoned", async () => {
  const job = { size: "159", time_limit: "0" };
  const [stop, abandon] = [new AbortController(), new AbortController()];
  const stopped = await gridstamp.solve(job, { stop: stop.signal, onProgress: ({ best }) => best && stop.abort() });
  assert.deepEqual([stopped.status, stopped.stopped], ["feasible", "interrupt"]);
  await assert.rejects(gridstamp.solve(job, { signal: abandon.signal, onProgress: () => abandon.abort() }), {
    name: "AbortError",
  });
  assert.equal((await gridstamp.solve({ size: "5" })).presses, 15);
});

scenarios(
  "the package in a browser",
  {
    async solves(tab) {
      await tab.page.goto(`${tab.host.url}lib/browser.js`);
      const script = `import("${tab.host.url}lib/browser.js").then(({ solve }) => solve({ size: "5" }))`;
      assert.equal((await tab.value(script)).presses, 15);
    },
  },
  { startHost: () => startSite(INSTALLED) },
);
