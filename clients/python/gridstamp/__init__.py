"""Exact answers for a shape stamped on a grid: the best sites on a raster, and the fewest presses of a puzzle.

Each function runs the gridstamp command, and its keywords are the command's flags, with underscores.
The manual is at https://github.com/gridstamp/gridstamp/blob/main/docs/python.md.
"""

import os
import sys
from typing import Any, Callable, Dict, Iterable, List, Literal, Optional, Type, TypeVar, Union, overload

from ._command import Message
from ._flags import Flags, is_name
from ._job import Job, Notice, Progress, Refusal
from ._results import Analysis, Answer, Applied, Classes, Level, Move, Placement, Result, Sites, SitesOfEach

__all__ = [
    "analyze", "apply", "classify", "generate", "place", "solve",
    "Analysis", "Answer", "Applied", "Classes", "Level", "Move", "Notice", "Placement", "Refusal", "Sites", "SitesOfEach",
]

_Result = TypeVar("_Result", bound=Result)


@overload
def place(grid: Any = None, *, each: Literal[True], progress: Optional[Progress] = None, **options: Any) -> SitesOfEach:
    ...


@overload
def place(grid: Any = None, *, each: Literal[False] = False, progress: Optional[Progress] = None, **options: Any) -> Sites:
    ...


def place(
    grid: Any = None, *, each: bool = False, progress: Optional[Progress] = None, **options: Any
) -> Union[Sites, SitesOfEach]:
    """Finds where a footprint, the keyword stamp, has the best score on a grid.

    The grid is a path, an array, a masked array, or a raster of xarray or rasterio.
    """
    grid = options.pop("file", grid)
    job = Job("place", lambda flags: [] if grid is None else ["--", flags.map_file("grid", grid)], {**options, "each": each})

    def wrap(results: List[Message]) -> Union[Sites, SitesOfEach]:
        sites = [Sites(fields, job.file) for fields in results]
        return SitesOfEach(sites, job.file) if each else sites[0]

    # A map takes longer to draw than most searches, so it is made at once only where a notebook will show it.
    return job.run(wrap, progress, ["geojson", "png"] if "ipykernel" in sys.modules else ["geojson"])


@overload
def solve(board: Any = None, *, batch: Literal[True], progress: Optional[Progress] = None, **options: Any) -> List[Answer]:
    ...


@overload
def solve(board: Any = None, *, all: Literal[True], progress: Optional[Progress] = None, **options: Any) -> List[Answer]:
    ...


@overload
def solve(
    board: Any = None, *, batch: Literal[False] = False, all: Literal[False] = False, progress: Optional[Progress] = None,
    **options: Any,
) -> Answer:
    ...


def solve(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> Union[Answer, List[Answer]]:
    """Finds the fewest presses that take a board to its goal, or a proof that none do.

    The board is rows of colours, text such as "101/010", a Level or a path. With batch=True it is many boards.
    """
    job = _puzzle_job("solve", board, options, many=options.get("batch", False))
    if options.get("batch") or options.get("all"):
        return job.run(lambda results: [_with_nodes(Answer(fields), job) for fields in results], progress)
    return job.run(lambda results: _with_nodes(Answer(results[0], job.file), job), progress)


def apply(board: Any = None, **options: Any) -> Applied:
    """Returns a board after some presses: press=[(row, col), ...], or answer=an Answer."""
    job = _puzzle_job("apply", board, options)
    return job.run(_only(Applied, job), None)


def analyze(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> Analysis:
    """Counts the solutions and the classes of some rules on a board's outline. worst=True finds the hardest board."""
    job = _puzzle_job("analyze", board, options)
    return job.run(_only(Analysis, job), progress)


def generate(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> List[Level]:
    """Makes levels with a proved par, the keyword presses: a number or a range."""
    job = _puzzle_job("generate", board, options)
    return job.run(lambda results: [Level(fields, _drawing(fields)) for fields in results], progress)


def classify(boards: Union[Iterable[Any], str, "os.PathLike[str]"], **options: Any) -> Classes:
    """Says which boards can be turned into each other."""
    job = _puzzle_job("classify", boards, options, many=True)
    return job.run(_only(Classes, job), None)


def _puzzle_job(name: str, board: Any, options: Dict[str, Any], many: bool = False) -> Job:
    board = options.pop("file", board)
    graph = options.pop("graph") if hasattr(options.get("graph"), "edges") else None
    if hasattr(board, "edges"):
        graph, board = board, None

    def inputs(flags: Flags) -> List[str]:
        if isinstance(board, str) and not os.path.exists(board) and not os.path.splitext(board)[1][1:].isalnum():
            return [f"--board={board}"]
        if is_name(board):
            return ["--", os.fspath(board)]
        if board is None and graph is None:
            return []
        return [flags.boards_file(board if many else [board])]

    return Job(name, inputs, options, graph)


def _only(kind: Type[_Result], job: Job) -> Callable[[List[Message]], _Result]:
    return lambda results: kind(results[0], job.file)


def _with_nodes(answer: Answer, job: Job) -> Answer:
    nodes = list(job.graph or [])
    for move in answer.moves or []:
        if nodes and move.button is not None:
            move.node = nodes[move.button]
    return answer


def _drawing(level: Message) -> Callable[[str], Optional[bytes]]:
    def draw(format: str) -> Optional[bytes]:
        job = _puzzle_job("apply", level, {})
        job.run(len, None, [format])
        return job.files[format]

    return draw
