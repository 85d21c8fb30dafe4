"""QGIS's features as files that the command reads, and the style of the sites."""

import json
import math
from pathlib import Path
from typing import Any, Dict, Optional

from qgis import core


def write_features(source: core.QgsFeatureSource, raster_crs: core.QgsCoordinateReferenceSystem, path: Path) -> str:
    """Writes GeoJSON in the layer's own CRS. The command converts it, and keeps long edges true."""
    collection: Dict[str, Any] = {"type": "FeatureCollection", "features": list(map(feature_json, source.getFeatures()))}
    # Where either layer has no CRS, QGIS lays the two over each other as they are.
    if raster_crs.isValid():
        crs = source.sourceCrs() if source.sourceCrs().isValid() else raster_crs
        name = crs.authid() if crs.authid().startswith("EPSG:") else crs.toWkt()
        collection["crs"] = {"type": "name", "properties": {"name": name}}
    path.write_text(json.dumps(collection), encoding="utf-8")
    return str(path)


def feature_json(feature: core.QgsFeature) -> Dict[str, Any]:
    geometry = feature.geometry()
    geometry.convertToStraightSegment()
    # Several sites may lie in one parcel, and a GeoPackage takes "fid" for a key.
    names = [f"parcel_{name}" if name.lower() == "fid" else name for name in feature.fields().names()]
    shape = None if geometry.isEmpty() else json.loads(geometry.asJson())
    return {"type": "Feature", "properties": dict(zip(names, map(json_value, feature.attributes()))), "geometry": shape}


def json_value(attribute: Any) -> Any:
    if isinstance(attribute, float):
        return attribute if math.isfinite(attribute) else None
    return json.loads(core.QgsJsonUtils.encodeValue(attribute), parse_constant=lambda _: None)


class SitesStyle(core.QgsProcessingLayerPostProcessorInterface):
    """Outlines the sites, so that the raster shows through, and labels each with its rank."""

    # QGIS doesn't keep the Python side of a post-processor alive.
    latest: Optional["SitesStyle"] = None

    @classmethod
    def make(cls) -> "SitesStyle":
        cls.latest = cls()
        return cls.latest

    def postProcessLayer(self, layer: core.QgsVectorLayer, context: object, feedback: object) -> None:
        fill = {"color": "232,30,60,40", "outline_color": "232,30,60", "outline_width": "0.6"}
        layer.setRenderer(core.QgsSingleSymbolRenderer(core.QgsFillSymbol.createSimple(fill)))
        text = core.QgsTextFormat()
        text.buffer().setEnabled(True)
        labels = core.QgsPalLayerSettings()
        labels.fieldName = "rank"
        labels.setFormat(text)
        layer.setLabeling(core.QgsVectorLayerSimpleLabeling(labels))
        layer.setLabelsEnabled(True)
