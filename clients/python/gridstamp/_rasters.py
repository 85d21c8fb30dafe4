"""Arrays, and rasters of xarray and rasterio, as files that the command reads."""

import math
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Optional, Sequence, Union
from xml.etree import ElementTree

import numpy as np

from ._command import Message
from ._results import Refusal

X_NAMES = ("x", "lon", "longitude", "easting")
Y_NAMES = ("y", "lat", "latitude", "northing")


@dataclass(frozen=True)
class Raster:
    """One band, indexed as its owner indexes it. The command gets it upright: rows along x, from the north down."""

    cells: Any
    # The names of a DataArray's two axes.
    dims: tuple[object, ...] = ()
    # The first axis runs along x.
    is_transposed: bool = False
    # In GDAL's order, for the cells with y as their first axis.
    transform: Optional[Sequence[float]] = None
    crs: Optional[str] = None
    scale: float = 1
    offset: float = 0
    unit: Optional[str] = None

    @property
    def is_south_up(self) -> bool:
        return self.transform is not None and self.transform[5] > 0 and self.transform[2] == self.transform[4] == 0

    @property
    def is_upright(self) -> bool:
        return not self.is_transposed and not self.is_south_up

    @property
    def map_rows(self) -> int:
        return int(self.cells.shape[1 if self.is_transposed else 0])

    def upright(self, cells: Any) -> Any:
        """Turns an array that is indexed as this raster is."""
        cells = cells.T if self.is_transposed else cells
        return cells[::-1] if self.is_south_up else cells

    def own_step(self, down: int, across: int) -> tuple[int, int]:
        """Returns a step on the upright raster as a step in the array."""
        down = -down if self.is_south_up else down
        return (across, down) if self.is_transposed else (down, across)

    def reindex_site(self, site: Message) -> None:
        """Makes a site's row and col index the array."""
        origin = self.map_rows - 1 if self.is_south_up else 0
        site["row"], site["col"] = self.own_step(site["row"] - origin, site["col"])

    def reindex(self, result: Message) -> None:
        """Makes the rows, columns and offsets of a result of place index the array."""
        result["rows"], result["cols"] = self.cells.shape
        for site in result.get("placements", []):
            self.reindex_site(site)
        for stamp in result.get("stamps", []):
            stamp[:] = sorted([*self.own_step(down, across), amount] for down, across, amount in stamp)

    def save(self, path: Path, grid: "Raster") -> None:
        """Writes a .npy file, and GDAL's sidecar. A raster on no map is indexed as the grid is."""
        transform = self.transform
        if transform is None:
            cells = grid.upright(self.cells.T if self.dims and self.dims[::-1] == grid.dims else self.cells)
        else:
            cells = self.upright(self.cells)
            if self.is_south_up:
                left, width, _, bottom, _, height = transform
                transform = (left, width, 0, bottom + height * len(cells), 0, -height)
        cells, no_data = fill_masked(cells)
        np.save(path, cells if cells.flags.forc else cells.copy("K"))  # NumPy writes a strided array cell by cell

        notes = ElementTree.Element("PAMDataset")
        band = ElementTree.SubElement(notes, "PAMRasterBand", band="1")
        for parent, name, value in (
            (notes, "SRS", self.crs),
            (notes, "GeoTransform", transform and ",".join(str(float(number)) for number in transform)),
            (band, "NoDataValue", no_data),
            (band, "Scale", float(self.scale)),
            (band, "Offset", float(self.offset)),
            (band, "UnitType", self.unit),
        ):
            if value is not None:
                ElementTree.SubElement(parent, name).text = str(value)
        ElementTree.ElementTree(notes).write(f"{path}.aux.xml", encoding="utf-8")


def fill_masked(cells: Any) -> tuple[Any, Optional[int]]:
    """Returns a plain array and its no-data value. Whole numbers stay whole, so that sums stay exact."""
    if not np.ma.is_masked(cells):
        return np.ma.getdata(cells), None
    if cells.dtype.kind != "f":
        cells = cells.astype(np.int32) if cells.dtype.itemsize < 4 else cells
        for spare in (np.iinfo(cells.dtype).min, np.iinfo(cells.dtype).max):
            if not np.any((cells.data == spare) & ~cells.mask):
                return cells.filled(spare), spare
        cells = cells.astype(float)
    return cells.filled(np.nan), None


def load(key: str, source: Any, band: Optional[int] = None) -> Union[Raster, str]:
    """Returns a band of the keyword's raster, or the name of a file that holds just the same."""
    if hasattr(source, "bidx"):  # a band of rasterio
        return from_rasterio(source.ds, source.bidx - 1)
    if hasattr(source, "read_masks"):
        return from_rasterio(source, band_index(key, source.count, band))
    if hasattr(source, "data_vars"):
        raise TypeError(f"a Dataset holds several rasters; pick one, as in dataset[{next(iter(source), '')!r}]")
    if hasattr(source, "dims"):
        return from_xarray(key, source, band)
    return Raster(numbers(key, one_band(key, np.ma.array(source, subok=False), band)))


def with_transform(grid: object, transform: Any) -> Raster:
    if not isinstance(grid, Raster) or grid.transform is not None or not hasattr(transform, "to_gdal"):
        raise Refusal("transform takes an Affine, for an array that has no place on the map yet", "transform")
    return replace(grid, transform=transform.to_gdal())


def band_index(key: str, count: int, band: Optional[int]) -> int:
    if band is None and count > 1:
        cure = "give band, from 1" if key == "grid" else "give one of them"
        raise Refusal(f"{key}: it has {count} bands, along its first axes; {cure}", "band" if key == "grid" else key)
    if band is not None and band not in range(1, count + 1):
        raise Refusal(f"band takes 1 to {count} for this grid, not {band!r}", "band")
    return int(band or 1) - 1


def one_band(key: str, bands: Any, band: Optional[int]) -> Any:
    if bands.ndim < 2 or bands.size == 0:
        raise TypeError(f"{key} takes rows of numbers, and not an array of shape {bands.shape}")
    leading = bands.shape[:-2]
    return bands[np.unravel_index(band_index(key, math.prod(leading), band), leading)]


def numbers(key: str, cells: Any) -> Any:
    if cells.dtype.kind not in "biufO":
        raise TypeError(f"{key} takes rows of numbers, and not of {cells.dtype}")
    return cells.astype(float) if cells.dtype == object else cells  # None becomes NaN


def from_rasterio(dataset: Any, index: int) -> Union[Raster, str]:
    # Options such as overview_level show other cells than the file's, and the command would turn a south-up file.
    is_plain = dataset.driver == "GTiff" and dataset.mode == "r" and not dataset.options and dataset.transform.e < 0
    if is_plain and dataset.count == 1 and os.path.isfile(dataset.name):
        return str(Path(dataset.name).absolute())
    return Raster(
        dataset.read(index + 1, masked=True),
        transform=None if dataset.transform.is_identity else dataset.transform.to_gdal(),
        crs=crs_text(dataset.crs), scale=dataset.scales[index], offset=dataset.offsets[index], unit=dataset.units[index],
    )


def from_xarray(key: str, array: Any, band: Optional[int]) -> Raster:
    x, y = (next((dim for dim in array.dims if str(dim).lower() in names), None) for names in (X_NAMES, Y_NAMES))
    if x is not None and y is not None:
        array = array.transpose(..., *(dim for dim in array.dims if dim in (x, y)))
    array = one_band(key, array, band)
    cells = numbers(key, array.values)
    # A comparison may keep the attributes of its operand, which say nothing about its truth values.
    notes = {} if cells.dtype == bool else array.attrs
    for name in ("_FillValue", "missing_value", "nodata", "nodatavals"):
        for value in np.ravel(notes.get(name, [])).tolist():
            cells = np.ma.array(cells, mask=np.ma.getdata(cells) == value)
    raster = Raster(
        cells, array.dims, scale=notes.get("scale_factor", 1), offset=notes.get("add_offset", 0), unit=notes.get("units")
    )
    if x not in array.coords or y not in array.coords:
        return raster
    crs = xarray_crs(array, str(x))
    (left, width), (top, height) = edge_and_step(key, array[x], crs), edge_and_step(key, array[y], crs)
    return replace(raster, is_transposed=array.dims == (x, y), transform=(left, width, 0, top, 0, height), crs=crs)


def edge_and_step(key: str, coordinate: Any, crs: Optional[str]) -> tuple[float, float]:
    centres = coordinate.values.astype(float)
    # Climate data often gives kilometres along the axes of a CRS that is in metres.
    if crs and re.match("km$|kilomet", coordinate.attrs.get("units", "")) and not re.search("=km|kilomet", crs, re.I):
        centres *= 1000
    step = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if step == 0 or not np.abs(centres[0] + step * np.arange(len(centres)) - centres).max() <= abs(step) / 100:
        raise Refusal(f"{key}: the coordinate {coordinate.name!r} has no even step, so the cells have no one size", key)
    return centres[0] - step / 2, step


def xarray_crs(array: Any, x: str) -> Optional[str]:
    """Looks where the CF conventions, rioxarray and xarray's older reader keep a CRS."""
    for coordinate in array.coords.values():
        if text := coordinate.attrs.get("crs_wkt") or coordinate.attrs.get("spatial_ref"):
            return str(text)
    is_longitude = x.lower().startswith("lon") or array[x].attrs.get("units") == "degrees_east"
    return crs_text(array.attrs.get("crs")) or ("EPSG:4326" if is_longitude else None)


def crs_text(crs: Any) -> Optional[str]:
    """Takes a code, a text, or a CRS of rasterio or pyproj."""
    if not crs:
        return None
    if isinstance(crs, (int, np.integer)):
        return f"EPSG:{crs}"
    return str(crs.to_wkt() if hasattr(crs, "to_wkt") else crs)
