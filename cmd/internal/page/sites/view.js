// The Sites view: it reads the document's raster, searches it, and shows both.

import { CommandBox } from "../lib/command.js";
import { element, setText, showButtons } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { whenKeysChange } from "../lib/store.js";
import { Task } from "../lib/task.js";
import { VerdictBox } from "../lib/verdict.js";
import { listOf } from "../lib/words.js";
import { setUpForm } from "./form.js";
import { gridJob, placeJob, rasterFiles } from "./jobs.js";
import { HeatMap } from "./map.js";
import { siteTable, sitesOf, verdictOn, verdictSoFar } from "./results.js";
import { READING, sizedInCells } from "./sites.js";
import { setUpSource } from "./source.js";

/** @import { Importer } from "../lib/import.js" */
/** @import { Router } from "../lib/router.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Outcome } from "../lib/task.js" */
/** @import { Overview } from "./heat.js" */
/** @import { Sites } from "./sites.js" */

/** @type {Record<string, string>} */
const FORMATS = { geojson: "GeoJSON", csv: "CSV" };
const DELAY = 150;

/**
 * @param {Store<Sites>} store
 * @param {Router} router
 * @returns {Importer}
 */
export function setUpSites(store, router) {
  setUpForm(store);
  const search = new Search(store);
  for (const source of [store, router]) source.watch(() => router.view === "sites" && search.follow());
  return setUpSource(store);
}

/** The map comes first. If the raster can't be read, its error is then said once, and nothing is searched. */
class Search {
  #store;
  #map = new HeatMap();
  #reading = new Task("overview", element("map-status"));
  #placing = new Task("place", element("sites-answer"));
  #verdict = new VerdictBox("sites-verdict");
  #command = new CommandBox(element("place-command"));
  #readable = false;
  /** @type {Sites | null} */
  #followed = null;
  /** @type {Overview | null} of the last raster that could be read */
  #overview = null;
  #readIfChanged = whenKeysChange(() => this.#read());
  #resetZoom = whenKeysChange(() => this.#map.fit());

  /** @param {Store<Sites>} store */
  constructor(store) {
    this.#store = store;
  }

  follow() {
    const sites = this.#store.doc;
    if (sites === this.#followed) return;
    this.#followed = sites;
    const reading = Object.keys(READING).map((key) => sites[/** @type {keyof Sites} */ (key)]);
    this.#readIfChanged(sites.raster, sites.within, sites.excluded, ...reading);
    if (this.#readable) this.#place();
  }

  #read() {
    const sites = this.#store.doc;
    const [raster, ...sidecars] = sites.raster.map(({ name }) => name);
    setText(
      element("raster-name"),
      (raster ?? "An example") + (sidecars.length > 0 ? ` with ${listOf(sidecars)}` : ""),
    );
    this.#readable = false;
    this.#placing.cancel();
    this.#clear();
    this.#map.showHeat(null);
    this.#resetZoom(sites.raster[0]);
    this.#reading.run({
      job: () => gridJob(sites),
      sidecars: () => sidecarsOf(sites),
      delay: DELAY,
      finished: (outcome) => this.#showRaster(outcome),
      retry: () => this.#read(),
    });
  }

  /** @param {Outcome} outcome */
  #showRaster({ results: [overview], error }) {
    if (error) return this.#verdict.show({ kind: "none", sentence: "The raster could not be read." });
    const ground = this.#overview?.ground;
    this.#overview = overview ?? this.#overview;
    this.#map.showHeat(overview ?? null);
    this.#readable = true;
    const changes = overview && ground && !overview.ground ? sizedInCells(this.#store.doc, ground[0]) : {};
    if (Object.keys(changes).length === 0) return this.#place();
    const notice = `This grid has no size on the ground, so the sizes are now in cells: ${listOf(Object.values(changes).map(String))}.`;
    this.#store.change(changes, { notice, continued: true });
  }

  #clear() {
    this.#map.showSites([]);
    this.#command.show(null);
    element("site-table").replaceChildren();
    showButtons(element("site-downloads"), [], () => {});
    this.#verdict.show({ kind: "waiting" });
  }

  #place() {
    const sites = this.#store.doc;
    /** @type {{format: string, text: string}[]} */
    const files = [];
    this.#clear();
    this.#placing.run({
      job: () => placeJob(sites),
      sidecars: () => sidecarsOf(sites),
      formats: Object.keys(FORMATS),
      delay: DELAY,
      listen: (name, data) => {
        if (name === "file") files.push(data);
        if (name === "progress") this.#verdict.show(verdictSoFar(data));
      },
      finished: ({ results, command }) => {
        const found = sitesOf(results);
        this.#map.showSites(found);
        this.#verdict.show(verdictOn(results, sites));
        this.#command.show(command);
        element("site-table").replaceChildren(...siteTable(found, sites.score, (site) => this.#map.closeIn(site)));
        showButtons(element("site-downloads"), found.length > 0 ? files : [], (save, { format, text }) => {
          setText(save, `Download ${FORMATS[format]}`);
          save.onclick = () => download(new File([text], `sites.${format}`));
        });
      },
      retry: () => this.#place(),
    });
  }
}

/** @param {Sites} sites */
const sidecarsOf = async (sites) => (await rasterFiles(sites)).slice(1);
