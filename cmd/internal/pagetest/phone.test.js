// The page on a phone.

import assert from "node:assert/strict";
import { COMMAND, PHONE, scenarios } from "./tab.js";

const inSight = (selector) => `const box = $("${selector}").getBoundingClientRect();
  box.width > 0 && box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight`;

scenarios(
  "a phone",
  {
    async "every view fits, and every control has a name"(tab) {
      for (const width of [320, 360, 430]) {
        await tab.page.setViewport({ ...PHONE, width });
        await tab.open();
        for (const view of ["design", "sites", "puzzle"]) {
          await tab.click(`#show-${view}`);
          await tab.settle();
          assert.equal(await tab.value("document.documentElement.scrollWidth"), width, view);
          assert(await tab.value(inSight("#share")));
          const nameless =
            await tab.value(`[...document.querySelectorAll("button, input, select, textarea, [tabindex='0']")]
            .filter((e) => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.matches("button, code") && e.textContent))
            .map((e) => e.outerHTML)`);
          assert.deepEqual(nameless, []);
        }
      }
    },

    async "the board, its size and the next press are in view together"(tab) {
      await tab.page.setViewport({ ...PHONE, width: 360, height: 700 });
      await tab.open();
      await tab.sees("#bar-step", "Press 0,3");
      for (const part of ["#game", "#rows", "#board", "#bar-step"]) assert(await tab.value(inSight(part)), part);
      assert(await tab.value(`$("#board").getBoundingClientRect().bottom <= $("#bar").getBoundingClientRect().top`));
    },

    async "the verdict stays in view"(tab) {
      await tab.open();
      for (const [view, line, field] of [
        ["puzzle", "#verdict-line", "#edge"],
        ["sites", "#sites-verdict-line", "#site-count"],
      ]) {
        await tab.click(`#show-${view}`);
        await tab.sees(line, "Proved");
        assert(await tab.value(inSight(line)));
        await tab.point(field);
        assert(await tab.value(inSight(line)));
      }
      await tab.sees("#site-list", /x [\d,]+, y /); // coordinates need no hover
    },

    async "a change of rules leaves the form where it is"(tab) {
      await tab.open();
      for (const [view, rows] of [
        ["design", 4],
        ["puzzle", 2],
      ]) {
        await tab.click(`#show-${view}`);
        await tab.settle();
        const [, before] = await tab.point("#rows");
        await tab.set({ rows });
        await tab.settle();
        const middle = `const box = $("#rows").getBoundingClientRect(); Math.abs(box.top + box.height / 2 - ${before}) < 2`;
        await tab.want(middle, "true");
      }
    },

    async "a swipe scrolls and never paints, and a tap paints"(tab) {
      await tab.open();
      await tab.paste("000/000/000");
      await tab.click("#tool-paint");
      await tab.drag(await tab.point("#board", 0.5, 0.9), await tab.point("#board", 0.5, 0.1));
      await tab.want("scrollY > 0", "true");
      await tab.until("the scrolling", "true", () =>
        tab.value("const from = scrollY; new Promise((done) => setTimeout(() => done(scrollY === from), 200))"),
      );
      await tab.clickCell(3, 0, 0);
      await tab.sees(COMMAND, "--board 100/000/000");
    },
  },
  { viewport: PHONE },
);
