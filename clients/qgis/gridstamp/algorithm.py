"""The algorithm "Best sites"."""

import shutil
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from qgis import core

from . import command, layers
from .parameters import COMMAND_SETTING, SCORES, definitions

HELP = """Finds where a footprint has the best score on a raster, and proves it. Every cell of a site lies on data.

<b>Footprint</b>: rect:90x150m, disc:200ft or rect:25ha, or in cells rect:3x5. A polygon layer with one feature \
takes its place.
<b>Score</b>: the least range or std of a terrain model gives the flattest site.
<b>Angles</b>: degrees clockwise, such as 30, or 0..175:5 for steps of 5, or any. Without them a footprint turns by \
right angles, and a polygon stays as it lies.
<b>Gap between sites</b>: a number of cells, or a length such as 300m."""

VERDICTS = {
    "optimal": "Proved best.",
    "feasible": "These sites are the best found, and not proved best. A longer search may improve them.",
    "unknown": "The search ended before it had found room for the sites. A longer one may.",
    "impossible": "The sites fit nowhere.",
}


class BestSites(core.QgsProcessingAlgorithm):
    def name(self) -> str:
        return "bestsites"

    def displayName(self) -> str:
        return "Best sites"

    def shortHelpString(self) -> str:
        return HELP

    def createInstance(self) -> "BestSites":
        return BestSites()

    def initAlgorithm(self, config: Optional[Dict[str, Any]] = None) -> None:
        for parameter in definitions():
            self.addParameter(parameter)
        self.addOutput(core.QgsProcessingOutputString("STATUS", "optimal, feasible, unknown or impossible"))

    def processAlgorithm(
        self, parameters: Dict[str, Any], context: core.QgsProcessingContext, feedback: core.QgsProcessingFeedback
    ) -> Dict[str, Any]:
        with tempfile.TemporaryDirectory(dir=core.QgsProcessingUtils.tempFolder()) as folder:
            try:
                return Search(self, parameters, context, feedback, Path(folder)).run()
            except command.Refusal as refusal:
                # QGIS shows any other kind with a traceback.
                raise core.QgsProcessingException(str(refusal)) from None


class Search:
    """One run of the algorithm, whose files lie in a folder of their own."""

    def __init__(
        self, algorithm: BestSites, parameters: Dict[str, Any], context: core.QgsProcessingContext,
        feedback: core.QgsProcessingFeedback, folder: Path,
    ) -> None:
        self.algorithm = algorithm
        self.parameters = parameters
        self.context = context
        self.feedback = feedback
        self.folder = folder
        self.raster = self.value("RasterLayer", "INPUT")
        if self.raster is None:
            raise core.QgsProcessingException(algorithm.invalidRasterError(parameters, "INPUT"))

    def value(self, kind: str, name: str, *more: object) -> Any:
        return getattr(self.algorithm, f"parameterAs{kind}")(self.parameters, name, self.context, *more)

    def run(self) -> Dict[str, Any]:
        chosen = self.value("File", "COMMAND")
        program = command.find(chosen)
        if chosen:
            core.QgsSettings().setValue(COMMAND_SETTING, chosen)
        sites, scores = self.folder / "sites.geojson", self.folder / "scores.tif"
        scores_wanted = self.value("OutputLayer", "SCORES")
        outs = [f"--out={path}" for path in ([sites, scores] if scores_wanted else [sites])]
        results = self.place(program, [*self.search_words(), *self.layer_words(), *outs])
        if results is None:
            return {}
        outputs = {"STATUS": self.report(results), "OUTPUT": self.add_sites(sites)}
        if scores_wanted and scores.exists():
            outputs["SCORES"] = self.save_scores(scores, Path(scores_wanted))
        return outputs

    def place(self, program: str, words: List[str]) -> Optional[List[command.Message]]:
        own_file = layers.readable_file(self.raster, self.value("Int", "BAND"))
        if own_file:
            try:
                return command.place(program, [*words, "--", own_file], self.feedback)
            except command.Refusal as refusal:
                # The command names GDAL's converter for each layout that it doesn't read.
                if "gdal_translate" not in str(refusal):
                    raise
        self.feedback.pushInfo(f"Copying {self.raster.name()} to a GeoTIFF.")
        copy = layers.write_raster(self.raster, self.folder / "raster.tif", self.context)
        return command.place(program, [*words, "--", copy], self.feedback)

    def search_words(self) -> List[str]:
        words = [f"--band={self.value('Int', 'BAND')}", f"--score={SCORES[self.value('Enum', 'SCORE')]}"]
        words += [f"--angle={angle}" for angle in self.value("String", "ANGLE").replace(",", " ").split()]
        words += [f"--{name}" for name in ("maximize", "each") if self.value("Boolean", name.upper())]
        for name in ("nodata", "fill"):
            if self.parameters.get(name.upper()) is not None:
                words.append(f"--{name}={self.value('Double', name.upper())!r}")
        count = "max" if self.value("Boolean", "MOST") else self.value("Int", "COUNT")
        if count != 1:
            gap = self.value("String", "GAP").strip() or "0"
            words += [f"--count={count}", f"--gap={gap}", f"--time-limit={self.value('Int', 'TIME_LIMIT')}s"]
        return words

    def layer_words(self) -> List[str]:
        def written(source: core.QgsFeatureSource, name: str) -> str:
            return layers.write_features(source, self.raster.crs(), self.folder / f"{name}.geojson", self.context)

        outline, within = self.value("Source", "OUTLINE"), self.value("Source", "WITHIN")
        footprint = self.value("String", "STAMP").strip() if outline is None else "@" + written(outline, "footprint")
        words = [f"--stamp={footprint}"]
        if within is not None:
            words.append(f"--within=@{written(within, 'parcels')}")
        for number, layer in enumerate(self.value("LayerList", "EXCLUDE"), 1):
            words.append(f"--exclude=@{written(layer, f'avoid-{number}')}")
        if self.raster.crs().authid().startswith("EPSG:"):
            words.append(f"--crs={self.raster.crs().authid()}")
        return words

    def report(self, results: List[command.Message]) -> str:
        """Says the verdict, and returns the status: of several parcels, the least settled one's."""
        statuses = [result["status"] for result in results]
        status = next(status for status in ("unknown", "feasible", "optimal", "impossible") if status in statuses)
        if len(results) > 1:
            fitted = sum("placements" in result for result in results)
            self.feedback.pushInfo(f"There is room in {fitted} of {len(results)} parcels.")
        elif "cost" in results[0]:
            self.feedback.pushInfo(f"Sites: {len(results[0]['placements'])}. Total score: {results[0]['cost']}.")
        say = self.feedback.pushInfo if status == "optimal" else self.feedback.pushWarning
        say(VERDICTS[status])
        return status

    def add_sites(self, path: Path) -> str:
        sites = core.QgsVectorLayer(str(path), "sites", "ogr")
        sink, output = self.value("Sink", "OUTPUT", sites.fields(), core.QgsWkbTypes.MultiPolygon, self.raster.crs())
        if sink is None:
            raise core.QgsProcessingException(self.algorithm.invalidSinkError(self.parameters, "OUTPUT"))
        if not sink.addFeatures(list(sites.getFeatures()), core.QgsFeatureSink.FastInsert):
            raise core.QgsProcessingException(f"The sites could not be written: {sink.lastError()}")
        if self.context.willLoadLayerOnCompletion(output):
            self.context.layerToLoadOnCompletionDetails(output).setPostProcessor(layers.SitesStyle.make())
        return str(output)

    def save_scores(self, scores: Path, wanted: Path) -> str:
        if wanted.suffix.lower() not in (".tif", ".tiff"):
            return layers.write_raster(core.QgsRasterLayer(str(scores), "scores"), wanted, self.context)
        # The statistics and overviews of an older file would show its numbers.
        for suffix in (".aux.xml", ".ovr"):
            Path(f"{wanted}{suffix}").unlink(missing_ok=True)
        return str(shutil.move(str(scores), wanted))
