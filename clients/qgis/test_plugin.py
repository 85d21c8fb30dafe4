"""Runs the plugin in QGIS, from the archive that the release script makes, and compares it with the command."""

import importlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from qgis import core

ROOT = Path(__file__).resolve().parents[2]
VALLEY, PARCELS = ROOT / "examples" / "valley.tif", ROOT / "examples" / "parcels.geojson"
SCRATCH = tempfile.TemporaryDirectory()
WORK = Path(SCRATCH.name)
COMMAND = WORK / "bin" / "gridstamp"
# Were a name to pass through a shell, this one would break it.
AWKWARD = "it's $(no) `shell`; é"


def run(*words):
    return subprocess.run([str(word) for word in words], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def setUpModule():
    global application, plugin, processing
    os.environ.update(QT_QPA_PLATFORM="offscreen", GDAL_PAM_ENABLED="NO", PROJ_NETWORK="OFF")
    os.environ.update(XDG_CONFIG_HOME=str(WORK), XDG_DATA_HOME=str(WORK))  # QGIS keeps its settings in one or the other
    run("go", "build", "-o", COMMAND, "./cmd/gridstamp")
    run("go", "run", "./scripts/release", "-out", WORK, "v1.2.3", "linux/amd64")
    zipfile.ZipFile(WORK / "gridstamp-v1.2.3-qgis.zip").extractall(WORK / "plugins")
    sys.path.insert(0, str(WORK / "plugins"))
    application = core.QgsApplication([], False, str(WORK / "profile"))
    application.initQgis()
    sys.path.append(str(Path(application.pkgDataPath(), "python", "plugins")))
    processing = importlib.import_module("processing")
    plugin = importlib.import_module("gridstamp").classFactory(None)
    plugin.initGui()


class Feedback(core.QgsProcessingFeedback):
    def __init__(self):
        super().__init__()
        self.said = []

    def pushInfo(self, text):
        self.said.append(text)

    pushWarning = setProgressText = pushInfo


def command_sites(raster, *flags):
    results = [json.loads(line) for line in run(COMMAND, "place", raster, "--json", *flags).splitlines()]
    return [(site["row"], site["col"]) for result in results for site in result["placements"]]


class BestSites(unittest.TestCase):
    def search(self, feedback=None, **parameters):
        self.context, self.feedback = core.QgsProcessingContext(), feedback or Feedback()
        self.context.setProject(core.QgsProject.instance())
        output = core.QgsProcessingOutputLayerDefinition("memory:", core.QgsProject.instance())
        parameters = {"INPUT": str(VALLEY), "OUTPUT": output, "COMMAND": str(COMMAND), **parameters}
        self.outputs = processing.run(
            "gridstamp:bestsites", parameters, feedback=self.feedback, context=self.context, is_child_algorithm=True
        )
        if "OUTPUT" not in self.outputs:
            return None
        self.layer = core.QgsProcessingUtils.mapLayerFromString(self.outputs["OUTPUT"], self.context)
        return [(site["row"], site["col"]) for site in self.layer.getFeatures()]

    def parcels(self, *flags):
        path = Path(tempfile.mkdtemp(dir=WORK)) / f"{AWKWARD}.gpkg"
        run("ogr2ogr", "-t_srs", "EPSG:26954", "-nln", "lots", *flags, path, PARCELS)
        return str(path)

    def test_parcels_in_another_crs(self):
        found = self.search(WITHIN=self.parcels(), EACH=True, SCORE=4, ANGLE="0..165:15", COUNT=2, GAP="100m")
        flags = "--stamp rect:90x150m --each --score range --angle 0..165:15 --count 2 --gap 100m".split()
        self.assertEqual(found, command_sites(VALLEY, "--within", PARCELS, *flags))
        self.assertEqual((self.outputs["STATUS"], self.layer.crs().authid()), ("optimal", "EPSG:32613"))
        site = next(self.layer.getFeatures())
        self.assertEqual(site["name"], "North field")
        self.assertAlmostEqual(site.geometry().area(), 90 * 150, places=3)
        style = self.context.layerToLoadOnCompletionDetails(self.outputs["OUTPUT"]).postProcessor()
        style.postProcessLayer(self.layer, self.context, self.feedback)
        self.assertEqual(self.layer.labeling().settings().fieldName, "rank")

    def test_layers_to_avoid_and_the_score_raster(self):
        scores = WORK / "scores.tif"
        found = self.search(EXCLUDE=[self.parcels()], STAMP="disc:90m", SCORES=str(scores))
        self.assertEqual(found, command_sites(VALLEY, "--exclude", f"@{PARCELS}", "--stamp", "disc:90m"))
        surface = core.QgsRasterLayer(str(scores))
        least = surface.dataProvider().bandStatistics(1).minimumValue
        self.assertEqual(least, next(self.layer.getFeatures())["sum"])

    def test_a_footprint_from_a_layer(self):
        self.search(OUTLINE=self.parcels("-where", "name = 'North field'"), FILL=50.0)
        self.assertGreater(next(self.layer.getFeatures()).geometry().area(), 1e6)

    def test_rasters_that_gdal_converts(self):
        want = command_sites(VALLEY, "--stamp", "rect:90x150m")
        for name, flags in {f"{AWKWARD}.img": ["-of", "HFA"], "lerc.tif": ["-co", "COMPRESS=LERC"]}.items():
            run("gdal_translate", "-q", *flags, VALLEY, WORK / name)
            self.assertEqual(self.search(INPUT=str(WORK / name)), want)

    def test_a_crs_without_a_code(self):
        warped = WORK / "albers.tif"
        albers = "+proj=aea +lat_1=38 +lat_2=41 +lat_0=39 +lon_0=-105 +datum=WGS84"
        run("gdalwarp", "-q", "-t_srs", albers, VALLEY, warped)
        self.assertEqual(len(self.search(INPUT=str(warped), WITHIN=self.parcels(), EACH=True, ANGLE="0")), 4)

    def test_no_data_that_the_user_added(self):
        layer = core.QgsRasterLayer(str(VALLEY))
        layer.dataProvider().setUserNoDataValue(1, [core.QgsRasterRange(0, 50)])
        self.search(INPUT=layer, STAMP="#")
        self.assertEqual(next(self.layer.getFeatures())["sum"], 51)

    def raster(self, cells, nodata=None, crs="EPSG:32613", kind=gdal.GDT_Byte, corner=(480000, 4403000)):
        path = str(Path(tempfile.mkdtemp(dir=WORK)) / "grid.tif")
        file = gdal.GetDriverByName("GTiff").Create(path, len(cells[0]), len(cells), 1, kind)
        file.SetGeoTransform([corner[0], 30, 0, corner[1], 0, -30])
        file.SetProjection(core.QgsCoordinateReferenceSystem(crs).toWkt())
        file.GetRasterBand(1).WriteArray(np.array(cells))
        if nodata is not None:
            file.GetRasterBand(1).SetNoDataValue(nodata)
        return path

    def test_added_no_data_on_a_file_that_has_none(self):
        for kind in (gdal.GDT_Byte, gdal.GDT_Float32):
            layer = core.QgsRasterLayer(self.raster([[0, 9], [5, 255]], kind=kind))
            layer.dataProvider().setUserNoDataValue(1, [core.QgsRasterRange(0, 0)])
            self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(1, 0)])
            self.assertEqual(self.search(INPUT=layer, STAMP="#", MAXIMIZE=True), [(1, 1)])

    def test_no_data_that_the_user_switched_off(self):
        layer = core.QgsRasterLayer(self.raster([[7, -9999], [5, 8]], nodata=-9999, kind=gdal.GDT_Int16))
        self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(1, 0)])
        layer.dataProvider().setUseSourceNoDataValue(1, False)
        self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(0, 1)])

    def test_a_copied_raster_keeps_its_precision_and_its_unit(self):
        path = self.raster([[0.1, 30 / 0.3048, 60 / 0.3048]] * 3, kind=gdal.GDT_Float32)
        file = gdal.Open(path, gdal.GA_Update)
        file.GetRasterBand(1).SetUnitType("ft")
        del file
        layer = core.QgsRasterLayer(path)
        layer.setCrs(core.QgsCoordinateReferenceSystem("EPSG:32612"))
        self.assertEqual(self.search(INPUT=layer, STAMP="#", NODATA=0.1), [(0, 1)])
        self.search(INPUT=layer, STAMP="#", MEASURE="max(slope(grid))")
        self.assertAlmostEqual(next(self.layer.getFeatures())["max(slope(grid))"], 45, places=1)

    def test_what_qgis_shows_unlike_the_file_is_refused(self):
        path = self.raster([[1, 9], [5, 3]])
        file = gdal.Open(path, gdal.GA_Update)
        file.SetGeoTransform([480000, 30, 10, 4403000, 10, -30])
        file.GetRasterBand(1).SetScale(0.5)
        del file
        layer = core.QgsRasterLayer(path)
        self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(0, 0)])
        with self.assertRaisesRegex(core.QgsProcessingException, "a stored or a shown value"):
            self.search(INPUT=layer, STAMP="#", NODATA=0.5)
        layer.dataProvider().setUserNoDataValue(1, [core.QgsRasterRange(0.5, 0.5)])
        with self.assertRaisesRegex(core.QgsProcessingException, "turned against north"):
            self.search(INPUT=layer, STAMP="#")

    def test_a_likely_stand_in_for_no_data_is_a_question(self):
        path = self.raster([[7, -9999], [5, 8]], kind=gdal.GDT_Int16)
        with self.assertRaisesRegex(core.QgsProcessingException, '"Another no-data value".*"Values such as -9999 are data"'):
            self.search(INPUT=path, STAMP="#")
        self.assertEqual(self.search(INPUT=path, STAMP="#", NODATA=-9999), [(1, 0)])
        self.assertEqual(self.search(INPUT=path, STAMP="#", ALL_DATA=True), [(0, 1)])

    def test_a_mask_band_in_a_vrt(self):
        masked = WORK / "masked.vrt"
        run("gdal_translate", "-q", "-of", "VRT", "-b", 1, "-mask", 1, self.raster([[0, 9], [5, 3]]), masked)
        layer = core.QgsRasterLayer(str(masked))
        self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(1, 1)])
        layer.dataProvider().setUserNoDataValue(1, [core.QgsRasterRange(3, 3)])
        self.assertEqual(self.search(INPUT=layer, STAMP="#"), [(1, 0)])

    def test_an_empty_fill_is_not_given(self):
        path = self.raster([[0, 9], [5, 3]], nodata=0)
        for fill in (None, core.NULL, ""):
            self.assertEqual(self.in_a_model(INPUT=path, STAMP="#", FILL=fill, COUNT=fill), [(1, 1)])
        self.assertEqual(self.search(INPUT=path, STAMP="#", FILL=0), [(0, 0)])

    def in_a_model(self, **parameters):
        """A model runs its steps without the dialog's check of their parameters."""
        algorithm = application.processingRegistry().createAlgorithmById("gridstamp:bestsites")
        context = core.QgsProcessingContext()
        parameters = {"INPUT": str(VALLEY), "OUTPUT": "memory:", "COMMAND": str(COMMAND), **parameters}
        outputs, _ = algorithm.run(parameters, context, Feedback(), {}, False)
        return [(site["row"], site["col"]) for site in context.getMapLayer(outputs["OUTPUT"]).getFeatures()]

    def test_a_layer_that_cannot_be_loaded_is_refused(self):
        gone = str(WORK / "gone.gpkg")
        for name, value in {"WITHIN": gone, "OUTLINE": gone, "EXCLUDE": [str(PARCELS), gone], "LAYER": [gone]}.items():
            with self.assertRaisesRegex(core.QgsProcessingException, "gone.gpkg"):
                self.in_a_model(**{name: value})

    def test_a_compound_crs_keeps_its_unit(self):
        for crs, corner in {"EPSG:7415": (155000, 463000), "EPSG:9822": (1700000, 1200000), "ESRI:102003": (0, 0)}.items():
            self.search(INPUT=self.raster([[1] * 5] * 5, crs=crs, corner=corner), STAMP="rect:90x60m", ANGLE="0", SCORE=1)
            self.assertEqual(self.outputs["STATUS"], "optimal")

    def test_awkward_attributes_reach_a_geopackage(self):
        parcels = core.QgsVectorLayer("Polygon?crs=EPSG:32613&field=FID:integer&field=share:double&field=sold:date", "lots", "memory")
        lot = core.QgsFeature(parcels.fields())
        lot.setGeometry(core.QgsGeometry.fromRect(core.QgsRasterLayer(str(VALLEY)).extent()))
        lot.setAttributes([7, float("nan"), core.NULL])
        parcels.dataProvider().addFeatures([lot])
        self.assertEqual(len(self.search(WITHIN=parcels, EACH=True, COUNT=2, OUTPUT=str(WORK / "sites.gpkg"))), 2)
        self.assertEqual([site["parcel_FID"] for site in self.layer.getFeatures()], [7, 7])

    def test_scores_in_a_geopackage(self):
        self.search(SCORES=str(WORK / "scores.gpkg"))
        surface = core.QgsRasterLayer(str(WORK / "scores.gpkg"))
        least = surface.dataProvider().bandStatistics(1).minimumValue
        self.assertEqual(least, next(self.layer.getFeatures())["sum"])

    def test_scores_replace_no_other_data(self):
        sites, parcels, raster = str(WORK / "both.gpkg"), self.parcels(), self.raster([[1, 2]])
        for name, path in {"OUTPUT": sites, "WITHIN": parcels, "INPUT": raster}.items():
            with self.assertRaisesRegex(core.QgsProcessingException, "would replace"):
                self.search(STAMP="#", SCORES=path, **{name: path})
        self.assertEqual([core.QgsVectorLayer(path).featureCount() for path in (sites, parcels)], [1, 4])
        for _ in range(2):
            self.search(SCORES=str(WORK / "again.gpkg"))
            self.assertTrue(core.QgsRasterLayer(self.outputs["SCORES"]).isValid())

    def test_a_remembered_command_that_is_gone_is_forgotten(self):
        for path, default in ((str(COMMAND), str(COMMAND)), (str(WORK / "gone"), None)):
            core.QgsSettings().setValue("gridstamp/command", path)
            algorithm = application.processingRegistry().createAlgorithmById("gridstamp:bestsites")
            self.assertEqual(algorithm.parameterDefinition("COMMAND").defaultValue() or None, default)

    def test_conditions_setbacks_and_spacing(self):
        conditions = ["max(slope(grid)) <= 20", "distance(lot_lines) <= 1km", "mean(heights) >= 48"]
        layers = [core.QgsVectorLayer(str(PARCELS), "lot lines"), core.QgsRasterLayer(str(VALLEY), "heights")]
        found = self.search(
            WITHIN=self.parcels(), SETBACK="60m", COUNT=3, SPACING="500m", MEASURE="mean(slope(grid))", LAYER=layers,
            REQUIRE="\n".join(conditions),
        )
        flags = "--stamp rect:90x150m --setback 60m --count 3 --spacing 500m --score mean(slope(grid))".split()
        flags += [f"--layer=lot_lines={PARCELS}", f"--layer=heights={VALLEY}", *(f"--require={text}" for text in conditions)]
        self.assertEqual(found, command_sites(VALLEY, "--within", PARCELS, *flags))

    def test_a_comma_in_an_angle(self):
        for angles in ("0, 45", "0,45,90"):
            flags = [f"--angle={angle.strip()}" for angle in angles.split(",")]
            self.assertEqual(self.search(ANGLE=angles), command_sites(VALLEY, "--stamp=rect:90x150m", *flags))
        with self.assertRaisesRegex(core.QgsProcessingException, '"Angles".*22,5'):
            self.search(ANGLE="22,5")

    def test_nothing_fits(self):
        self.assertEqual(self.search(STAMP="rect:900"), [])
        self.assertIn("The sites fit nowhere.", self.feedback.said)

    def test_messages_name_parameters(self):
        self.search(STAMP="rect:44x44m")
        self.assertRegex(" ".join(self.feedback.said), '"Angles" set to 0')
        with self.assertRaisesRegex(core.QgsProcessingException, '^"Gap between sites" takes'):
            self.search(COUNT=2, GAP="far")
        with self.assertRaisesRegex(core.QgsProcessingException, "^parcels.geojson: it holds no polygon"):
            self.search(WITHIN=core.QgsVectorLayer("Polygon?crs=EPSG:32613", "empty", "memory"))
        with self.assertRaisesRegex(core.QgsProcessingException, "was not found.*go install"):
            self.search(COMMAND=str(WORK / "missing"))

    def test_cancel_ends_a_search_without_a_limit(self):
        feedback = Feedback()
        feedback.setProgressText = lambda text: feedback.cancel()
        self.assertIsNone(self.search(feedback, STAMP="disc:5", MOST=True, TIME_LIMIT=0))


if __name__ == "__main__":
    passed = unittest.main(exit=False).result.wasSuccessful()
    SCRATCH.cleanup()
    sys.stdout.flush()
    os._exit(0 if passed else 1)  # QGIS may crash while Python takes its objects apart
