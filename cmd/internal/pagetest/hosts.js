// The two ways that the page is served, each built from the checkout, and the browsers that show it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SCRATCH = mkdtempSync(join(tmpdir(), "gridstamp-page-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const go = (...words) => execFileSync("go", words, { cwd: ROOT });

/** GRIDSTAMP_COMMAND names a command that is built already, to spare the wait. */
export function commandPath() {
  const path = process.env.GRIDSTAMP_COMMAND ?? join(SCRATCH, "gridstamp");
  if (!existsSync(path)) go("build", "-o", path, "./cmd/gridstamp");
  return path;
}

export async function startServer() {
  const server = spawn(commandPath(), ["serve", "--addr", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, close: () => server.kill() };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the static site as plain files below a path. `intercept` may delay or change a file. */
export async function startSite(folder = join(SCRATCH, "site")) {
  const prefix = "/some/where/";
  if (!existsSync(folder)) go("run", "./scripts/site", folder);
  const site = { folder, intercept: (_, content) => content };
  const server = createServer(async ({ url }, reply) => {
    const name = url.slice(prefix.length) || "index.html";
    const content = url.startsWith(prefix) && (await readFile(join(folder, name)).catch(() => null));
    reply.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    reply.end(content ? await site.intercept(name, content) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${prefix}`, close });
}

/** Returns a program's path. Without the program a test is skipped, except where the tools are required. */
export function findProgram(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = paths.find(existsSync);
  if (!found && process.env.GRIDSTAMP_REQUIRE_TOOLS) throw new Error(`the tests need ${names[0]}`);
  return found;
}

export const CHROMIUM = process.env.GRIDSTAMP_BROWSER || findProgram("chromium", "chromium-browser", "google-chrome");
export const FIREFOX = findProgram("firefox-esr", "firefox");

export function startChromium() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--no-proxy-server"];
  args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
  if (process.getuid?.() === 0) args.push("--no-sandbox"); // its sandbox refuses to start as root
  return puppeteer.launch({ executablePath: CHROMIUM, args });
}

export function startFirefox() {
  const extraPrefsFirefox = {
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
  };
  return puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, extraPrefsFirefox, timeout: 120_000 });
}
