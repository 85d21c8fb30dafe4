// Starts the page, switches between its views, and keeps the address up to date.

import { setUpDesign } from "./design/view.js";
import { get } from "./lib/api.js";
import { button, element, toast } from "./lib/dom.js";
import { copy } from "./lib/export.js";
import { setUpTheme } from "./lib/theme.js";
import { reason } from "./lib/words.js";
import { readLink, writeLink } from "./puzzle/link.js";
import { fromLevel } from "./puzzle/puzzle.js";
import { setUpGames } from "./puzzle/rules.js";
import { Session } from "./puzzle/session.js";
import { setUpPuzzle } from "./puzzle/view.js";
import { setUpSites } from "./sites/view.js";

const VIEWS = ["puzzle", "design", "sites"];

const WELCOME = fromLevel({ board: ["01111", "11010", "00100", "01011", "11110"].map((row) => [...row].map(Number)) });

const address = () => new URLSearchParams(location.hash.slice(1));

/** Returns the position in the address, if it holds one that can be read. */
function linkedPosition() {
  try {
    return address().has("v") ? readLink(address()) : null;
  } catch (thrown) {
    toast(reason(thrown));
    return null;
  }
}

const session = new Session(linkedPosition() ?? { puzzle: WELCOME, cells: WELCOME.cells, presses: 0 });
let view = VIEWS[0];
let addressTimer = 0;

function writeAddress() {
  clearTimeout(addressTimer);
  const link = writeLink(session.state);
  if (view !== VIEWS[0]) link.set("view", view);
  history.replaceState(null, "", `#${link}`);
}

setUpTheme();
setUpPuzzle(session);
/** @type {Record<string, (() => void) | undefined>} */
const onShown = { design: setUpDesign(session, () => show("puzzle")), sites: setUpSites() };

/** @param {string | null} wanted */
function show(wanted) {
  view = VIEWS.find((name) => name === wanted) ?? VIEWS[0];
  for (const name of VIEWS) {
    element(name).hidden = name !== view;
    button(`show-${name}`).ariaCurrent = name === view ? "page" : null;
  }
  // Two views share the form of the rules.
  element(view).querySelector(".rules-slot")?.append(element("rules"));
  onShown[view]?.();
  writeAddress();
}

for (const name of VIEWS) button(`show-${name}`).onclick = () => show(name);
show(address().get("view"));

// Browsers ration changes of the address, so a burst of edits makes one.
session.watch(() => {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 150);
});
addEventListener("hashchange", () => {
  const position = linkedPosition();
  if (position) session.open(position);
  show(address().get("view"));
});
button("share").onclick = () => {
  writeAddress();
  copy(location.href, "Link");
};

get("games").then(
  (games) => setUpGames(session, games),
  (thrown) => toast(reason(thrown)),
);
