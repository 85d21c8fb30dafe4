// Draws the manual's pictures into a folder. With a second argument it draws every view in both themes and sizes.

import { join } from "node:path";
import { ROOT, startChromium, startServer } from "./hosts.js";
import { PHONE, inTab } from "./tab.js";

const [folder, everything] = process.argv.slice(2);
const DESK = { width: 1280, height: 800 };

const VIEWS = {
  async workbench(tab) {
    await tab.open();
    await tab.set({ game: "arrows" });
  },
  design: (tab) => tab.open("view=design"),
  async sites(tab) {
    await tab.open("view=sites");
    await tab.choose({}, ...["valley.tif", "parcels.geojson"].map((name) => join(ROOT, "examples", name)));
    await tab.click("#role-within");
    await tab.set({ footprint: "rect:120x400m", "site-score": "range", "site-angle": "any" });
    await tab.click("#site-each");
  },
};

const [browser, host] = await Promise.all([startChromium(), startServer()]);

function draw(view, viewport, theme, name) {
  return inTab(browser, host, viewport, async (tab) => {
    await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
    await VIEWS[view](tab);
    await tab.page.waitForNetworkIdle();
    await tab.settle();
    await tab.value(`$("#toasts").replaceChildren(); scrollTo(0, 0)`);
    await tab.page.screenshot({ path: join(folder, `${name}.png`) });
  });
}

if (everything) {
  for (const view of Object.keys(VIEWS)) {
    for (const theme of ["light", "dark"]) {
      await draw(view, DESK, theme, `${view}-${theme}`);
      await draw(view, { ...PHONE, width: 360, height: 700 }, theme, `${view}-${theme}-phone`);
    }
  }
} else {
  await draw("workbench", DESK, "light", "workbench");
  await draw("sites", DESK, "dark", "workbench-sites");
}
await browser.close();
host.close();
