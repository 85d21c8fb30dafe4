"""Python's values as the command's flags. What doesn't fit on a command line goes into a file."""

import datetime
import json
import numbers
import os
import re
from pathlib import Path
from typing import Any, Callable, Mapping, Optional

import numpy as np

from . import _rasters
from ._rasters import Raster
from ._results import Refusal, Result

BOARD_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".pbm")


class Flags:
    """Writes the flags of one job, and their files into a folder."""

    def __init__(self, folder: Path, graph: Any, grid: Optional[Raster]) -> None:
        """A puzzle's NetworkX graph, or the array that place searches, says how the other values are indexed."""
        self.folder = folder
        self.graph = graph
        self.grid = grid
        # What a message should call each of the files.
        self.labels: dict[str, str] = {}

    def words(self, options: Mapping[str, Any]) -> list[str]:
        words = []
        for key, value in options.items():
            if value is not None:
                texts = CONVERTERS.get(key, Flags.plain)(self, key, value)
                words += [f"--{key.replace('_', '-')}={text}" for text in texts]
        return words

    def relabel(self, text: str) -> str:
        """Calls each temporary file by the argument that it holds."""
        for path, label in self.labels.items():
            text = text.replace(path, label)
        return text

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
        raster = source if isinstance(source, Raster) else _rasters.load(key, source)
        if isinstance(raster, str):
            return raster
        if self.grid and self.grid.transform is None and not raster.is_upright:
            raise Refusal(f"{key}: it isn't stored north up, and the grid lies on no map; give both as plain arrays", key)
        path = self.new_file(key, ".npy")
        raster.save(path, self.grid or raster)
        return str(path)

    def boards_file(self, boards: Any, is_many: bool) -> str:
        """Returns the name of a file with a board, or with many."""
        if not is_name(boards):
            return self.json_file("board", *map(self.level, boards if is_many else [boards]))
        if not isinstance(boards, str) or boards.endswith(BOARD_SUFFIXES) or os.path.isfile(boards):
            return os.fsdecode(boards)
        path = self.new_file("board", ".txt")
        path.write_text(boards, encoding="utf-8")
        return str(path)

    def level(self, board: Any) -> Any:
        """Returns a board as a level, with its graph among its rules. A graph as the board has every node lit."""
        graph = board if is_graph(board) else self.graph
        if graph is None:
            return board if isinstance(board, (Result, Mapping)) else {"board": board}
        if graph.is_directed():
            raise TypeError("a press changes a node and its neighbours, so graph takes an undirected graph")
        indexes = {node: index for index, node in enumerate(graph)}
        edges = [[indexes[a], indexes[b]] for a, b in graph.edges()]
        cells = [1] * len(graph) if board is graph else np.ravel(self.in_node_order("board", board))
        return {"rules": {"graph": {"nodes": [str(node) for node in graph], "edges": edges}}, "board": [cells]}

    def in_node_order(self, key: str, values: Any) -> Any:
        """Lists the values of a dictionary or a Series by the graph's nodes, and passes any other values on."""
        if self.graph is None or not hasattr(values, "keys"):
            return values
        if strangers := [node for node in values.keys() if node not in self.graph]:
            raise Refusal(f"{key} names {strangers[0]!r}, which is no node of the graph", key)
        return [values.get(node, 1 if key == "costs" else 0) for node in self.graph]

    def plain(self, key: str, value: Any) -> list[str]:
        if isinstance(value, (bool, np.bool_)):
            return [str(value).lower()]
        if is_sequence(value):
            return [text for item in value for text in self.plain(key, item)]
        if is_name(value) or isinstance(value, numbers.Real):
            return [str(value)]
        raise TypeError(f"{key} takes a word, a number, True or False, or a list of those, not {type(value).__name__}")

    def picture(self, key: str, value: Any) -> list[str]:
        value = self.in_node_order(key, value)
        if isinstance(value, str):
            return [value]
        if is_name(value) or is_shapes(value):
            return ["@" + self.map_file(key, value)]
        rows = np.ma.array(value)
        if rows.dtype.kind != "U":  # a row may be text
            rows = np.atleast_2d(rows)
        return ["@" + self.json_file(key, self.grid.upright(rows) if self.grid else rows)]

    def stamps(self, key: str, value: Any) -> list[str]:
        """Refuses the lists that would silently pose another problem."""
        items = list(value) if is_sequence(value) else []
        if len(items) == 2 and all(isinstance(item, (int, np.integer)) and not isinstance(item, bool) for item in items):
            a, b = items
            raise Refusal(f"{key}={value!r} could be a size or a row of amounts; give 'rect:{a}x{b}' or [[{a}, {b}]]", key)
        is_text_rows = all(isinstance(item, str) and re.fullmatch(r"[.#\d]+", item) for item in items)
        if len(items) > 1 and is_text_rows and len({len(item) for item in items}) == 1:
            cure = f"give {'/'.join(items)!r} for one, or end each with / for several"
            raise Refusal(f"{key}={value!r} could be one picture or several; {cure}", key)
        return self.pictures(key, value)

    def pictures(self, key: str, value: Any) -> list[str]:
        return [text for item in (value if is_several(value) else [value]) for text in self.picture(key, item)]

    def maps(self, key: str, value: Any) -> list[str]:
        sources = value if is_several(value) and not is_shapes(value) else [value]
        return ["@" + self.map_file(key, source).removeprefix("@") for source in sources]

    def layers(self, key: str, value: Any) -> list[str]:
        if not isinstance(value, Mapping):
            return self.plain(key, value)
        return [f"{name}={self.map_file(f'layer[{name!r}]', source)}" for name, source in value.items()]

    def document(self, key: str, value: Any) -> list[str]:
        return self.plain(key, value) if is_name(value) else [self.json_file(key, value)]

    def size(self, key: str, value: Any) -> list[str]:
        return ["x".join(self.plain(key, value))]

    def pars(self, key: str, value: Any) -> list[str]:
        if isinstance(value, range) and value and value.step == 1:
            return [f"{value[0]}..{value[-1]}"]
        return self.plain(key, value)

    def presses(self, key: str, value: Any) -> list[str]:
        """Takes a list of presses, or one press. A tuple is one cell or one node."""
        presses = value if isinstance(value, (list, set, np.ndarray)) else [value]
        return [",".join(self.plain(key, press)) if self.graph is None else str(press) for press in presses]

    def duration(self, key: str, value: Any) -> list[str]:
        if isinstance(value, datetime.timedelta):
            value = value.total_seconds()
        return [value if isinstance(value, str) else f"{value:.9f}s"]

    def crs(self, key: str, value: Any) -> list[str]:
        return [str(_rasters.crs_text(value))]


CONVERTERS: dict[str, Callable[[Flags, str, Any], list[str]]] = {
    **dict.fromkeys(("target", "locked", "costs"), Flags.picture),
    **dict.fromkeys(("stamp", "piece"), Flags.stamps),
    **dict.fromkeys(("within", "exclude"), Flags.maps),
    **dict.fromkeys(("puzzle", "answer"), Flags.document),
    "button": Flags.pictures,
    "layer": Flags.layers,
    "size": Flags.size,
    "presses": Flags.pars,
    "press": Flags.presses,
    "time_limit": Flags.duration,
    "crs": Flags.crs,
}


def is_name(value: Any) -> bool:
    return isinstance(value, (str, os.PathLike))


def is_graph(value: Any) -> bool:
    return hasattr(value, "is_directed")


def is_sequence(value: Any) -> bool:
    return isinstance(value, (list, tuple, range)) or isinstance(value, np.ndarray) and value.ndim > 0


def is_several(value: Any) -> bool:
    """Tells a list of pictures or of files from one picture, which is a row of numbers or a list of such rows."""
    if not is_sequence(value) or len(value) == 0 or hasattr(value, "bidx"):  # a band of rasterio is a tuple
        return False
    first = value[0]
    if is_sequence(first) and not hasattr(first, "bidx"):
        return len(first) > 0 and is_sequence(first[0])
    return not isinstance(first, (numbers.Real, np.bool_)) and first is not None and first is not np.ma.masked


def is_shapes(value: Any) -> bool:
    """Says whether a value is one layer of shapes. An empty list is one, so that within=[] allows no site."""
    if type(value) in (list, tuple):
        return all(is_geojson(item) and "features" not in shape_of(item) for item in value)
    return is_geojson(value)


def is_geojson(value: Any) -> bool:
    return isinstance(value, Mapping) or "__geo_interface__" in dir(value)


def shape_of(value: Any) -> dict[str, Any]:
    return dict(value if isinstance(value, Mapping) else value.__geo_interface__)


def geojson(shapes: Any) -> dict[str, Any]:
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
    if isinstance(value, (np.ndarray, np.generic)) and value.dtype.kind in "iub":
        return value.tolist()
    if hasattr(value, "__array__"):
        return plain_json(np.asanyarray(value).tolist())
    if isinstance(value, (list, tuple)):
        return [plain_json(item) for item in value]
    if isinstance(value, float):
        return value if np.isfinite(value) else None
    return value if value is None or isinstance(value, (str, int)) else str(value)
