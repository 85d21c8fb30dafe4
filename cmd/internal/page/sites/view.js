// The Sites view: it reads the document's raster, searches it, and shows both.

import * as api from "../lib/api.js";
import { CommandBox } from "../lib/command.js";
import { button, element, setText, setUsable } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { Failure } from "../lib/failure.js";
import { whenKeysChange } from "../lib/store.js";
import { Task } from "../lib/task.js";
import { VerdictBox } from "../lib/verdict.js";
import { listOf } from "../lib/words.js";
import { setUpForm } from "./form.js";
import { gridJob, placeJob, sidecarsOf } from "./jobs.js";
import { HeatMap } from "./map.js";
import { scoreName, siteList, sitesOf, verdictOn, verdictSoFar } from "./results.js";
import { READING } from "./sites.js";
import { setUpSource } from "./source.js";

/** @import { Importer } from "../lib/import.js" */
/** @import { Router } from "../lib/router.js" */
/** @import { Store } from "../lib/store.js" */
/** @import { Outcome } from "../lib/task.js" */
/** @import { Sites } from "./sites.js" */

const FORMATS = ["geojson", "csv"];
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
  #map = new HeatMap(async (window, signal) => {
    const sites = this.#mapped;
    const job = { ...(await gridJob(sites)), window };
    return (await api.run("overview", job, { sidecars: await sidecarsOf(sites), signal }))[0];
  });
  #reading = new Task("overview", element("map-status"));
  #placing = new Task("place", element("sites-answer"));
  #verdict = new VerdictBox("sites-verdict");
  #command = new CommandBox(element("place-command"));
  #readable = false;
  /** @type {Sites | null} */
  #followed = null;
  /** What the map shows. */
  #mapped;
  /** @type {Map<string, string> | null} the sites in each format, or null until the search has ended */
  #files = null;
  /** @type {{format: string, sites: Sites} | null} a download that waits for its search */
  #wanted = null;
  #readIfChanged = whenKeysChange(() => this.#read(this.#store.doc));
  #resetZoom = whenKeysChange(() => this.#map.fit());

  /** @param {Store<Sites>} store */
  constructor(store) {
    this.#store = store;
    this.#mapped = store.doc;
    button("bar-stop").onclick = () => [this.#reading, this.#placing].forEach((task) => task.stop());
    for (const format of FORMATS) {
      button(`save-${format}`).onclick = () => {
        this.#wanted = { format, sites: store.doc };
        this.#saveIfWanted();
      };
    }
  }

  follow() {
    const sites = this.#store.doc;
    if (sites === this.#followed) return;
    this.#followed = sites;
    const reading = Object.keys(READING).map((key) => sites[/** @type {keyof Sites} */ (key)]);
    this.#readIfChanged(sites.raster, sites.within, sites.excluded, JSON.stringify(sites.companions), ...reading);
    if (this.#readable) this.#place();
  }

  /** @param {Sites} sites */
  #read(sites) {
    const [raster, ...sidecars] = sites.raster.map(({ name }) => name);
    setText(element("raster-name"), (raster ?? "An example") + (sidecars.length > 0 ? ` with ${listOf(sidecars)}` : ""));
    this.#readable = false;
    this.#mapped = { ...sites, layers: [] };
    this.#placing.cancel();
    this.#clear();
    this.#map.showHeat(null);
    this.#resetZoom(sites.raster[0]);
    // The fault of a layer is no fault of the raster: the map goes without the layers, and the search reports it.
    const hasLayers = sites.within.length + sites.excluded.length + sites.companions.length > 0;
    const mayBeLayer = (/** @type {Error | null} */ error) => hasLayers && error instanceof Failure && !error.temporary;
    this.#reading.run({
      job: () => gridJob(sites),
      sidecars: () => sidecarsOf(this.#mapped),
      delay: DELAY,
      explain: (error) => (mayBeLayer(error) ? null : error),
      finished: (outcome) =>
        mayBeLayer(outcome.error) ? this.#read({ ...sites, within: [], excluded: [], companions: [] }) : this.#showRaster(outcome),
      retry: () => this.#read(this.#store.doc),
    });
  }

  /** @param {Outcome} outcome */
  #showRaster({ results: [overview], error, stopped }) {
    if (error || stopped) return this.#end(new Map(), { kind: "none", sentence: error ? "The raster could not be read." : "" });
    this.#map.showHeat(overview ?? null);
    this.#readable = true;
    return this.#place();
  }

  #clear() {
    this.#files = null;
    this.#map.showSites([]);
    this.#command.show(null);
    element("site-list").replaceChildren();
    button("bar-stop").hidden = false;
    for (const format of FORMATS) setUsable(button(`save-${format}`), true);
    this.#verdict.show({ kind: "waiting" });
  }

  #place() {
    const sites = this.#store.doc;
    /** @type {Map<string, string>} */
    const files = new Map();
    this.#clear();
    this.#placing.run({
      job: () => placeJob(sites),
      sidecars: () => sidecarsOf(sites),
      formats: FORMATS,
      delay: DELAY,
      listen: (name, data) => {
        if (name === "file") files.set(data.format, data.text);
        if (name === "progress") this.#verdict.show(verdictSoFar(data));
      },
      finished: ({ results, command }) => {
        const found = sitesOf(results);
        this.#map.showSites(found);
        this.#command.show(command);
        element("site-list").replaceChildren(...siteList(found, scoreName(sites), (site) => this.#map.closeIn(site)));
        this.#end(found.length > 0 ? files : new Map(), verdictOn(results, sites));
      },
      retry: () => this.#place(),
    });
  }

  /**
   * @param {Map<string, string>} files
   * @param {import("../lib/verdict.js").Verdict} verdict
   */
  #end(files, verdict) {
    this.#files = files;
    this.#verdict.show(verdict);
    button("bar-stop").hidden = true;
    for (const format of FORMATS) setUsable(button(`save-${format}`), files.has(format));
    this.#saveIfWanted();
  }

  /** A click that ends the typing in a field is for the sites that the field asks for, and for no later ones. */
  #saveIfWanted() {
    if (!this.#files || !this.#wanted) return;
    const { format, sites } = this.#wanted;
    const text = this.#files.get(format);
    this.#wanted = null;
    if (text && sites === this.#store.doc) download(new File([text], `sites.${format}`));
  }
}
