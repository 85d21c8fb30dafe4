#!/usr/bin/python3
"""Writes valley.tif, the cost of building on each 30 m cell of a made-up valley, and reserve.tif, a mask for it.

Needs Debian's python3-gdal.
"""

from pathlib import Path

import numpy as np
from osgeo import gdal, osr

row, col = np.mgrid[:100, :150].astype(float)
rng = np.random.default_rng(7)
hills = sum(np.sin(rng.uniform(-0.22, 0.22) * row + rng.uniform(-0.22, 0.22) * col + rng.uniform(0, 7)) for _ in range(14))
from_river = np.abs(row - 50 - 16 * np.sin(col / 19) - 5 * np.sin(col / 7))
flood_risk = 70 * np.exp(-from_river / 4)
cost = np.round(45 + 0.9 * from_river + 5 * hills + flood_risk + rng.normal(0, 1.5, row.shape))
cost[(from_river < 1.6) | (((row - 62) / 9) ** 2 + ((col - 38) / 14) ** 2 < 1)] = 255  # the river and its lake
reserve = (col > 95) & (row > 35 - (col - 95) / 3)

for name, values, nodata in ("valley.tif", cost, 255), ("reserve.tif", reserve, None):
    raster = gdal.GetDriverByName("GTiff").Create(str(Path(__file__).with_name(name)), 150, 100, 1, gdal.GDT_Byte, ["COMPRESS=DEFLATE", "PREDICTOR=2"])
    system = osr.SpatialReference()
    system.ImportFromEPSG(32613)
    raster.SetSpatialRef(system)
    raster.SetGeoTransform((480000, 30, 0, 4403000, 0, -30))
    raster.GetRasterBand(1).WriteArray(values.astype("uint8"))
    if nodata:
        raster.GetRasterBand(1).SetNoDataValue(nodata)
    raster = None
