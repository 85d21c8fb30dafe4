#!/usr/bin/python3
"""Writes the tables that tables.go embeds, from PROJ's database (Debian's proj-data and python3-gdal)."""

import re
import sqlite3
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from osgeo import gdal, osr

UNITS = {9001: "metre", 9002: "foot", 9003: "US survey foot", 9102: "degree", 9122: "degree"}
UNITS_OF_CODES = """
    SELECT DISTINCT CAST(crs.code AS INTEGER), axis.uom_code
    FROM (SELECT auth_name, code, coordinate_system_code FROM projected_crs
          UNION SELECT auth_name, code, coordinate_system_code FROM geodetic_crs WHERE type LIKE 'geographic%') AS crs
    JOIN axis ON axis.coordinate_system_auth_name = 'EPSG' AND axis.coordinate_system_code = crs.coordinate_system_code
    WHERE crs.auth_name = 'EPSG' AND axis.coordinate_system_order = 1 ORDER BY 1"""
PROJECTED = "SELECT auth_name, code FROM projected_crs WHERE auth_name IN ('EPSG', 'ESRI')"
GEOGRAPHIC = "SELECT code FROM geodetic_crs WHERE auth_name = 'EPSG' AND type LIKE 'geographic%' ORDER BY 0 + code"
CYLINDRICAL = {"merc", "eqc", "cea", "mill", "gall"}
# The datums that datumNamed in description.go takes for WGS 84.
WGS84 = re.compile(r"WGS_?(19)?84|World_Geodetic_System_1984|ETRS|European_Terrestrial|NAD_?(19)?83|American_Datum_1983")


def system(name: str) -> osr.SpatialReference:
    crs = osr.SpatialReference()
    crs.SetFromUserInput(name)
    return crs


def write_codes(name: str, codes_of: dict[str, list[int]]) -> None:
    with open(Path(__file__).with_name(name), "w") as out:
        for label, codes in codes_of.items():
            groups = groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])
            runs = [[code for _, code in run] for _, run in groups]
            print(f"{label}:", *(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs), file=out)


def projection(crs: osr.SpatialReference) -> str:
    """A short PROJ string for a UTM zone or a cylindrical projection, and "" for any other."""
    terms = dict(term[1:].partition("=")[::2] for term in crs.ExportToProj4().split())
    if terms.get("proj") not in CYLINDRICAL | {"utm"}:
        return ""
    kept = [key for key in ("proj", "zone", "south", "lat_ts", "lat_0", "lon_0", "k", "x_0", "y_0") if key in terms]
    text = " ".join(f"+{key}={terms[key]}".rstrip("=") for key in kept if terms[key] != "0")
    if terms.get("nadgrids") == "@null":
        return text.replace("merc", "webmerc") + " +datum=WGS84"
    if crs.GetLinearUnits() != 1:
        text += f" +to_meter={crs.GetLinearUnits():.15g}"
    if WGS84.search(crs.GetAttrValue("DATUM")):
        return text + " +datum=WGS84"
    if terms["proj"] != "utm":
        text += f" +a={crs.GetSemiMajor():.15g} +b={crs.GetSemiMinor():.15g}"
    return text + " +datum=other"


def main() -> None:
    gdal.SetConfigOption("OSR_USE_NON_DEPRECATED", "NO")
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    database = sqlite3.connect("/usr/share/proj/proj.db")
    rows = database.execute(UNITS_OF_CODES).fetchall()
    units = {unit: [code for code, uom in rows if UNITS.get(uom) == unit] for unit in UNITS.values()}
    write_codes("units.txt", units)

    projections = defaultdict(list)
    for authority, code in database.execute(PROJECTED):
        text = projection(system(f"{authority}:{code}"))
        if text and (authority == "EPSG" or "utm" not in text):
            projections[text].append(int(code))
    write_codes("projections.txt", dict(sorted(projections.items())))

    with open(Path(__file__).with_name("datums.txt"), "w") as out:
        for (code,) in database.execute(GEOGRAPHIC):
            crs = system(f"EPSG:{code}")
            crs.DemoteTo2D()
            if int(code) in units["degree"]:
                shape = f"{crs.GetSemiMajor():.15g} {crs.GetInvFlattening():.15g} {crs.GetAttrValue('PRIMEM', 1)}"
                print(code, crs.GetAuthorityCode("DATUM") or 0, crs.GetAttrValue("DATUM"), shape, file=out)


main()
