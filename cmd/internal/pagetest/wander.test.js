// A short random walk in each view. For a long one, on a new seed:
//
//   GRIDSTAMP_STEPS=5000 GRIDSTAMP_SEED=$RANDOM node --test cmd/internal/pagetest/wander.test.js
//
// GRIDSTAMP_WALKS is a pattern that picks some walks by name, such as "sites on the server".

import { startServer, startSite } from "./hosts.js";
import { scenarios } from "./tab.js";
import { DESIGN } from "./wander/design.js";
import { PUZZLE } from "./wander/puzzle.js";
import { SITES } from "./wander/sites.js";
import { wander } from "./wander/walk.js";

const MODELS = [PUZZLE, DESIGN, SITES];
const { GRIDSTAMP_STEPS = 100, GRIDSTAMP_SEED = 1, GRIDSTAMP_WALKS = "" } = process.env;

for (const [index, [host, startHost]] of Object.entries({ server: startServer, site: startSite }).entries()) {
  const length = { seed: Number(GRIDSTAMP_SEED) + index, steps: Number(GRIDSTAMP_STEPS) };
  const walks = MODELS.map((model) => [`${model.view} on the ${host}`, (tab) => wander(tab, model, length)]).filter(
    ([name]) => name.match(GRIDSTAMP_WALKS),
  );
  if (walks.length > 0) scenarios("a random walk", Object.fromEntries(walks), { startHost });
}
