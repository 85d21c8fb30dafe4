"""QGIS's rasters as files that the command reads, with the very cells that QGIS shows."""

import shutil
from pathlib import Path
from typing import Any, Tuple

import numpy as np
from osgeo import gdal
from qgis import core

STRIP_CELLS = 1 << 22


def file_of(layer: core.QgsRasterLayer, band: int, spare: Path) -> Tuple[str, int]:
    """Returns a file and its band. That is the layer's own, unless a setting of QGIS changes what the file says."""
    provider, path = layer.dataProvider(), Path(layer.source())
    is_changed = layer.crs() != provider.crs() or provider.userNoDataValues(band) or ignores_no_data(layer, band)
    if layer.providerType() == "gdal" and path.is_file() and not is_changed:
        return str(path.resolve()), band
    write_copy(layer, band, spare)
    return str(spare), 1


def ignores_no_data(layer: core.QgsRasterLayer, band: int) -> bool:
    provider = layer.dataProvider()
    return bool(provider.sourceHasNoDataValue(band) and not provider.useSourceNoDataValue(band))


def write_copy(layer: core.QgsRasterLayer, band: int, path: Path) -> None:
    """Copies a band with NaN for no data. QGIS's own writer drops no-data that the file doesn't have."""
    provider = layer.dataProvider().clone()
    if not provider.capabilities() & core.QgsRasterInterface.Capability.Size:
        raise core.QgsProcessingException(
            f"{layer.name()} has no cells of its own size. Export the part that you need, and search that."
        )
    if is_warped(layer):
        raise core.QgsProcessingException(
            f"{layer.name()} is turned against north, so its settings in QGIS can't be applied to its own cells. "
            "Run Warp (reproject) with a no-data value, and search the result."
        )
    cols, rows, extent = provider.xSize(), provider.ySize(), provider.extent()
    height = extent.height() / rows
    # The command compares a no-data value or a limit, such as 0.1, in the cells' own precision.
    cell_type = gdal.GDT_Float32 if provider.dataType(band) == core.Qgis.DataType.Float32 else gdal.GDT_Float64
    copy = gdal.GetDriverByName("GTiff").Create(str(path), cols, rows, 1, cell_type, ["BIGTIFF=IF_SAFER"])
    copy.GetRasterBand(1).SetUnitType(height_unit(layer, band))
    copy.SetGeoTransform([extent.xMinimum(), extent.width() / cols, 0, extent.yMaximum(), 0, -height])
    copy.SetProjection(layer.crs().toWkt(core.QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED_GDAL))
    # QGIS shows a file's mask as one more band, of alpha.
    alphas = [n for n in range(1, provider.bandCount() + 1) if n != band and provider.colorInterpretationName(n) == "Alpha"]
    step = max(1, STRIP_CELLS // cols)
    for top in range(0, rows, step):
        count = min(step, rows - top)
        north = extent.yMaximum() - top * height
        strip = core.QgsRectangle(extent.xMinimum(), north - count * height, extent.xMaximum(), north)
        cells = cells_of(provider.block(band, strip, cols, count))
        for alpha in alphas:
            cells[cells_of(provider.block(alpha, strip, cols, count)) == 0] = np.nan
        if copy.GetRasterBand(1).WriteRaster(0, top, cols, count, cells.tobytes(), buf_type=gdal.GDT_Float64):
            raise core.QgsProcessingException(f"{layer.name()} could not be copied: {gdal.GetLastErrorMsg()}")
    copy.FlushCache()


def height_unit(layer: core.QgsRasterLayer, band: int) -> str:
    """Returns the unit that the file gives its band, which a slope needs and QGIS doesn't tell."""
    file = gdal_file(layer)
    return str(file.GetRasterBand(band).GetUnitType()) if file and band <= file.RasterCount else ""


def is_warped(layer: core.QgsRasterLayer) -> bool:
    """QGIS shows such a file resampled, with zeros around it."""
    file = gdal_file(layer)
    return bool(file and (file.GetGeoTransform()[2] or file.GetGeoTransform()[4] or file.GetGCPCount()))


def gdal_file(layer: core.QgsRasterLayer) -> Any:
    return gdal.Open(layer.source().partition("|")[0]) if layer.providerType() == "gdal" else None


def is_scaled(layer: core.QgsRasterLayer, band: int) -> bool:
    provider = layer.dataProvider()
    return (provider.bandScale(band), provider.bandOffset(band)) != (1, 0)


def cells_of(block: core.QgsRasterBlock) -> Any:
    if not block.isValid():
        raise core.QgsProcessingException(f"The raster could not be read: {block.error().summary()}")
    block.convert(core.Qgis.DataType.Float64)
    cells = np.frombuffer(bytes(block.data()), np.float64).copy()
    if block.hasNoDataValue():
        cells[cells == block.noDataValue()] = np.nan
    elif block.hasNoData():
        cells[np.fromiter(map(block.isNoData, range(len(cells))), bool)] = np.nan
    return cells


def save_scores(scores: Path, wanted: Path) -> str:
    if wanted.suffix.lower() in (".tif", ".tiff"):
        # The statistics and overviews of an older file would show its numbers.
        for suffix in (".aux.xml", ".ovr"):
            Path(f"{wanted}{suffix}").unlink(missing_ok=True)
        return str(shutil.move(str(scores), wanted))
    driver = core.QgsRasterFileWriter.driverForExtension(wanted.suffix)
    # A GeoPackage holds no wider number.
    cell_type = gdal.GDT_Float32 if driver == "GPKG" else gdal.GDT_Unknown
    if gdal.Translate(str(wanted), str(scores), format=driver, outputType=cell_type) is None:
        raise core.QgsProcessingException(f"The scores could not be written to {wanted}: {gdal.GetLastErrorMsg()}")
    return str(wanted)
