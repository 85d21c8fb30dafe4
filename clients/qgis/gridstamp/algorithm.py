"""The algorithm "Best sites"."""

import re
import tempfile
from pathlib import Path
from typing import Any, Dict, List, Optional

from qgis import core

from . import command, layers, rasters
from ._command import Message
from .parameters import COMMAND_SETTING, LABELS, SCORES, definitions

HELP = """Finds where a footprint has the best score on a raster, and proves it. Every cell of a site lies on data.

<b>Footprint</b>: rect:90x150m, disc:200ft or rect:25ha, or in cells rect:3x5. A polygon layer with one feature \
takes its place.
<b>Score</b>: the least range or std of a terrain model gives the flattest site.
<b>Angles</b>: degrees clockwise, such as 22.5, or 0..175:5 for steps of 5, or any. Put spaces between several. Without \
them a footprint turns by right angles, and a polygon stays as it lies.
<b>Gap between sites</b>: a number of cells, or a length such as 300m. <b>Spacing</b> is between the sites' centres.
<b>Conditions</b>: such as max(slope(grid)) &lt;= 7, land in 5,6 or distance(roads) &lt;= 500m. The raster is called \
grid, and each of the other layers has its own name, with _ for a space.
<b>Measure</b>: such as mean(slope(grid)) or sum(people)."""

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
            return Search(self, parameters, context, feedback, Path(folder)).run()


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

    def text(self, name: str) -> str:
        """Returns a parameter as text, which is empty for None and for NULL, as a model may give them."""
        if name in self.parameters and not is_given(self.parameters[name]):
            return ""
        return str(self.value("String", name)).strip()

    def source(self, name: str) -> Optional[core.QgsFeatureSource]:
        source = self.value("Source", name)
        if source is None and is_given(self.parameters.get(name)):
            raise core.QgsProcessingException(self.algorithm.invalidSourceError(self.parameters, name))
        return source

    def layer_list(self, name: str) -> List[core.QgsMapLayer]:
        """Loads the layers one by one, since QGIS leaves out of a list those that it can't load."""
        given, loaded = self.parameters.get(name), []
        for item in filter(is_given, given if isinstance(given, list) else [given]):
            found = self.algorithm.parameterAsLayerList({name: item}, name, self.context)
            if not found or not all(layer.isValid() for layer in found):
                raise core.QgsProcessingException(f'"{LABELS[name.lower()]}": {item} could not be loaded')
            loaded += found
        return loaded

    def run(self) -> Dict[str, Any]:
        chosen = self.value("File", "COMMAND")
        program = command.find(chosen)
        if chosen:
            core.QgsSettings().setValue(COMMAND_SETTING, chosen)
        sites, scores = self.folder / "sites.geojson", self.folder / "scores.tif"
        scores_wanted = self.value("OutputLayer", "SCORES")
        self.refuse_to_replace_data(scores_wanted)
        outs = [f"--out={path}" for path in ([sites, scores] if scores_wanted else [sites])]
        words = [*self.search_words(), *self.layer_words(), *outs, *self.raster_words()]
        results = command.place(program, words, self.feedback, self.folder)
        if not results:
            return {}
        outputs = {"STATUS": self.report(results), "OUTPUT": self.add_sites(sites)}
        if scores_wanted and scores.exists():
            self.refuse_to_replace_data(scores_wanted)  # the sites may just have gone there
            outputs["SCORES"] = rasters.save_scores(scores, Path(scores_wanted))
        return outputs

    def refuse_to_replace_data(self, path: str) -> None:
        """The scores replace their whole file, even a GeoPackage of several layers."""
        if Path(path).is_file() and (path in self.raster.source() or core.QgsVectorLayer(path, "", "ogr").isValid()):
            raise core.QgsProcessingException(
                f'"{LABELS["scores"]}" would replace {path}, which holds the raster or a vector layer. Choose another file.'
            )

    def text_words(self, *options: str) -> List[str]:
        return [f"--{option}={self.text(option.upper())}" for option in options if self.text(option.upper())]

    def raster_words(self) -> List[str]:
        shown_band = int(self.text("BAND") or 1)
        if self.text("NODATA") and rasters.is_scaled(self.raster, shown_band):
            raise core.QgsProcessingException(
                f'The band has a scale or an offset, so "{LABELS["nodata"]}" could be a stored or a shown value. '
                "Add the shown value under the layer's Properties > Transparency instead."
            )
        path, band = rasters.file_of(self.raster, shown_band, self.folder / "raster.tif")
        words = [f"--band={band}", *self.text_words("nodata", "fill")]
        if not self.text("NODATA") and (self.value("Boolean", "ALL_DATA") or rasters.ignores_no_data(self.raster, shown_band)):
            words.append("--nodata=none")
        return [*words, "--", path]

    def search_words(self) -> List[str]:
        words = [f"--score={self.text('MEASURE') or SCORES[self.value('Enum', 'SCORE')]}", *self.text_words("setback")]
        for word in self.text("ANGLE").split():
            is_doubtful = re.fullmatch(r"-?\d+,\d+", word)  # 22,5 may be one angle, so the command refuses it
            words += [f"--angle={angle}" for angle in ([word] if is_doubtful else word.replace(",", " ").split())]
        words += [f"--require={line}" for line in self.text("REQUIRE").splitlines() if line.strip()]
        words += [f"--{name}" for name in ("maximize", "each") if self.value("Boolean", name.upper())]
        count = "max" if self.value("Boolean", "MOST") else self.text("COUNT") or "1"
        if count != "1":
            words += [f"--count={count}", f"--time-limit={self.text('TIME_LIMIT') or 10}s"]
            words += self.text_words("gap", "spacing")
        return words

    def layer_words(self) -> List[str]:
        def written(source: Any, name: str) -> str:
            if isinstance(source, core.QgsRasterLayer):
                return rasters.file_of(source, 1, self.folder / f"{name}.tif")[0]
            return layers.write_features(source, self.raster.crs(), self.folder / f"{name}.geojson")

        outline, within = self.source("OUTLINE"), self.source("WITHIN")
        words = self.text_words("stamp") if outline is None else [f"--stamp=@{written(outline, 'footprint')}"]
        if within is not None:
            words.append(f"--within=@{written(within, 'parcels')}")
        for number, layer in enumerate(self.layer_list("EXCLUDE"), 1):
            words.append(f"--exclude=@{written(layer, f'avoid-{number}')}")
        for number, layer in enumerate(self.layer_list("LAYER"), 1):
            name = re.sub(r"\W", "_", layer.name())
            words.append(f"--layer={name}={written(layer, f'layer-{number}')}")
        return words

    def report(self, results: List[Message]) -> str:
        """Says the verdict, and returns the status: of several parcels, the least settled one's."""
        statuses = [result["status"] for result in results]
        status = next(status for status in ("unknown", "feasible", "optimal", "impossible") if status in statuses)
        if len(results) > 1:
            fitted = sum("placements" in result for result in results)
            self.feedback.pushInfo(f"There is room in {fitted} of {len(results)} parcels.")
        elif "cost" in results[0]:
            self.feedback.pushInfo(f"Sites: {len(results[0]['placements'])}. Total score: {results[0]['cost']}.")
        if (unmet := results[0].get("unmet")) and all(result.get("unmet") == unmet for result in results):
            self.feedback.pushWarning(f"No site meets {' and '.join(unmet)}.")
        say = self.feedback.pushInfo if status == "optimal" else self.feedback.pushWarning
        say(VERDICTS[status])
        return status

    def add_sites(self, path: Path) -> str:
        sites = core.QgsVectorLayer(str(path), "sites", "ogr")
        sink, output = self.value("Sink", "OUTPUT", sites.fields(), core.QgsWkbTypes.Type.MultiPolygon, self.raster.crs())
        if sink is None:
            raise core.QgsProcessingException(self.algorithm.invalidSinkError(self.parameters, "OUTPUT"))
        if not sink.addFeatures(list(sites.getFeatures()), core.QgsFeatureSink.Flag.FastInsert):
            raise core.QgsProcessingException(f"The sites could not be written: {sink.lastError()}")
        if self.context.willLoadLayerOnCompletion(output):
            self.context.layerToLoadOnCompletionDetails(output).setPostProcessor(layers.SitesStyle.make())
        return str(output)


def is_given(value: object) -> bool:
    return value is not None and value != core.NULL and value != ""
