#!/usr/bin/python3
"""Writes the tables that tables.go embeds, from PROJ's database (Debian's proj-data and python3-gdal)."""

import math
import re
import sqlite3
from collections import defaultdict
from pathlib import Path
from statistics import median

from osgeo import gdal, osr

# ESRI's lower codes repeat EPSG's.
LISTED = "(auth_name = 'EPSG' OR auth_name = 'ESRI' AND 0 + code > 32767)"
COMPUTED = {"utm", "tmerc", "lcc", "aea", "laea", "sinu", "moll", "eqearth", "merc", "eqc", "cea", "mill", "gall"}
PARAMETERS = ("zone", "south", "lat_0", "lat_1", "lat_2", "lat_ts", "lon_0", "k_0", "x_0", "y_0", "R_A")
# Frames that PROJ takes for WGS 84 even where EPSG lists no transformation.
TAKEN_FOR_WGS84 = re.compile(
    r"WGS.?(19)?84|World_Geodetic_System_1984|ETRS|European_Terrestrial|NAD_?(19)?83|American_Datum_(of_)?1983"
    r"|International_Terrestrial|Not_specified|Sphere")
SPELLINGS = {6326: ["WGS84"], 6269: ["NAD83"], 6267: ["NAD27"], 6258: ["ETRS89"], 6277: ["OSGB36", "OSGB 1936"]}

Point = tuple[float, float]


def system(name: str) -> osr.SpatialReference:
    crs = osr.SpatialReference()
    crs.SetFromUserInput(name)
    crs.DemoteTo2D()
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def places(crs: osr.SpatialReference) -> list[Point]:
    """Longitudes and latitudes all over the area where a system is used."""
    area, shares = crs.GetAreaOfUse(), (0.1, 0.3, 0.5, 0.7, 0.9)
    west, south, north = area.west_lon_degree, area.south_lat_degree, area.north_lat_degree
    width = (area.east_lon_degree - west) % 360 or 360
    return [(math.remainder(west + i * width, 360), south + j * (north - south)) for i in shares for j in shares]


def metres_between(a: Point, b: Point) -> float:
    return 111_200 * math.hypot(math.remainder(a[0] - b[0], 360) * math.cos(math.radians(a[1])), a[1] - b[1])


def is_near_wgs84(crs: osr.SpatialReference) -> bool:
    is_sphere = crs.GetInvFlattening() == 0
    if abs(crs.GetSemiMajor() - 6378137) > (25_000 if is_sphere else 1.5) or crs.GetAttrValue("PRIMEM", 1) != "0":
        return False
    options = osr.CoordinateTransformationOptions()
    options.SetBallparkAllowed(is_sphere or bool(TAKEN_FOR_WGS84.search(crs.GetAttrValue("DATUM"))))
    move = osr.CreateCoordinateTransformation(crs, system("EPSG:4326"), options)
    if not move or not move.this:
        return False
    moved = [(place, move.TransformPoint(*place)[:2]) for place in places(crs)]
    shifts = [metres_between(*pair) for pair in moved if math.isfinite(pair[1][0])]
    return bool(shifts) and median(shifts) <= 2


def is_true_to_scale(crs: osr.SpatialReference) -> bool:
    """Whether the map's unit is within 1% of the ground's, wherever the system is used."""
    geographic = crs.CloneGeogCS()
    geographic.SetAngularUnits("degree", math.pi / 180)
    geographic.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    project = osr.CreateCoordinateTransformation(geographic, crs)
    meridian = float(crs.GetAttrValue("PRIMEM", 1))
    for lon, lat in places(crs):
        for east, north in ((0.01, 0), (0, 0.01), (0.01, 0.01), (0.01, -0.01)):
            ends = (lon - meridian, lat), (lon - meridian + east, lat + north)
            on_map = math.dist(*(project.TransformPoint(*end)[:2] for end in ends)) * crs.GetLinearUnits()
            if not abs(on_map / metres_between(*ends) - 1) < 0.015:  # the sphere here is itself 0.5% off
                return False
    return True


def projection(crs: osr.SpatialReference) -> str:
    """A PROJ string without its datum. A method that is not computed is marked if it is a regional grid's."""
    terms = dict(term[1:].partition("=")[::2] for term in crs.ExportToProj4().split())
    method = terms.get("proj", "other")
    if terms.get("nadgrids") == "@null":
        method = "webmerc"
    terms["k_0"], terms["lon_0"] = terms.get("k", terms.get("k_0", "1")), terms.get("lonc", terms.get("lon_0", "0"))
    if terms.get("axis", "enu") not in ("enu", "neu"):
        method = "other"
    words = [f"proj={method}"]
    for key in PARAMETERS:
        if terms.get(key) == "":
            words.append(key)
        elif key in terms and (terms[key] != ("1" if key == "k_0" else "0") or method == "lcc" and "lat" in key):
            words.append(f"{key}={float(terms[key]):.11g}")
    if crs.GetLinearUnits() != 1:
        words.append({"ft": "units=ft", "us-ft": "units=us-ft"}.get(
            terms.get("units", ""), f"to_meter={crs.GetLinearUnits():.15g}"))
    is_computed = method in COMPUTED | {"webmerc"} or method == "stere" and abs(float(terms["lat_0"])) == 90
    if not is_computed and (is_true_to_scale(crs) if terms.get("proj") else is_small(crs)):
        words.append("regional")
    return " ".join(words)


def is_small(crs: osr.SpatialReference) -> bool:
    """Stands in for is_true_to_scale where PROJ can't compute a method either."""
    area = crs.GetAreaOfUse()
    return bool(area.north_lat_degree - area.south_lat_degree < 20)


def squeeze(name: str) -> str:
    """As in description.go."""
    return re.sub(r"^d_|[^\w+]|_|ensemble$", "", name.lower())


def datum_lines(database: sqlite3.Connection) -> list[str]:
    systems_of = defaultdict(list)
    for authority, code, datum in database.execute(f"""SELECT auth_name, code, datum_code FROM geodetic_crs
            WHERE {LISTED} AND type LIKE 'geographic%' ORDER BY deprecated, auth_name, type, 0 + code"""):
        if str(datum).isdigit():
            systems_of[int(datum)].append((int(code), system(f"{authority}:{code}")))
    lines = []
    taken: set[str] = set()
    for datum, systems in systems_of.items():
        crs = systems[0][1]
        aliases = database.execute("""SELECT name FROM geodetic_datum WHERE code = ?1 UNION SELECT alt_name
            FROM alias_name WHERE table_name = 'geodetic_datum' AND code = ?1 AND source = 'ESRI'""", (datum,))
        name = crs.GetAttrValue("DATUM").replace(" ", "_")
        names = {squeeze(alias) for alias in [*(row[0] for row in aliases), *SPELLINGS.get(datum, []), name]} - taken
        taken |= names
        in_degrees = [code for code, each in systems if math.isclose(each.GetAngularUnits(), math.pi / 180)]
        lines.append(" ".join([
            f"@{datum} {name} {crs.GetSemiMajor():.15g} {crs.GetInvFlattening():.15g} {crs.GetAttrValue('PRIMEM', 1)}",
            "near" if is_near_wgs84(crs) else "far",
            *(f"#{code}" for code in in_degrees), *(f"={name}" for name in sorted(names))]))
    return lines


def projection_lines(database: sqlite3.Connection) -> list[str]:
    codes_of = defaultdict(list)
    for authority, code, datum in database.execute(f"""SELECT auth_name, code, (SELECT datum_code FROM geodetic_crs
            WHERE auth_name = crs.geodetic_crs_auth_name AND code = crs.geodetic_crs_code)
            FROM projected_crs AS crs WHERE {LISTED} ORDER BY 0 + code"""):
        codes_of[projection(system(f"{authority}:{code}"))].append(f"#{code}@{datum if str(datum).isdigit() else 0}")
    return [f"{text}: {' '.join(codes)}" for text, codes in sorted(codes_of.items())]


def main() -> None:
    gdal.SetConfigOption("OSR_USE_NON_DEPRECATED", "NO")
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    database = sqlite3.connect("/usr/share/proj/proj.db")
    compounds = defaultdict(list)
    for code, horizontal in database.execute(f"SELECT code, horiz_crs_code FROM compound_crs WHERE {LISTED}"):
        compounds[horizontal].append(f"#{code}")
    for name, lines in (
        ("datums.txt", datum_lines(database)),
        ("projections.txt", projection_lines(database)),
        ("compounds.txt", [f"{horizontal} {' '.join(codes)}" for horizontal, codes in compounds.items()]),
    ):
        Path(__file__).with_name(name).write_text("".join(line + "\n" for line in lines))


main()
