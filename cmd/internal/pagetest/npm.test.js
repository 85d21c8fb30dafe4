// The npm package, packed and installed in an empty folder as a user would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { createInterface } from "node:readline";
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

test("numbers, rows and levels stand for their text", async () => {
  const [level] = await gridstamp.generate({ size: 4, colors: 3, presses: 6 });
  assert.equal((await gridstamp.solve({ board: level })).presses, 6);
  const rows = [Uint8Array.of(1, 1, 0), Uint8Array.of(1, 0, 0)];
  assert.deepEqual(await gridstamp.solve({ board: rows }), await gridstamp.solve({ board: "110/100" }));
  await assert.rejects(gridstamp.solve({ size: 5, colors: "three" }), { option: "colors", message: /a whole number/ });
});

test("what JSON or a Blob would turn into another job is refused", async () => {
  await assert.rejects(gridstamp.solve({ size: 5, colors: NaN }), { option: "colors" });
  await assert.rejects(gridstamp.solve({ board: [[1, undefined]] }), { option: "board" });
  await assert.rejects(gridstamp.place({ file: "a", stamp: "#" }, { files: { a: [[1], [2]] } }), /a Blob, bytes or text/);
  await assert.rejects(gridstamp.analyze({ graph: "C~\nCh\n" }), ({ results }) => results.length === 2);
  assert.equal((await gridstamp.solve({ board: [Buffer.of(1, 1)] })).presses, 1);
});

test("generate keeps its levels when a par falls short", async () => {
  const error = await gridstamp.generate({ size: 3, presses: "8..10" }).catch((thrown) => thrown);
  assert.match(error.message, /par of 10/);
  assert.deepEqual(
    error.results.map(({ presses }) => presses),
    [8, 9],
  );
});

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

const tool = (...path) => join(ROOT, "node_modules", ...path);

function writeApp() {
  writeFileSync(join(PROJECT, "index.html"), '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>');
  writeFileSync(join(PROJECT, "main.js"), 'import { solve } from "gridstamp"; window.answer = solve({ size: 5 });');
}

async function startViteDev(vite) {
  const words = [tool(vite, "bin", "vite.js"), "--force", "--host", "127.0.0.1"];
  const server = spawn("node", words, { cwd: PROJECT, env: { ...process.env, NO_COLOR: "1" } });
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, close: () => server.kill() };
  }
  throw new Error(`${vite} did not start`);
}

const BUNDLERS = {
  "the dev server of Vite 7": () => startViteDev("vite7"),
  "the dev server of Vite 8": () => startViteDev("vite"),
  "a build by Vite 8": () => {
    run("node", tool("vite", "bin", "vite.js"), "build", "--base", "./", "--logLevel", "error");
    return startSite(join(PROJECT, "dist"));
  },
  "a bundle by esbuild": () => {
    run(tool(".bin", "esbuild"), "main.js", "--bundle", "--outdir=out", "--log-level=error");
    copyFileSync(join(PROJECT, "index.html"), join(PROJECT, "out", "index.html"));
    return startSite(join(PROJECT, "out"));
  },
};

for (const [name, start] of Object.entries(BUNDLERS)) {
  const startHost = () => {
    writeApp();
    return start();
  };
  const solves = async (tab) => {
    await tab.page.goto(tab.host.url);
    await tab.page.waitForFunction("window.answer");
    assert.equal((await tab.value("window.answer")).presses, 15);
  };
  scenarios(`the package in ${name}`, { solves }, { startHost });
}
