#!/usr/bin/python3
"""Writes the rasters in this folder with GDAL and NumPy, and want.json, which holds what those read back.

Needs Debian's python3-gdal. A grid's cells are recorded as the CRC-32 of their little-endian
bytes: int64 for whole numbers, with -2^63 for no data, and else float64, with -infinity.
"""

import json
import os
import zlib
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
os.chdir(Path(__file__).parent)
for old in Path().iterdir():
    if old.name != "make.py":
        old.unlink()

ROWS, COLS = 19, 21  # neither is a multiple of a tile's side or of 8
NORTH_UP = (500000, 30, 0, 4200000, 0, -30)
TILES = "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16"
rng = np.random.default_rng(1)
wants = []


def cells(dtype, bands=1):
    """Values from the whole range of a type, with runs that a codec can shorten."""
    size = bands, ROWS, COLS
    if np.issubdtype(dtype, np.floating):
        values = (rng.normal(0, 100, size)).astype(dtype)
    elif dtype == "bool":
        values = rng.random(size) < 0.5
    else:
        limits = np.iinfo(dtype)
        values = rng.integers(max(limits.min, 1 - 2**63), min(limits.max, 2**63 - 1), size, np.dtype(dtype).name, True).astype(dtype)
    values[:, 3:15] = values[:, 3:4, :1]
    return values


def want(name, values, valid, band=0, **more):
    whole = not np.issubdtype(values.dtype, np.floating)
    plain = np.where(valid, values.astype("<i8"), -2**63) if whole else np.where(valid & np.isfinite(values), values.astype("<f8"), -np.inf)
    wants.append({"file": name, "band": band, "rows": values.shape[0], "cols": values.shape[1], "whole": whole, "crc": zlib.crc32(plain.tobytes()), **more})


def record(name, band=0, epsg=32613, unit="metre"):
    dataset = gdal.Open(name)
    layer = dataset.GetRasterBand(max(band, 1))
    values, valid = layer.ReadAsArray(), layer.GetMaskBand().ReadAsArray() > 0
    if layer.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE") == "SIGNEDBYTE":
        values = values.view("int8")
    if layer.GetScale() not in (None, 1) or layer.GetOffset():
        values = values.astype("float64") * layer.GetScale() + layer.GetOffset()
    t = dataset.GetGeoTransform(can_return_null=True)
    if t and t[5] > 0:
        values, valid, t = values[::-1], valid[::-1], (t[0] + ROWS * t[2], t[1], -t[2], t[3] + ROWS * t[5], t[4], -t[5])
    want(name, values, valid, band, georef=t and {"transform": t, "epsg": epsg, "unit": unit})


def write(name, values, options="", driver="GTiff", transform=NORTH_UP, crs="EPSG:32613", nodata=None, edit=None):
    dataset = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(values))
    if transform:
        dataset.SetGeoTransform(transform)
    if transform and crs:
        system = osr.SpatialReference()
        system.SetFromUserInput(crs)
        dataset.SetSpatialRef(system)
    if nodata is not None:
        dataset.GetRasterBand(1).SetNoDataValue(nodata)
    if edit:
        edit(dataset)
    gdal.GetDriverByName(driver).CreateCopy(name, dataset, options=options.split())


def raster(name, values, options="", band=0, epsg=32613, unit="metre", **how):
    write(name, values, options, **how)
    record(name, band, epsg, unit)


def with_holes(values, nodata):
    values[rng.random(values.shape) < 0.1] = nodata
    return values


def scaled(dataset, band=1):
    dataset.GetRasterBand(band).SetScale(0.1)
    dataset.GetRasterBand(band).SetOffset(-273.15)


def masked(dataset):
    dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
    dataset.GetRasterBand(1).GetMaskBand().WriteArray(255 * cells("bool")[0].astype("uint8"))


raster("uint8-packbits.tif", cells("uint8"), "COMPRESS=PACKBITS BLOCKYSIZE=5")
raster("int8.tif", cells("uint8"), "PIXELTYPE=SIGNEDBYTE COMPRESS=LZW PREDICTOR=2")
raster("uint16-lzw-big-endian.tif", cells("uint16"), "COMPRESS=LZW PREDICTOR=2 ENDIANNESS=BIG")
raster("int16-tiles.tif", with_holes(cells("int16"), -32768), TILES, nodata=-32768)
raster("uint32-zstd.tif", with_holes(cells("uint32"), 2**32 - 1), "COMPRESS=ZSTD PREDICTOR=2 " + TILES, nodata=2**32 - 1)
raster("int32-least.tif", with_holes(cells("int32"), -2**31), "COMPRESS=DEFLATE BIGTIFF=YES ENDIANNESS=BIG BLOCKYSIZE=4")
raster("uint64.tif", with_holes(cells("uint64"), 2**64 - 1), "COMPRESS=DEFLATE PREDICTOR=2", nodata=2**64 - 1)
neighbours = with_holes(with_holes(cells("int64"), 2**60 + 1), 2**60)
raster("int64-exact-nodata.tif", neighbours, "COMPRESS=ZSTD BIGTIFF=YES", nodata=2**60 + 1)
raster("float16.tif", cells("float32"), "NBITS=16")
raster("float32-nodata-tenth.tif", with_holes(cells("float32"), 0.1), "COMPRESS=DEFLATE PREDICTOR=3 " + TILES, nodata=0.1)
raster("float32-nan.tif", with_holes(cells("float32"), np.nan), "COMPRESS=LZW PREDICTOR=2", nodata=np.nan)
raster("float64-zstd.tif", cells("float64"), "COMPRESS=ZSTD PREDICTOR=3 BLOCKYSIZE=7")
raster("float64-big-endian.tif", cells("float64"), "COMPRESS=LZW ENDIANNESS=BIG")
raster("one-bit.tif", cells("bool").astype("uint8"), "NBITS=1")
raster("three-bits.tif", cells("uint8", 2) % 8, "NBITS=3 " + TILES, band=2)
raster("pixel-bands.tif", cells("float32", 3), "COMPRESS=DEFLATE PREDICTOR=3", band=3)
raster("plane-bands.tif", cells("int16", 3), "INTERLEAVE=BAND COMPRESS=LZW " + TILES, band=2, edit=lambda d: scaled(d, 2))
record("plane-bands.tif", 3)
raster("alpha.tif", with_holes(cells("uint8", 2), 0), "ALPHA=YES COMPRESS=LZW PREDICTOR=2", band=1)
sparse = cells("int16")
sparse[:, :16, :16] = -1
raster("sparse.tif", sparse, "SPARSE_OK=YES " + TILES, nodata=-1)
raster("sparse-zeros.tif", sparse + 1, "SPARSE_OK=YES " + TILES)
raster("cog.tif", cells("int16"), "BLOCKSIZE=16 COMPRESS=DEFLATE", driver="COG", edit=masked)
raster("mask-beside.tif", cells("uint8"), edit=masked)
raster("south-first.tif", cells("int16"), "COMPRESS=LZW " + TILES, transform=(500000, 30, 0, 4200000, 0, 30))
raster("rotated-point.tif", cells("uint8"), transform=(500000, 24, 18, 4200000, 18, -24), edit=lambda d: d.SetMetadataItem("AREA_OR_POINT", "Point"))
raster("degrees.tif", cells("uint8"), transform=(10, 0.25, 0, 50, 0, -0.5), crs="EPSG:4326", epsg=4326, unit="degree")
raster("feet-by-code.tif", cells("uint8"), "GEOTIFF_VERSION=1.1", crs="EPSG:2263", epsg=2263, unit="US survey foot")
raster("albers.tif", cells("uint8"), crs="+proj=aea +lat_0=23 +lon_0=-96 +lat_1=20 +lat_2=60 +x_0=100 +datum=NAD83", epsg=0)
raster("no-map.tif", cells("uint8"), transform=None)
raster("world-file.tif", cells("uint8"), "PROFILE=BASELINE TFW=YES", crs=None, epsg=0, unit="")
raster("auxiliary.tif", with_holes(cells("int16"), 7), "PROFILE=BASELINE", nodata=7, edit=scaled)

raster("whole.asc", with_holes(cells("int16"), -9999), driver="AAIGrid", nodata=-9999, epsg=0)
raster("scaled.asc", cells("uint8"), driver="AAIGrid", edit=scaled, epsg=0)
gdal.SetConfigOption("AAIGRID_DATATYPE", "Float64")
raster("oblong-cells.asc", with_holes(cells("float64"), -1.5), "SIGNIFICANT_DIGITS=5", driver="AAIGrid",
       transform=(0, 10, 0, 0, 0, -20), crs=None, nodata=-1.5, epsg=0, unit="")

for dtype in "bool i1 u1 >i2 <u2 <i4 >u4 >i8 <u8 <f2 >f2 >f4 <f8".split():
    values = cells(dtype)[0][12:, :9]
    name = dtype.replace("<", "little-").replace(">", "big-") + ".npy"
    np.save(name, values)
    want(name, values, True)
for name, values, band in [("fortran.npy", np.asfortranarray(cells("f4")[0]), 0), ("bands.npy", cells("i2", 3), 2),
                           ("fortran-bands.npy", np.asfortranarray(cells("i2", 3)), 3)]:
    with open(name, "wb") as file:
        np.lib.format.write_array(file, values, version=(1 + band * 2 // 3, 0))
    want(name, values[band - 1] if band else values, True, band)

# What must be refused by name.
write("refused-jpeg.tif", cells("uint8"), "COMPRESS=JPEG")
write("refused-lerc.tif", cells("uint8"), "COMPRESS=LERC")
write("refused-complex.tif", cells("float32")[:, :2].astype("complex64"))
write("refused-12-bits.tif", cells("uint16") % 4096, "NBITS=12")
gdal.GetDriverByName("GTiff").Create("refused-bomb.tif", 131072, 131072, 1, gdal.GDT_Float64, "SPARSE_OK=YES TILED=YES BLOCKXSIZE=8192 BLOCKYSIZE=8192".split())
np.save("refused-complex.npy", np.ones((2, 2), complex))
np.save("refused-records.npy", np.zeros((2, 2), [("cost", "f4")]))

Path("want.json").write_text("[\n" + ",\n".join(map(json.dumps, wants)) + "\n]\n")
