// A tab that shows the page, driven as a user would. Its methods wait for conditions, never for a time.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { CHROMIUM, SCRATCH, startChromium, startServer } from "./hosts.js";

const PATIENCE = Number(process.env.GRIDSTAMP_PATIENCE ?? 90) * 1000;

export const DESKTOP = { width: 1400, height: 1000 };
export const PHONE = { width: 390, height: 720, hasTouch: true, isMobile: true };

export const VERDICT = "#verdict:not(.stale)";
export const SITES_VERDICT = "#sites-verdict:not(.stale)";
export const COMMAND = "#solve-command .command:not([hidden]) code";

/** Runs each scenario in a tab of its own. */
export function scenarios(title, runs, options = {}) {
  const { startHost = startServer, startBrowser = startChromium, viewport = DESKTOP, program = CHROMIUM } = options;
  describe(title, { skip: !program && "the browser is not installed" }, () => {
    let browser, host;
    before(async () => ([browser, host] = await Promise.all([startBrowser(), startHost()])));
    after(() => Promise.all([browser?.close(), host?.close()]));
    for (const [name, run] of Object.entries(runs)) test(name, () => inTab(browser, host, viewport, run));
  });
}

/** Fails on any uncaught error, and on any request to another host. */
export async function inTab(browser, host, viewport, run) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? String(error)));
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(new URL(host.url).origin)) faults.push(request.url());
  });
  await page.setViewport(viewport);
  try {
    await run(new Tab(page, host, viewport.hasTouch));
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

class Tab {
  constructor(page, host, touches) {
    Object.assign(this, { page, host, touches });
  }

  /** Evaluates an expression, in which $ is querySelector. */
  value(script) {
    return this.page.evaluate(`{ const $ = (s) => document.querySelector(s); ${script} }`);
  }

  async until(what, want, read) {
    const matches = (got) => (want instanceof RegExp ? want.test(got) : String(got).includes(want));
    for (const deadline = Date.now() + PATIENCE; ; await sleep(15)) {
      const got = await read();
      if (matches(got)) return got;
      assert(Date.now() < deadline, `${what} is "${String(got).slice(0, 600)}", want ${want} in it`);
    }
  }

  want(script, want) {
    return this.until(script, want, () => this.value(script));
  }

  text(selector) {
    return this.value(`$(${JSON.stringify(selector)})?.textContent ?? ""`);
  }

  sees(selector, want) {
    return this.until(selector, want, () => this.text(selector));
  }

  /** Waits until no job is running. */
  settle() {
    return this.want(`$("[aria-busy=true]")?.id ?? "idle"`, "idle");
  }

  async open(fragment = "") {
    await this.page.goto(`${this.host.url}#${fragment}`);
    await this.loaded();
  }

  /** Leaves the page, whose next visit finds nothing in the tab's storage. */
  async forget() {
    await this.value("Storage.prototype.setItem = () => {}; sessionStorage.clear()");
    await this.page.goto("about:blank");
  }

  async openAfresh(fragment) {
    await this.forget();
    await this.open(fragment);
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  async loaded() {
    await this.sees("#game", "Merlin");
    await this.settle();
  }

  /** Scrolls to an element, and returns the place at these shares of its width and height. */
  async point(selector, across = 0.5, down = 0.5) {
    await this.want(`$(${JSON.stringify(selector)}) !== null`, "true");
    await this.page.$eval(selector, (element) => element.closest("details > :not(summary)")?.parentElement.setAttribute("open", ""));
    await this.want(`$(${JSON.stringify(selector)})?.checkVisibility()`, "true");
    return this.page.$eval(
      selector,
      async (element, x, y) => {
        const first = element.getBoundingClientRect();
        const isClear = first.top >= 0 && first.bottom < innerHeight - 140;
        element.scrollIntoView({ block: isClear ? "nearest" : "center", inline: "nearest" });
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const box = element.getBoundingClientRect();
        return [box.left + x * box.width, box.top + y * box.height];
      },
      across,
      down,
    );
  }

  tapAt([x, y]) {
    return this.touches ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  /** Waits for running jobs first, whose answers might move the element. */
  async click(selector) {
    await this.settle();
    await this.tapAt(await this.point(selector));
  }

  /** Returns the place of a point of a canvas that shows a whole layout of so many cells across and down. */
  async spot(canvas, [width, height], [x, y]) {
    const [left, top] = await this.point(canvas);
    const room = await this.page.$eval(canvas, (element) => [element.clientWidth, element.clientHeight]);
    const scale = Math.min(room[0] / width, room[1] / height, 120);
    return [left + scale * (x - width / 2), top + scale * (y - height / 2)];
  }

  async clickCell(side, row, col, canvas = "#board") {
    await this.settle();
    await this.tapAt(await this.spot(canvas, [side, side], [col + 0.5, row + 0.5]));
  }

  async drag([fromX, fromY], [toX, toY]) {
    const { mouse, touchscreen } = this.page;
    if (this.touches) {
      await touchscreen.touchStart(fromX, fromY);
      for (const share of [0.3, 0.6, 1])
        await touchscreen.touchMove(fromX + share * (toX - fromX), fromY + share * (toY - fromY));
      return touchscreen.touchEnd();
    }
    await mouse.move(fromX, fromY);
    await mouse.down();
    await mouse.move(toX, toY);
    await mouse.up();
  }

  async dragAlong(side, row) {
    const ends = [];
    for (const x of [0.5, side - 0.5]) ends.push(await this.spot("#board", [side, side], [x, row + 0.5]));
    await this.drag(...ends);
  }

  /** Fills in fields, by their ids. */
  async set(values) {
    for (const [id, text] of Object.entries(values)) {
      await this.page.$eval(
        `#${id}`,
        (field, typed) => {
          field.value = typed;
          for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
        },
        String(text),
      );
    }
  }

  field(id) {
    return this.value(`$("#${id}").value`);
  }

  /** Gives the page the event of Ctrl+V. */
  async paste(text) {
    await this.pasteAtOnce(text);
    await this.settle();
  }

  pasteAtOnce(text) {
    return this.page.evaluate((pasted) => {
      const event = Object.assign(new Event("paste", { bubbles: true }), {
        clipboardData: { files: [], getData: () => pasted },
      });
      document.body.dispatchEvent(event);
    }, text);
  }

  /** Writes files and chooses them, as the page's buttons and a drop both let a user. */
  async choose(contents, ...paths) {
    const folder = mkdtempSync(join(SCRATCH, "files-"));
    for (const [name, content] of Object.entries(contents)) {
      paths.push(join(folder, name));
      writeFileSync(paths.at(-1), content);
    }
    await (await this.page.$("#file-picker")).uploadFile(...paths);
    return paths;
  }

  /** Drops files of text on the page, which must keep the browser from opening them. */
  async drop(texts) {
    const leftAlone = await this.page.evaluate((named) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(named)) dataTransfer.items.add(new File([text], name));
      return document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, texts);
    assert(!leftAlone);
  }

  /** Does something, and returns the text of the file that the page then hands to the browser. */
  async download(action) {
    await this.value(`window.saved = null; URL.createObjectURL = (file) => { window.saved = file; return "#"; };
      HTMLAnchorElement.prototype.click = () => {}; 0`);
    await action();
    await this.want("window.saved !== null", "true");
    return this.value("window.saved.text()");
  }

  /** Returns the address once it is up to date. */
  link() {
    return this.value(`$("#share").click(); location.href`);
  }

  /** Returns what a screen reader hears of a cell of the board. */
  async describe(row, col) {
    await this.page.focus("#board");
    const keys = ["Home", "PageUp", ...Array(row).fill("ArrowDown"), ...Array(col).fill("ArrowRight")];
    for (const key of keys) await this.page.keyboard.press(key);
    return this.text("#announcer");
  }

  /** Makes every step of the solution, and has the engine confirm the end, since a reload keeps no answer. */
  async playOut() {
    await this.sees(VERDICT, "Proved");
    await this.value(`while ($("#step").ariaDisabled === "false") $("#step").click()`);
    await this.reload();
    await this.sees(VERDICT, "Solved");
  }
}
