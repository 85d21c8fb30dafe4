"""The algorithm's parameters. Each is named after the command's option, in capitals."""

import shutil
from typing import List

from qgis import core

LABELS = {
    "input": "Raster",
    "band": "Band",
    "stamp": "Footprint",
    "outline": "Footprint from a polygon",
    "score": "Score",
    "measure": "Or score by a measure",
    "maximize": "Look for the largest score",
    "angle": "Angles",
    "count": "Number of sites",
    "most": "As many as fit",
    "gap": "Gap between sites",
    "spacing": "Spacing between centres",
    "within": "Parcels to stay within",
    "setback": "Setback from the parcels' edges",
    "each": "Search each parcel on its own",
    "exclude": "Layers to avoid",
    "layer": "Other layers",
    "require": "Conditions, one a line",
    "nodata": "Another no-data value",
    "all_data": "Values such as -9999 are data",
    "fill": "Count cells without data as",
    "time_limit": "Search for at most (seconds)",
    "command": "The gridstamp command",
    "output": "Sites",
    "scores": "Score at every cell",
    "crs": "The raster layer's CRS",
}

SCORES = ["sum", "mean", "min", "max", "range", "std"]

# The command's path is remembered under this key of QGIS's settings.
COMMAND_SETTING = "gridstamp/command"


def definitions() -> List[core.QgsProcessingParameterDefinition]:
    def named(option: str) -> List[str]:
        return [option.upper(), LABELS[option]]

    polygons = [core.QgsProcessing.SourceType.TypeVectorPolygon]
    number = core.QgsProcessingParameterNumber
    # A command that has since moved must not hide the one on the PATH.
    remembered = shutil.which(core.QgsSettings().value(COMMAND_SETTING) or "")
    advanced = [
        number(*named("nodata"), number.Type.Double, optional=True),
        core.QgsProcessingParameterBoolean(*named("all_data"), False),
        number(*named("fill"), number.Type.Double, optional=True),
        number(*named("time_limit"), number.Type.Integer, 10, minValue=0),
        core.QgsProcessingParameterFile(*named("command"), defaultValue=remembered, optional=True, fileFilter="All files (*)"),
    ]
    for parameter in advanced:
        parameter.setFlags(parameter.flags() | core.QgsProcessingParameterDefinition.Flag.FlagAdvanced)
    return [
        core.QgsProcessingParameterRasterLayer(*named("input")),
        core.QgsProcessingParameterBand(*named("band"), 1, "INPUT", optional=True),
        core.QgsProcessingParameterString(*named("stamp"), "rect:90x150m", optional=True),
        core.QgsProcessingParameterFeatureSource(*named("outline"), polygons, optional=True),
        core.QgsProcessingParameterEnum(*named("score"), SCORES, defaultValue=0),
        core.QgsProcessingParameterString(*named("measure"), optional=True),
        core.QgsProcessingParameterBoolean(*named("maximize"), False),
        core.QgsProcessingParameterString(*named("angle"), optional=True),
        number(*named("count"), number.Type.Integer, 1, minValue=1),
        core.QgsProcessingParameterBoolean(*named("most"), False),
        core.QgsProcessingParameterString(*named("gap"), optional=True),
        core.QgsProcessingParameterString(*named("spacing"), optional=True),
        core.QgsProcessingParameterFeatureSource(*named("within"), polygons, optional=True),
        core.QgsProcessingParameterString(*named("setback"), optional=True),
        core.QgsProcessingParameterBoolean(*named("each"), False),
        core.QgsProcessingParameterMultipleLayers(
            *named("exclude"), core.QgsProcessing.SourceType.TypeVectorAnyGeometry, optional=True
        ),
        core.QgsProcessingParameterMultipleLayers(*named("layer"), core.QgsProcessing.SourceType.TypeMapLayer, optional=True),
        core.QgsProcessingParameterString(*named("require"), multiLine=True, optional=True),
        *advanced,
        core.QgsProcessingParameterFeatureSink(*named("output"), core.QgsProcessing.SourceType.TypeVectorPolygon),
        core.QgsProcessingParameterRasterDestination(*named("scores"), optional=True, createByDefault=False),
    ]
