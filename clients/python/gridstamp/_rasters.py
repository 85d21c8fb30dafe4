"""Arrays, and rasters of xarray and rasterio, as files that the command reads."""

import os
import struct
from pathlib import Path
from typing import Any, Optional, Sequence
from xml.etree import ElementTree

import numpy as np

Transform = Sequence[float]  # in GDAL's order

X_NAMES = ("x", "lon", "longitude", "easting")
Y_NAMES = ("y", "lat", "latitude", "northing")


def save(raster: Any, path: Path) -> str:
    """Returns the name of a file with the raster, which is written to path unless it has one."""
    if hasattr(raster, "bidx"):  # a band of rasterio
        return save_dataset(raster.ds, path, [raster.bidx])
    if hasattr(raster, "read_masks"):
        is_own_file = raster.mode == "r" and os.path.isfile(raster.name)
        return str(Path(raster.name).absolute()) if is_own_file else save_dataset(raster, path, raster.indexes)
    if hasattr(raster, "dims"):
        return save_xarray(raster, path)
    return save_array(raster, path)


def save_dataset(dataset: Any, path: Path, bands: Sequence[int]) -> str:
    cells = dataset.read(list(bands), masked=True)
    for index, band in enumerate(bands):
        scale, offset = dataset.scales[band - 1], dataset.offsets[band - 1]
        if (scale, offset) != (1, 0):
            cells = cells.astype(float, copy=False)
            cells[index] = cells[index] * scale + offset
    transform = None if dataset.transform.is_identity else dataset.transform.to_gdal()
    return save_array(cells, path, transform, crs_text(dataset.crs))


def save_xarray(raster: Any, path: Path) -> str:
    if hasattr(raster, "data_vars"):
        raise TypeError(f"a Dataset holds several rasters; pick one, as in dataset[{next(iter(raster), '')!r}]")
    x, y = (next((dim for dim in raster.dims if str(dim).lower() in names), None) for names in (X_NAMES, Y_NAMES))
    is_on_map = x in raster.coords and y in raster.coords
    if is_on_map:
        raster = raster.transpose(..., y, x)
    cells, notes = raster.values, raster.attrs
    for key in ("_FillValue", "missing_value", "nodata", "nodatavals"):
        if notes.get(key) is not None:
            cells = np.ma.masked_where(np.isin(raster.values, notes[key]), cells)
    scale, offset = notes.get("scale_factor", 1), notes.get("add_offset", 0)
    if (scale, offset) != (1, 0):
        cells = cells * float(scale) + offset
    if not is_on_map:
        return save_array(cells, path)
    (left, width), (top, height) = edge_and_step(raster[x]), edge_and_step(raster[y])
    return save_array(cells, path, (left, width, 0, top, 0, height), xarray_crs(raster, str(x)))


def edge_and_step(coordinate: Any) -> Sequence[float]:
    centres = coordinate.values.astype(float)
    step = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if step == 0 or np.abs(centres[0] + step * np.arange(len(centres)) - centres).max() > abs(step) / 100:
        raise ValueError(f"the coordinate {coordinate.name!r} has no even step, so the cells have no one size")
    return centres[0] - step / 2, step


def xarray_crs(raster: Any, x: str) -> Optional[str]:
    """Looks where the CF conventions, rioxarray and xarray's older reader keep a CRS."""
    for coordinate in raster.coords.values():
        if text := coordinate.attrs.get("crs_wkt") or coordinate.attrs.get("spatial_ref"):
            return str(text)
    return crs_text(raster.attrs.get("crs")) or ("EPSG:4326" if x.lower().startswith("lon") else None)


def crs_text(crs: Any) -> Optional[str]:
    """Takes a code, a text, or a CRS of rasterio or pyproj."""
    if not crs:
        return None
    if isinstance(crs, (int, np.integer)):
        return f"EPSG:{crs}"
    return str(crs.to_wkt() if hasattr(crs, "to_wkt") else crs)


def save_array(cells: Any, path: Path, transform: Optional[Transform] = None, crs: Optional[str] = None) -> str:
    """Writes a GeoTIFF, whose place on the map and no-data value go in GDAL's sidecar."""
    cells = np.asanyarray(cells)
    if cells.dtype == object:
        cells = cells.astype(float)  # None becomes NaN
    if cells.ndim not in (2, 3) or cells.size == 0 or cells.dtype.kind not in "biuf":
        raise TypeError(f"a grid is rows of numbers, or bands of such rows, and not {cells.dtype} of shape {cells.shape}")
    bands = (cells.view(np.uint8) if cells.dtype == bool else cells).reshape(-1, *cells.shape[-2:])
    notes = ElementTree.Element("PAMDataset")
    if crs:
        ElementTree.SubElement(notes, "SRS").text = crs
    if transform:
        ElementTree.SubElement(notes, "GeoTransform").text = ",".join(repr(float(value)) for value in transform)
    if np.ma.is_masked(bands):
        bands = fill_masked(bands)
        for number in range(1, len(bands) + 1):
            band = ElementTree.SubElement(notes, "PAMRasterBand", band=str(number))
            ElementTree.SubElement(band, "NoDataValue").text = str(bands.fill_value)
    write_tiff(np.ma.filled(bands), path)
    ElementTree.ElementTree(notes).write(f"{path}.aux.xml", encoding="utf-8")
    return str(path)


def fill_masked(cells: Any) -> Any:
    """Gives the masked cells a fill value that no other cell has. Whole numbers stay whole, so that sums stay exact."""
    if cells.dtype.kind == "f":
        return np.ma.array(cells, fill_value=np.nan)
    if cells.dtype.itemsize < 4:
        cells = cells.astype(np.int32)
    for spare in (np.iinfo(cells.dtype).min, np.iinfo(cells.dtype).max):
        if not np.ma.filled(cells == spare, False).any():
            return np.ma.array(cells, fill_value=spare)
    return fill_masked(cells.astype(float))


def write_tiff(bands: Any, path: Path) -> None:
    """Writes a plain BigTIFF with a plane for each band: the cells as they lie in memory, then their directory."""
    bands = np.ascontiguousarray(bands, bands.dtype.newbyteorder("<"))
    count, rows, cols = bands.shape
    row_bytes, header_bytes = cols * bands.itemsize, 16
    strip_rows = max(1, (1 << 18) // row_bytes)
    first_rows = (np.arange(count)[:, None] * rows + np.arange(0, rows, strip_rows)).ravel()
    tags = {
        256: [cols], 257: [rows], 258: [8 * bands.itemsize] * count, 259: [1], 262: [1],
        273: header_bytes + first_rows * row_bytes, 277: [count], 278: [strip_rows],
        279: np.diff(first_rows, append=count * rows) * row_bytes, 284: [2],
        339: [{"u": 1, "i": 2, "f": 3}[bands.dtype.kind]] * count,
    }
    with open(path, "wb") as file:
        file.seek(header_bytes)
        file.write(bands.data)
        directory, long8 = struct.pack("<Q", len(tags)), 16
        for tag, values in tags.items():
            directory += struct.pack("<HHQQ", tag, long8, len(values), values[0] if len(values) == 1 else file.tell())
            file.write(np.asarray(values, "<u8").tobytes())
        header = b"II" + struct.pack("<HHHQ", 43, 8, 0, file.tell())
        file.write(directory + bytes(8))
        file.seek(0)
        file.write(header)
