// A seeded random walk over the real controls of one view. After each step it checks three things:
// the verdict is the command's, nothing that the user entered has gone without a word, and Undo restores the step before.
//
// A model says what is particular to its view:
//   view               its name
//   texts(id, random)  what a user might type into a field, or undefined for a number within the field's range
//   pastes, files      texts to paste, and {name: content} to drop. Some files share a name
//   skips              a selector of the controls to leave alone
//   settings           the keys of the link that Undo doesn't cover
//   edits(action, shown)       the keys of the link that an action sets on purpose
//   loses(key, before, after)  whether the second link has less than the first under a key
//   reads($)           runs in the page, and returns `shown.own`
//   check(shown)       throws unless the page says what the command does

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { commandPath } from "../hosts.js";

/** A search that takes longer than this many milliseconds is stopped, as an impatient user would. */
const PATIENCE = 1500;

export function seeded(seed) {
  let state = seed;
  const share = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(share() * limit);
  return { share, below, pick: (items) => items[below(items.length)] };
}

const answers = new Map();

/** Returns the lines of JSON that the command prints, or null if it refuses. */
export function command(words, input = "", cwd = undefined) {
  const key = JSON.stringify([words, input, cwd]);
  if (!answers.has(key)) {
    const { status, stdout } = spawnSync(commandPath(), [...words, "--json"], { input, cwd, encoding: "utf8" });
    answers.set(key, status === 2 ? null : stdout.split("\n").filter(Boolean).map(JSON.parse));
  }
  return answers.get(key);
}

/** Runs in the page. It shortens the page's own waits, and seeds its chance. */
function prepare(seed) {
  const [later, repeat] = [setTimeout, setInterval];
  const shortened = { 150: 30, 250: 30, 300: 0, 350: 0 }; // the pauses before a job, its command line and the address
  window.setTimeout = (action, delay) => later(action, shortened[delay] ?? delay);
  window.setInterval = (action, delay) => repeat(action, delay === 400 ? delay : 1);
  localStorage.loads = Number(localStorage.loads ?? 0) + 1;
  let state = seed + 7919 * localStorage.loads; // the page's ids must not repeat after a reload
  Math.random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  // A task that starts again is no longer one that was stopped.
  const forget = (changes) => changes.forEach(({ target }) => target.ariaBusy === "true" && delete target.dataset.wasStopped);
  new MutationObserver(forget).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
  HTMLAnchorElement.prototype.click = HTMLInputElement.prototype.click = () => {}; // downloads and file pickers
}

/** Runs in the page. It waits until no job runs, and returns what is shown. */
async function look(patience, reads) {
  const $ = (selector) => document.querySelector(selector);
  const pause = () => new Promise((done) => setTimeout(done, 4));
  const isBusy = () => $("#game").length < 2 || $("[aria-busy=true], #replay[aria-pressed=true]");
  for (let quiet = 0, since = Date.now(); quiet < 2; quiet = isBusy() ? 0 : quiet + 1) {
    await pause();
    const stop = $("[aria-busy=true] .progress:not([hidden]) button");
    if (stop && Date.now() - since > patience && !stop.parentElement.textContent.includes("Loading")) {
      stop.closest(".task").dataset.wasStopped = "true";
      stop.click();
    }
    if (Date.now() - since > 90_000) {
      const what = isBusy().id ?? `the list of games (view: ${document.body.dataset.view})`;
      throw new Error(`${what} stays busy. ${$("#toasts").textContent}`);
    }
  }
  const fields = [...document.querySelectorAll("main :is(input, select, textarea)[id]")];
  return {
    link: location.hash.slice(1),
    view: document.body.dataset.view,
    said: [...document.querySelectorAll("#toasts p:not(.heard)")].map((toast) => (toast.classList.add("heard"), toast.textContent)),
    dialog: $("dialog[open]")?.id,
    fields: Object.fromEntries(fields.map((field) => [field.id, /checkbox|radio/.test(field.type) ? field.checked : field.value])),
    own: reads($),
  };
}

/** Runs in the page. It picks a control that can be seen, and brings it into sight. */
function pickControl(view, skips, [share, across, down, again]) {
  const scope = document.querySelector("dialog[open]") ?? document.getElementById(view);
  const isUsable = (control) =>
    control.checkVisibility() && control.offsetWidth > 0 && !control.disabled && !(skips && control.matches(skips));
  const controls = [...scope.querySelectorAll("button, input, select, textarea, summary, canvas[tabindex]")].filter(isUsable);
  // A long list of buttons counts as one control, a board as several, and what is folded away as likely as the rest.
  const groups = new Map();
  for (const control of controls) {
    const group = control.id || control.matches("summary") ? control : control.closest("[id]");
    groups.set(group, [...(groups.get(group) ?? []), control]);
  }
  const weightOf = (control) => (control.matches("canvas:not(.editor), details:not([open]) > summary") ? 5 : 1);
  const weighted = [...groups.values()].flatMap((group) => Array(weightOf(group[0])).fill(group));
  const group = weighted[Math.floor(share * weighted.length)];
  const control = group[Math.floor(again * group.length)];
  window.picked = control;
  control.scrollIntoView({ block: "center" });
  const box = control.getBoundingClientRect();
  const [x, y] = control.matches("canvas") ? [across, down] : [control.matches("summary") ? 0.1 : 0.5, 0.5];
  const { id, localName: tag, type, min, max } = control;
  const values = [...(control.options ?? [])].filter((option) => !option.disabled).map((option) => option.value);
  const name = id || `${control.closest("[id]").id} ${control.ariaLabel ?? control.textContent}`;
  return { id: id || control.closest("[id]").id, name, tag, type, min, max, values, at: [box.left + x * box.width, box.top + y * box.height] };
}

class Walk {
  log = [];
  /** What the user has entered, by the link's keys. */
  entered = new Map();

  constructor(tab, model, random) {
    Object.assign(this, { tab, page: tab.page, model, random });
  }

  async look() {
    this.shown = await this.page.evaluate(`(${look})(${PATIENCE}, ${this.model.reads})`);
    return this.shown;
  }

  /** Returns a link without the settings that Undo doesn't cover. */
  documentOf({ link }) {
    const fields = new URLSearchParams(link);
    for (const key of this.model.settings ?? []) fields.delete(key);
    return String(fields);
  }

  async useControl() {
    const { page, random, model } = this;
    const shares = Array.from({ length: 4 }, random.share);
    const control = await page.evaluate(pickControl, model.view, model.skips, shares);
    const { id, name, tag, type, at } = control;
    if (tag === "select") {
      const value = random.pick(control.values);
      this.log.push(`choose ${value} in ${id}`);
      await page.select(`#${id}`, value);
    } else if (tag === "textarea" || type === "text" || type === "number") {
      await this.type(control);
    } else {
      this.log.push(`click ${name}${tag === "canvas" ? ` at ${at.map(Math.round)}` : ""}`);
      await page.mouse.click(...at);
    }
    return id;
  }

  async type({ id, tag, min }) {
    const { page, random } = this;
    const text = this.model.texts(id, random) ?? random.pick(["", "-1", "2.5", ...Array.from({ length: 18 }, (_, n) => String(Number(min) + (n % 6)))]);
    this.log.push(`type ${JSON.stringify(text)} in ${id}`);
    await page.evaluate(() => (window.picked.focus(), window.picked.select()));
    await page.keyboard.press("Backspace");
    await page.keyboard.type(text);
    assert.equal(await page.evaluate(() => window.picked.value), text, `${id} lost some keys`);
    if (tag === "textarea" || this.shown.dialog) await page.evaluate(() => window.picked.blur());
    else await page.keyboard.press("Tab");
  }

  async expectSame(what, action) {
    const before = this.shown;
    this.log.push(what);
    await action();
    assert.equal((await this.look()).link, before.link, `${what} changed the document`);
  }

  async awayAndBack() {
    const other = this.random.pick(["puzzle", "design", "sites"].filter((view) => view !== this.model.view));
    await this.page.evaluate(async (view) => {
      document.getElementById(`show-${view}`).click();
      await new Promise((done) => (addEventListener("popstate", done, { once: true }), history.back()));
    }, other);
  }

  /** Does one thing, and returns its name. */
  async act() {
    const { tab, random, model } = this;
    const roll = this.shown.dialog ? 1 : random.share();
    if (roll < 0.005) return this.expectSame("reload", () => this.page.reload());
    if (roll < 0.02) return this.expectSame("another view, and Back", () => this.awayAndBack());
    if (roll < 0.08) {
      this.log.push(random.pick(["undo", "undo", "redo"]));
      await tab.value(`$("#${this.log.at(-1)}").click()`);
      return undefined;
    }
    if (roll >= 0.13) return this.useControl();
    const [action, given] = roll < 0.11 ? ["paste", random.pick(model.pastes)] : ["drop", random.pick(model.files)];
    this.log.push(`${action} ${JSON.stringify(given).slice(0, 200)}`);
    await (action === "paste" ? tab.pasteAtOnce(given) : tab.drop(given));
    return action;
  }

  checkNothingLost(action, before, after) {
    const [was, is] = [before, after].map(({ link }) => new URLSearchParams(link));
    const edited = this.model.edits(action, before);
    for (const [key, value] of this.entered) {
      if (edited.includes(key) || value !== String(was.getAll(key)) || after.said.length > 0) continue;
      assert(!this.model.loses(key, was, is), `"${key}" has gone without a word: ${was} became ${is}`);
    }
    for (const key of edited) {
      if (String(is.getAll(key)) !== String(was.getAll(key))) this.entered.set(key, String(is.getAll(key)));
    }
  }

  async checkUndo(before, after) {
    for (const [button, want] of Object.entries({ undo: before, redo: after })) {
      this.log.push(button);
      await this.tab.value(`$("#${button}").click()`);
      assert.equal(this.documentOf(await this.look()), this.documentOf(want), `${button} gives another document`);
      await this.model.check(this.shown);
    }
  }

  async step() {
    const before = this.shown;
    const action = await this.act();
    const after = await this.look();
    if (after.view !== this.model.view) {
      this.log.push("Back");
      await this.tab.value(`new Promise((done) => (addEventListener("popstate", () => done(), { once: true }), history.back()))`);
      assert.equal((await this.look()).link, before.link, "Back gives another document");
      return this.model.check(this.shown);
    }
    await this.model.check(after);
    if (!action) return this.entered.clear(); // the document is now an earlier or a later one
    this.checkNothingLost(action, before, after);
    const isOneStep = action !== "replay" && !after.dialog && this.documentOf(before) !== this.documentOf(after);
    if (isOneStep && this.random.share() < 0.25) await this.checkUndo(before, after);
  }
}

export async function wander(tab, model, { seed, steps }) {
  const walk = new Walk(tab, model, seeded(seed));
  await tab.page.evaluateOnNewDocument(prepare, seed);
  await tab.open(`view=${model.view}`);
  await walk.look();
  for (let step = 0; step < steps; step++) {
    await walk.step().catch((error) => {
      const story = `GRIDSTAMP_SEED=${seed}, step ${step}, after:\n  ${walk.log.slice(-12).join("\n  ")}\n#${walk.shown.link}`;
      throw new Error(`${error.message}\n${story}`, { cause: error });
    });
  }
}
