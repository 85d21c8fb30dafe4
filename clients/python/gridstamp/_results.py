"""The command's results, refusals and notices as objects. A result's attributes are the keys of its JSON."""

import decimal
import json
from typing import Any, Callable, ClassVar, Hashable, Optional, get_type_hints

Board = list[list[Optional[int]]]
# Files returns the result as a file of some format, such as "png", or None if it has none.
Files = Callable[[str], Optional[bytes]]


class Refusal(ValueError):
    """gridstamp would not do a job, or could do only a part of it."""

    def __init__(self, message: str, option: Optional[str] = None) -> None:
        super().__init__(message)
        #: The keyword that is at fault, or that would cure the fault.
        self.option = option
        #: What the job made before, such as the levels of the lower pars.
        self.result: Any = None


class Notice(UserWarning):
    """A remark on a job, such as that a title line was skipped."""


class Result:
    """An attribute that a class lists is None where it doesn't apply, as the cost of an impossible job."""

    # How the JSON under some keys becomes Python's values.
    _converters: ClassVar[dict[str, Callable[[Any], Any]]] = {}
    _shown: ClassVar[list[str]] = []

    def __init__(self, fields: dict[str, Any], files: Optional[Files] = None) -> None:
        self._fields = fields
        self._files = files
        for key, value in fields.items():
            setattr(self, key, self._converters[key](value) if key in self._converters and value else value)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in get_type_hints(type(self)):
            return None
        raise AttributeError(f"{type(self).__name__} has no {name!r}")

    def to_dict(self) -> dict[str, Any]:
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


def each(convert: Callable[[Any], Any]) -> Callable[[list[Any]], list[Any]]:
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
    goal: Optional[int]
    presses: Optional[int]
    cost: Optional[int]
    bound: Optional[int]
    moves: Optional[list[Move]]
    stamps: Optional[list[list[list[int]]]]
    certificates: Optional[list[dict[str, Any]]]
    proof: Optional[str]
    wrong: Optional[int]
    wrong_bound: Optional[int]
    wrong_cells: Optional[list[list[int]]]
    par: Optional[int]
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
    rules: dict[str, Any]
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
    winning_classes: Optional[int]
    reachable_goals: Optional[int]
    quiet_patterns: Optional[list[list[Move]]]
    worst: Optional[int]
    worst_range: Optional[list[int]]
    hardest: Optional[Level]
    by_presses: Optional[list[int]]
    sampled_by_presses: Optional[list[int]]
    worst_to_goal: Optional[int]
    worst_range_to_goal: Optional[list[int]]
    hardest_to_goal: Optional[Level]
    by_presses_to_goal: Optional[list[int]]
    sampled_by_presses_to_goal: Optional[list[int]]
    worst_cost: Optional[int]
    worst_cost_range: Optional[list[int]]
    dearest: Optional[Level]

    _converters = {
        "solution_count": whole_number, "class_count": whole_number, "quiet_patterns": each(each(Move)),
        **{key + goal: each(whole_number) for key in ("by_presses", "sampled_by_presses") for goal in ("", "_to_goal")},
        "hardest": Level, "hardest_to_goal": Level, "dearest": Level,
    }
    _shown = ["cells", "move_count", "rank", "nullity", "worst_range"]


class Classes(Result):
    boards: int
    classes: int
    pairs: int
    class_of: Optional[list[int]]
    canonical: Optional[list[Board]]

    _shown = ["boards", "classes", "pairs"]


class Placement(Result):
    row: int
    col: int
    stamp: int
    footprint: Optional[int]
    angle: Optional[float]
    cost: float
    x: Optional[float]
    y: Optional[float]
    lon: Optional[float]
    lat: Optional[float]
    measures: Optional[dict[str, float]]


class Mapped:
    """A result that GeoPandas takes as features, and that a notebook shows as a map."""

    _files: Optional[Files]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        text = self._files("geojson") if self._files else None
        if text is None:
            raise ValueError("this result no longer has its footprints; call place again")
        collection: dict[str, Any] = json.loads(text)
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
    placements: Optional[list[Placement]]
    stamps: Optional[list[list[list[int]]]]
    footprints: Optional[list[dict[str, Any]]]
    unmet: Optional[list[str]]
    period: Optional[int]
    unit: Optional[str]
    crs: Optional[str]
    feature: Optional[int]
    id: Any
    properties: Optional[dict[str, Any]]

    _converters = {"placements": each(Placement)}
    _shown = ["feature", "status", "cost", "bound", "count", "count_bound"]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        whole = super().__geo_interface__
        if self.feature is None:
            return whole
        return {**whole, "features": [site for site in whole["features"] if site["properties"]["feature"] == self.feature]}


class SitesOfEach(list[Sites], Mapped):
    """The Sites of each feature, which together make one layer."""

    def __init__(self, sites: list[Sites], files: Optional[Files] = None) -> None:
        super().__init__(sites)
        self._files = files
        self.crs = sites[0].crs if sites else None

    def __reduce__(self) -> Any:
        return type(self), (list(self),)
