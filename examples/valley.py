#!/usr/bin/python3
"""Writes the maps of a made-up valley, 4.5 by 3 km in UTM zone 13N.

valley.tif     the cost of building on each 30 m cell, with no data on water
reserve.tif    a mask of a nature reserve
heights.tif    the terrain, in metres
landcover.tif  1 water, 2 built on, 3 forest, 4 crops, 5 grass
wind.tif       the mean wind speed in m/s, on cells of 150 m
people.tif     the residents of each 100 m cell, with no data on water
roads.geojson, homes.geojson   lines and points, in longitude and latitude

Needs Debian's python3-gdal.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal, gdal_array, osr

WEST, NORTH = 480000, 4403000
UTM = osr.SpatialReference()
UTM.ImportFromEPSG(32613)


def write_raster(name: str, values: NDArray[np.generic], nodata: float | None = None, cell: int = 30) -> None:
    rows, cols = values.shape
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype)
    raster = gdal.GetDriverByName("GTiff").Create(str(Path(__file__).with_name(name)), cols, rows, 1, kind, ["COMPRESS=DEFLATE", "PREDICTOR=2"])
    raster.SetSpatialRef(UTM)
    raster.SetGeoTransform((WEST, cell, 0, NORTH, 0, -cell))
    raster.GetRasterBand(1).WriteArray(values)
    if nodata:
        raster.GetRasterBand(1).SetNoDataValue(nodata)


def write_shapes(name: str, kind: str, shapes: dict[str, list[tuple[float, float]]]) -> None:
    """Each shape is a list of rows and columns."""
    degrees = UTM.CloneGeogCS()
    degrees.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    convert = osr.CoordinateTransformation(UTM, degrees).TransformPoint
    features = []
    for label, points in shapes.items():
        coordinates = [[round(value, 5) for value in convert(WEST + 30 * c, NORTH - 30 * r)[:2]] for r, c in points]
        feature = {"type": "Feature", "properties": {"name": label}, "geometry": {"type": kind, "coordinates": coordinates}}
        features.append(json.dumps(feature, separators=(",", ":")))
    Path(__file__).with_name(name).write_text('{"type":"FeatureCollection","features":[\n' + ",\n".join(features) + "\n]}\n")


def waves(count: int, frequency: float) -> NDArray[np.float64]:
    total = np.zeros(row.shape)
    for _ in range(count):
        total += np.sin(rng.uniform(-frequency, frequency) * row + rng.uniform(-frequency, frequency) * col + rng.uniform(0, 7))
    return total


row, col = np.mgrid[:100, :150].astype(float)
rng = np.random.default_rng(7)
hills = waves(14, 0.22)
from_river = np.abs(row - 50 - 16 * np.sin(col / 19) - 5 * np.sin(col / 7))
water = (from_river < 1.6) | (((row - 62) / 9) ** 2 + ((col - 38) / 14) ** 2 < 1)  # the river and its lake
flood_risk = 70 * np.exp(-from_river / 4)
cost = np.round(45 + 0.9 * from_river + 5 * hills + flood_risk + rng.normal(0, 1.5, row.shape))
write_raster("valley.tif", np.where(water, 255, cost).astype("uint8"), 255)
write_raster("reserve.tif", ((col > 95) & (row > 35 - (col - 95) / 3)).astype("uint8"))

heights = 1650 + 0.03 * from_river ** 2 + 6 * hills * (1 - np.exp(-from_river / 25)) - 0.1 * col
write_raster("heights.tif", (np.round(heights * 8) / 8).astype("float32"))

villages = {"Millbrook": (30.0, 72.0), "Lakeside": (80.0, 52.0)}
crowding = np.sum([np.exp(-((row - r) ** 2 + (col - c) ** 2) / 60) for r, c in villages.values()], axis=0)
growth = waves(8, 0.15)
write_raster("landcover.tif", np.select([water, crowding > 0.4, growth > 1.5, growth < -1], [1, 2, 3, 4], 5).astype("uint8"))
write_raster("wind.tif", np.round(5.5 + (heights - 1650) / 35 + 0.15 * waves(6, 0.05), 1)[2::5, 2::5].astype("float32"), cell=150)

sample = np.ix_(np.arange(30) * 10 // 3 + 1, np.arange(45) * 10 // 3 + 1)
write_raster("people.tif", np.where(water, 255, rng.poisson(0.2 + 60 * crowding))[sample].astype("uint8"), 255, cell=100)

write_shapes("roads.geojson", "LineString", {
    "Valley road": [(24, -5), (27, 40), (30, 72), (22, 110), (20, 155)],
    "Lake road": [(30, 72), (55, 70), (80, 52), (88, 20), (105, 5)],
    "Orchard lane": [(80, 52), (84, 90), (78, 120)],
})
write_shapes("homes.geojson", "MultiPoint", {
    name: [(r + down, c + across) for down, across in rng.normal(0, 3.5, (8, 2))] for name, (r, c) in villages.items()
})
