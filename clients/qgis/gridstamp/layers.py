"""QGIS's layers as files that the command reads, and its files as layers."""

import json
from pathlib import Path
from typing import Any, Dict, List, Optional

from qgis import core

READ_DIRECTLY = (".tif", ".tiff", ".asc")


def readable_file(layer: core.QgsRasterLayer, band: int) -> Optional[str]:
    """Returns the layer's own file, unless the command can't read it or QGIS shows other values than it holds."""
    path = Path(layer.source())
    provider = layer.dataProvider()
    if layer.providerType() != "gdal" or path.suffix.lower() not in READ_DIRECTLY or not path.is_file():
        return None
    ignores_no_data = provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band)
    if layer.crs() != provider.crs() or provider.userNoDataValues(band) or ignores_no_data:
        return None
    return str(path.resolve())


def write_raster(layer: core.QgsRasterLayer, path: Path, context: core.QgsProcessingContext) -> str:
    """Copies a layer's values, cell for cell."""
    provider = layer.dataProvider()
    if not provider.capabilities() & core.QgsRasterInterface.Size:
        raise core.QgsProcessingException(
            f"{layer.name()} has no cells of its own size. Export the part that you need, and search that."
        )
    pipe = core.QgsRasterPipe()
    pipe.set(provider.clone())
    writer = core.QgsRasterFileWriter(str(path))
    writer.setOutputFormat(core.QgsRasterFileWriter.driverForExtension(path.suffix))
    size = provider.xSize(), provider.ySize()
    if writer.writeRaster(pipe, *size, provider.extent(), layer.crs(), context.transformContext()):
        raise core.QgsProcessingException(f"{layer.name()} could not be copied to {path}")
    return str(path)


def write_features(
    source: core.QgsFeatureSource, crs: core.QgsCoordinateReferenceSystem, path: Path,
    context: core.QgsProcessingContext,
) -> str:
    """Writes GeoJSON in the raster's CRS, so that QGIS does the reprojection, with its own datum shifts."""
    def refuse(feature: core.QgsFeature) -> None:
        failed.append(feature.id())

    failed: List[int] = []
    request = core.QgsFeatureRequest().setDestinationCrs(crs, context.transformContext())
    request.setTransformErrorCallback(refuse)
    collection: Dict[str, Any] = {
        "type": "FeatureCollection",
        "features": [feature_json(feature) for feature in source.getFeatures(request)],
    }
    if failed:
        raise core.QgsProcessingException(f"Feature {failed[0]} of {source.sourceName()} lies outside the raster's CRS")
    if crs.authid().startswith("EPSG:"):
        collection["crs"] = {"type": "name", "properties": {"name": crs.authid()}}
    path.write_text(json.dumps(collection), encoding="utf-8")
    return str(path)


def feature_json(feature: core.QgsFeature) -> Dict[str, Any]:
    geometry = feature.geometry()
    geometry.convertToStraightSegment()
    properties = json.loads(core.QgsJsonUtils.exportAttributes(feature)) or {}
    # Several sites may lie in one parcel, and a GeoPackage takes "fid" for a key.
    if "fid" in properties:
        properties["parcel_fid"] = properties.pop("fid")
    shape = None if geometry.isEmpty() else json.loads(geometry.asJson())
    return {"type": "Feature", "properties": properties, "geometry": shape}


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
