// Starts the page: three views, their documents, and what they share.

import { DESIGN_CODEC, DESIGN_DEFAULTS } from "./design/design.js";
import { differInRules, setUpDesign } from "./design/view.js";
import { setUpAnchoring } from "./lib/anchoring.js";
import { button, element } from "./lib/dom.js";
import { copy } from "./lib/export.js";
import { setUpImport } from "./lib/import.js";
import { Router } from "./lib/router.js";
import { Store } from "./lib/store.js";
import { setUpTheme } from "./lib/theme.js";
import { setUpUndo } from "./lib/undo.js";
import { WELCOME } from "./puzzle/examples.js";
import { POSITION_CODEC, SEARCH_CODEC } from "./puzzle/link.js";
import { Session } from "./puzzle/session.js";
import { setUpPuzzle } from "./puzzle/view.js";
import { EXAMPLE, SITES_CODEC } from "./sites/sites.js";
import { setUpSites } from "./sites/view.js";

const VIEWS = ["puzzle", "design", "sites"];

const session = new Session(WELCOME);
const design = new Store(DESIGN_DEFAULTS);
const sites = new Store(EXAMPLE, () => 200);
const router = new Router(VIEWS, [
  { store: session.store, codec: POSITION_CODEC, views: ["puzzle", "design"] },
  { store: session.search, codec: SEARCH_CODEC, views: ["puzzle"] },
  { store: design, codec: DESIGN_CODEC, views: ["design"] },
  { store: sites, codec: SITES_CODEC, views: ["sites"] },
]);

router.watch(() => {
  document.body.dataset.view = router.view;
  for (const view of VIEWS) {
    element(view).hidden = view !== router.view;
    button(`show-${view}`).ariaCurrent = view === router.view ? "page" : null;
  }
  // Two views share the form of the rules, and the board's size.
  element(router.view).querySelector(".rules-slot")?.append(element("rules"));
  document.getElementById(`${router.view}-size`)?.append(element("size"));
});
for (const view of VIEWS) button(`show-${view}`).onclick = () => router.go(view);
button("share").onclick = () => {
  const { url, omitted } = router.share();
  copy(url, omitted ? `Link copied. It can't hold ${omitted}: send that along.` : "Link copied.");
};

addEventListener("newversion", () => {
  element("update").hidden = false;
});
button("reload").onclick = () => location.reload();

setUpTheme();
setUpAnchoring();
setUpImport(router, {
  puzzle: setUpPuzzle(session, router),
  design: setUpDesign(session, design, router),
  sites: setUpSites(sites, router),
});
setUpUndo(router, {
  puzzle: [{ store: session.store }],
  design: [{ store: design }, { store: session.store, differs: differInRules }],
  sites: [{ store: sites }],
});
router.start();
