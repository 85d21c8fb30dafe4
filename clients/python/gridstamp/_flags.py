"""Python's values as the command's flags. What doesn't fit on a command line goes into a file."""

import datetime
import json
import numbers
import os
from pathlib import Path
from typing import Any, Callable, Dict, List, Mapping

import numpy as np

from . import _rasters
from ._results import Result


class Flags:
    """Writes the flags of one job, and their files into a folder."""

    def __init__(self, folder: Path, graph: Any = None) -> None:
        self.folder = folder
        self.graph = graph
        # What a message should call each of the files.
        self.labels: Dict[str, str] = {}

    def words(self, options: Mapping[str, Any]) -> List[str]:
        words = []
        for key, value in options.items():
            if value is not None:
                texts = CONVERTERS.get(key, Flags.plain)(self, key, value)
                words += [f"--{key.replace('_', '-')}={text}" for text in texts]
        return words

    def new_file(self, key: str, suffix: str) -> Path:
        path = self.folder / f"{len(self.labels)}{suffix}"
        self.labels[str(path)] = key
        return path

    def json_file(self, key: str, *lines: Any) -> str:
        path = self.new_file(key, ".json")
        path.write_text("".join(json.dumps(plain_json(line)) + "\n" for line in lines), encoding="utf-8")
        return str(path)

    def map_file(self, key: str, source: Any) -> str:
        """Returns the name of a file with a raster or with shapes."""
        if is_name(source):
            return os.fsdecode(source)
        if is_shapes(source):
            return self.json_file(key, geojson(source))
        return _rasters.save(source, self.new_file(key, ".tif"))

    def boards_file(self, boards: Any) -> str:
        return self.json_file("board", *map(self.level, boards))

    def level(self, board: Any) -> Any:
        """Returns a board as a level, with the job's graph among its rules."""
        if self.graph is None:
            return board if isinstance(board, (Result, Mapping)) else {"board": board}
        if self.graph.is_directed():
            raise TypeError("a press changes a node and its neighbours, so graph takes an undirected graph")
        indexes = {node: index for index, node in enumerate(self.graph)}
        edges = [[indexes[a], indexes[b]] for a, b in self.graph.edges()]
        if isinstance(board, Mapping):
            if strangers := [node for node in board if node not in indexes]:
                raise ValueError(f"the board names {strangers[0]!r}, which is no node of the graph")
            board = [board.get(node, 0) for node in indexes]
        cells = [1] * len(indexes) if board is None else np.ravel(board)
        return {"rules": {"graph": {"nodes": [str(node) for node in indexes], "edges": edges}}, "board": [cells]}

    def plain(self, key: str, value: Any) -> List[str]:
        if isinstance(value, (bool, np.bool_)):
            return [str(value).lower()]
        if isinstance(value, (list, tuple, range, np.ndarray)):
            return [text for item in value for text in self.plain(key, item)]
        if is_name(value) or isinstance(value, numbers.Real):
            return [str(value)]
        raise TypeError(f"{key} takes a word, a number, True or False, or a list of those, not {type(value).__name__}")

    def pictures(self, key: str, value: Any) -> List[str]:
        if isinstance(value, str):
            return [value]
        if is_several(value):
            return [text for item in value for text in self.pictures(key, item)]
        if is_name(value) or is_shapes(value):
            return ["@" + self.map_file(key, value)]
        return ["@" + self.json_file(key, np.atleast_2d(np.ma.array(value)))]

    def maps(self, key: str, value: Any) -> List[str]:
        sources = value if is_several(value) and not is_shapes(value) else [value]
        return ["@" + self.map_file(key, source).removeprefix("@") for source in sources]

    def layers(self, key: str, value: Any) -> List[str]:
        if not isinstance(value, Mapping):
            return self.plain(key, value)
        return [f"{name}={self.map_file(f'layer[{name!r}]', source)}" for name, source in value.items()]

    def document(self, key: str, value: Any) -> List[str]:
        return self.plain(key, value) if is_name(value) else [self.json_file(key, value)]

    def size(self, key: str, value: Any) -> List[str]:
        return ["x".join(self.plain(key, value))]

    def pars(self, key: str, value: Any) -> List[str]:
        if isinstance(value, range) and value and value.step == 1:
            return [f"{value[0]}..{value[-1]}"]
        return self.plain(key, value)

    def presses(self, key: str, value: Any) -> List[str]:
        if self.graph is not None:
            return [str(node) for node in (value if isinstance(value, list) else [value])]
        return [",".join(self.plain(key, press)) for press in (value if isinstance(value, list) else [value])]

    def duration(self, key: str, value: Any) -> List[str]:
        if isinstance(value, datetime.timedelta):
            value = value.total_seconds()
        return [value if isinstance(value, str) else f"{value:f}s"]

    def crs(self, key: str, value: Any) -> List[str]:
        return [str(_rasters.crs_text(getattr(value, "to_epsg", lambda: None)() or value))]


CONVERTERS: Dict[str, Callable[[Flags, str, Any], List[str]]] = {
    **dict.fromkeys(("stamp", "button", "piece", "target", "locked", "costs"), Flags.pictures),
    **dict.fromkeys(("within", "exclude"), Flags.maps),
    **dict.fromkeys(("puzzle", "answer"), Flags.document),
    "layer": Flags.layers,
    "size": Flags.size,
    "presses": Flags.pars,
    "press": Flags.presses,
    "time_limit": Flags.duration,
    "crs": Flags.crs,
}


def is_name(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def is_several(value: Any) -> bool:
    """Tells a list of pictures or of files from one picture, which is a list of rows."""
    if not isinstance(value, (list, tuple)) or not value:
        return isinstance(value, (list, tuple))
    first = value[0]
    if isinstance(first, (list, tuple, np.ndarray)):
        return len(first) > 0 and np.ndim(first[0]) > 0
    return not isinstance(first, numbers.Real) and first is not None


def is_shapes(value: Any) -> bool:
    if type(value) in (list, tuple):
        return len(value) > 0 and all(is_shapes(item) and "features" not in shape_of(item) for item in value)
    return isinstance(value, Mapping) or hasattr(type(value), "__geo_interface__") or "__geo_interface__" in dir(value)


def shape_of(value: Any) -> Dict[str, Any]:
    return dict(value if isinstance(value, Mapping) else value.__geo_interface__)


def geojson(shapes: Any) -> Dict[str, Any]:
    if type(shapes) in (list, tuple):
        features = [
            shape if shape["type"] == "Feature" else {"type": "Feature", "properties": {}, "geometry": shape}
            for shape in map(shape_of, shapes)
        ]
        return {"type": "FeatureCollection", "features": features}
    crs = _rasters.crs_text(getattr(shapes, "crs", None))
    return {**shape_of(shapes), **({"crs": {"type": "name", "properties": {"name": crs}}} if crs else {})}


def plain_json(value: Any) -> Any:
    """Returns what json writes as strict JSON. A masked cell or NaN becomes null, which in a board is a hole."""
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): plain_json(item) for key, item in value.items()}
    if isinstance(value, (np.ndarray, np.generic)) and value.dtype.kind in "iu":
        return value.tolist()
    if hasattr(value, "__array__"):
        return plain_json(np.asanyarray(value).tolist())
    if isinstance(value, (list, tuple)):
        return [plain_json(item) for item in value]
    if isinstance(value, float):
        return value if np.isfinite(value) else None
    return value if value is None or isinstance(value, (str, int)) else str(value)
