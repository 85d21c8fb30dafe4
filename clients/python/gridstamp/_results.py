"""The command's results as objects. Their attributes are the keys of its JSON."""

import decimal
import json
from typing import Any, Callable, ClassVar, Dict, Hashable, List, Optional, get_type_hints

Board = List[List[Optional[int]]]
# Files returns the result as a file of some format, such as "png", or None if it has none.
Files = Callable[[str], Optional[bytes]]


class Result:
    """An attribute that a class lists is None where it doesn't apply, as the cost of an impossible job."""

    # How the JSON under some keys becomes Python's values.
    _converters: ClassVar[Dict[str, Callable[[Any], Any]]] = {}
    _shown: ClassVar[List[str]] = []

    def __init__(self, fields: Dict[str, Any], files: Optional[Files] = None) -> None:
        self._fields = fields
        self._files = files
        for key, value in fields.items():
            setattr(self, key, self._converters[key](value) if key in self._converters and value else value)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in get_type_hints(type(self)):
            return None
        raise AttributeError(f"{type(self).__name__} has no {name!r}")

    def to_dict(self) -> Dict[str, Any]:
        """Returns the command's JSON."""
        return self._fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __reduce__(self) -> Any:
        return type(self), (self._fields,)

    def __repr__(self) -> str:
        keys = [key for key in self._shown or self._fields if key in self._fields]
        return f"{type(self).__name__}({', '.join(f'{key}={self._fields[key]!r}' for key in keys)})"


class Puzzle(Result):
    """A result that a notebook shows as a board."""

    def _repr_svg_(self) -> Optional[str]:
        picture = self._files("svg") if self._files else None
        return picture.decode() if picture else None


def whole_number(digits: str) -> int:
    return int(decimal.Decimal(digits))  # int alone refuses a few thousand digits


def each(convert: Callable[[Any], Any]) -> Callable[[List[Any]], List[Any]]:
    return lambda values: [convert(value) for value in values]


class Move(Result):
    row: Optional[int]
    col: Optional[int]
    stamp: Optional[int]
    button: Optional[int]
    piece: Optional[int]
    name: Optional[str]
    node: Optional[Hashable]  # of a NetworkX graph
    times: int  # negative for presses backwards


class Answer(Puzzle):
    """The fewest presses that take a board to its goal. Only "optimal" and "impossible" are proved."""

    status: str
    stopped: Optional[str]
    name: Optional[str]
    presses: Optional[int]
    cost: Optional[int]
    bound: Optional[int]
    moves: Optional[List[Move]]
    stamps: Optional[List[List[List[int]]]]
    certificates: Optional[List[Dict[str, Any]]]
    wrong: Optional[int]
    wrong_bound: Optional[int]
    wrong_cells: Optional[List[List[int]]]
    par_check: Optional[str]
    same_as: Optional[int]

    _converters = {"moves": each(Move)}
    _shown = ["status", "presses", "cost", "bound", "wrong"]


class Applied(Puzzle):
    board: Board
    solved: bool


class Level(Puzzle):
    """A board with its rules and its proved par. Any job takes it as a board."""

    name: Optional[str]
    rules: Dict[str, Any]
    board: Board
    presses: int

    _shown = ["name", "presses", "board"]


class Analysis(Result):
    cells: int
    move_count: int
    rank: Optional[int]
    nullity: Optional[int]
    solution_count: int
    class_count: int
    quiet_patterns: Optional[List[List[Move]]]
    worst: Optional[int]
    worst_range: Optional[List[int]]
    hardest: Optional[Level]
    by_presses: Optional[List[int]]
    sampled_by_presses: Optional[List[int]]

    _converters = {
        "solution_count": whole_number, "class_count": whole_number, "quiet_patterns": each(each(Move)),
        **{key + goal: each(whole_number) for key in ("by_presses", "sampled_by_presses") for goal in ("", "_to_goal")},
        "hardest": Level, "hardest_to_goal": Level,
    }
    _shown = ["cells", "move_count", "rank", "nullity", "worst_range"]


class Classes(Result):
    boards: int
    classes: int
    pairs: int
    class_of: Optional[List[int]]
    canonical: Optional[List[Board]]

    _shown = ["boards", "classes", "pairs"]


class Placement(Result):
    row: int
    col: int
    stamp: int
    angle: Optional[float]
    cost: float
    x: Optional[float]
    y: Optional[float]
    lon: Optional[float]
    lat: Optional[float]
    measures: Optional[Dict[str, float]]


class Mapped:
    """A result that GeoPandas takes as features, and that a notebook shows as a map."""

    _files: Optional[Files]

    @property
    def __geo_interface__(self) -> Dict[str, Any]:
        text = self._files("geojson") if self._files else None
        if text is None:
            raise ValueError("this result no longer has its footprints; call place again")
        collection: Dict[str, Any] = json.loads(text)
        return collection

    def _repr_png_(self) -> Optional[bytes]:
        return self._files("png") if self._files else None


class Sites(Result, Mapped):
    """The best placements. Only "optimal" and "impossible" are proved."""

    status: str
    stopped: Optional[str]
    cost: Optional[float]
    bound: Optional[float]
    count: Optional[int]
    count_bound: Optional[int]
    placements: Optional[List[Placement]]
    unmet: Optional[List[str]]
    crs: Optional[str]
    feature: Optional[int]
    id: Any
    properties: Optional[Dict[str, Any]]

    _converters = {"placements": each(Placement)}
    _shown = ["feature", "status", "cost", "bound", "count", "count_bound"]

    @property
    def __geo_interface__(self) -> Dict[str, Any]:
        whole = super().__geo_interface__
        if self.feature is None:
            return whole
        return {**whole, "features": [site for site in whole["features"] if site["properties"]["feature"] == self.feature]}


class SitesOfEach(List[Sites], Mapped):
    """The Sites of each feature, which together make one layer."""

    def __init__(self, sites: List[Sites], files: Optional[Files] = None) -> None:
        super().__init__(sites)
        self._files = files
        self.crs = sites[0].crs if sites else None

    def __reduce__(self) -> Any:
        return type(self), (list(self),)
