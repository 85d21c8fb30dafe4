"""Prints, as lines of JSON, where PROJ puts some points in each spelling of some systems. See proj_test.go."""

import json
import math
import random
import re
import struct
import sys
from pathlib import Path
from typing import Any

from osgeo import gdal, osr

# One or more of every method that is computed, on a sphere and on an ellipsoid, and the systems that are met most.
ALWAYS = """3035 5070 2263 2154 28355 31983 2193 3413 3031 5041 5042 6931 6932 3408 6933 3857 3395 3832 4087 8857 8859
    3577 3112 3460 2163 32601 32760 27700 7415 54003 53003 54008 53008 54009 53009 53035 54016 102060 102100""".split()

Point = tuple[float, float]


def system(text: str) -> osr.SpatialReference:
    crs = osr.SpatialReference()
    crs.SetFromUserInput(text)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def geo_keys(crs: osr.SpatialReference) -> tuple[dict[int, Any], osr.SpatialReference]:
    """The GeoKeys that GDAL writes for a system without its code, and what it reads back."""
    name = "/vsimem/keys.tif"
    raster = gdal.GetDriverByName("GTiff").Create(name, 1, 1)
    raster.SetSpatialRef(system(re.sub(r',AUTHORITY\[[^]]*]]$', "]", crs.ExportToWkt())))
    del raster
    file = gdal.VSIFOpenL(name, "rb")
    data = bytes(gdal.VSIFReadL(1, 1 << 16, file))
    gdal.VSIFCloseL(file)
    start, tags = struct.unpack_from("<I", data, 4)[0], {}
    for i in range(struct.unpack_from("<H", data, start)[0]):
        tag, _, count, offset = struct.unpack_from("<HHII", data, start + 2 + 12 * i)
        if tag in (34735, 34736, 34737):
            tags[tag] = struct.unpack_from(f"<{count}{'Hds'[tag - 34735]}", data, offset)
    keys: dict[int, Any] = {}
    for key, tag, count, at in zip(*[iter(tags.get(34735, ())[4:])] * 4):
        keys[key] = ({"Shorts": [at]} if tag == 0 else {"Doubles": tags[tag][at:at + count]} if tag == 34736
                     else {"Text": tags[tag][0][at:at + count].decode(errors="replace")})
    read = gdal.Open(name).GetProjection()
    gdal.GetDriverByName("GTiff").Delete(name)
    return keys, system(read)


def places(rng: random.Random, crs: osr.SpatialReference) -> list[Point]:
    """Points where the system is used, and next to the corners of that area, which may be poles and seams."""
    area = crs.GetAreaOfUse()
    west, south, north = area.west_lon_degree, area.south_lat_degree, area.north_lat_degree
    width = (area.east_lon_degree - west) % 360 or 360
    shares = [(rng.random(), rng.random()) for _ in range(3)] + [(i, j) for i in (1e-4, 0.9999) for j in (1e-3, 0.999)]
    return [(math.remainder(west + i * width, 360), south + j * (north - south)) for i, j in shares]


def describe(crs: osr.SpatialReference, points: list[Point], lonlat: osr.SpatialReference) -> dict[str, Any]:
    there, back = osr.CreateCoordinateTransformation(lonlat, crs), osr.CreateCoordinateTransformation(crs, lonlat)
    if not there or not there.this or not back or not back.this:
        return {}
    found, steps = [], []
    for lon, lat in points:
        x, y, _ = there.TransformPoint(lon, lat)
        returned = back.TransformPoint(x, y)
        if not math.isfinite(returned[0]) or math.hypot(*metres(lon, lat, *returned[:2])) > 0.5:
            continue
        found.append((lon, lat, x, y))
        end = there.TransformPoint(lon + 1e-3, lat + 1e-3 * (len(found) % 3 - 1))
        steps.append((x, y, end[0] - x, end[1] - y, math.hypot(*metres(lon, lat, *back.TransformPoint(*end)[:2]))))
    # A step may cross the border between two shifts of a datum.
    return {"Points": found, "Steps": [step for step in steps[:3] if math.isfinite(sum(step))]}


def metres(lon: float, lat: float, other_lon: float, other_lat: float) -> Point:
    """The short way east and north between two points, on WGS 84."""
    middle = math.radians(lat + other_lat) / 2
    w = math.sqrt(1 - 0.00669438 * math.sin(middle) ** 2)
    return (math.radians(math.remainder(other_lon - lon, 360)) * 6378137 * math.cos(middle) / w,
            math.radians(other_lat - lat) * 6335439.3 / w**3)


def main() -> None:
    gdal.SetConfigOption("OSR_USE_NON_DEPRECATED", "NO")
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    rng, lonlat, count = random.Random(1), system("EPSG:4326"), int(sys.argv[1])
    listed = re.findall(r"#(\d+)", Path("projections.txt").read_text())
    for index, number in enumerate(ALWAYS + (rng.sample(listed, count) if count else listed)):
        code = ("ESRI:" if 32767 < int(number) < 900913 else "EPSG:") + number
        crs = system(code)
        points = places(rng, crs)
        coded = describe(crs, points, lonlat)
        print(json.dumps({"Code": code, "Form": "code", "Text": code, **coded}))
        for form in ("WKT1", "WKT1_ESRI", "WKT2"):
            if text := crs.ExportToWkt([f"FORMAT={form}"]):
                print(json.dumps({"Code": code, "Form": form, "Text": text, **coded}))
        # The other spellings may lose a part of the system, so PROJ is asked what they mean. That is slow.
        if index >= len(ALWAYS) and index % 10:
            continue
        if text := crs.ExportToProj4():
            print(json.dumps({"Code": code, "Form": "PROJ", "Text": text, **describe(system(text), points, lonlat)}))
        keys, read = geo_keys(crs)
        if keys:
            print(json.dumps({"Code": code, "Form": "keys", "Keys": keys, **describe(read, points, lonlat)}))


main()
