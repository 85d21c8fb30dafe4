#!/bin/sh
# Makes the Shapefiles in this folder from the GeoJSON beside them.
set -eu
cd "$(dirname "$0")"
convert() { ogr2ogr -a_srs EPSG:32613 -lco RESIZE=YES -lco DBF_DATE_LAST_UPDATE=2025-01-01 "$@"; }
convert -lco ENCODING=CP1250 lots.shp lots.geojson
convert -lco ENCODING=UTF-8 -dim XYZM lots-zm.shp lots.geojson
convert -dim XYM roads.shp roads.geojson
convert -dim XYZ wells.shp wells.geojson
convert fields.shp fields.geojson
