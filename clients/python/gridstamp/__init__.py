"""Exact answers for a shape stamped on a grid: the best sites on a raster, and the fewest presses of a puzzle.

Each function runs the gridstamp command, and its keywords are the command's flags, with underscores.
The manual is at https://github.com/gridstamp/gridstamp/blob/main/docs/python.md.
"""

import os
import sys
from typing import Any, Callable, Iterable, Literal, Optional, Sequence, Union, overload

from . import _rasters
from ._command import Message
from ._flags import is_graph, is_name
from ._job import Job, Progress
from ._results import Analysis, Answer, Applied, Classes, Level, Move, Notice, Placement, Refusal, Sites, SitesOfEach

__all__ = [
    "analyze", "apply", "classify", "generate", "place", "solve",
    "Analysis", "Answer", "Applied", "Classes", "Level", "Move", "Notice", "Placement", "Refusal", "Sites", "SitesOfEach",
]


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

    The grid is a path, an array, a masked array, or a raster of xarray or rasterio. The keywords transform, an Affine,
    and crs put an array on the map. A site's row and col index the grid's own array.
    """
    grid = options.pop("file", grid)
    if grid is None and not isinstance(options.get("board"), str):  # the command takes only text under that key
        grid = options.pop("board", None)
    if grid is not None and not is_name(grid):
        grid = _rasters.load("grid", grid, options.pop("band", None))
    if (transform := options.pop("transform", None)) is not None:
        grid = _rasters.with_transform(grid, transform)
    job = Job(
        "place", lambda flags: None if grid is None else flags.map_file("grid", grid), {**options, "each": each},
        grid=grid if isinstance(grid, _rasters.Raster) else None,
    )

    def wrap(results: list[Message]) -> Union[Sites, SitesOfEach]:
        sites = [Sites(fields, job.file) for fields in results]
        return SitesOfEach(sites, job.file) if each else sites[0]

    # A map takes longer to draw than most searches, so it is made at once only where a notebook will show it.
    formats = ["geojson", "png"] if "ipykernel" in sys.modules else ["geojson"]
    return job.run(wrap, progress, [] if options.get("format") else formats)  # that keyword would rename them all


@overload
def solve(board: Any = None, *, batch: Literal[True], progress: Optional[Progress] = None, **options: Any) -> list[Answer]:
    ...


@overload
def solve(board: Any = None, *, all: Literal[True], progress: Optional[Progress] = None, **options: Any) -> list[Answer]:
    ...


@overload
def solve(
    board: Any = None, *, batch: Literal[False] = False, all: Literal[False] = False, progress: Optional[Progress] = None,
    **options: Any,
) -> Answer:
    ...


def solve(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> Union[Answer, list[Answer]]:
    """Finds the fewest presses that take a board to its goal, or a proof that none do.

    The board is rows of colours, text such as "101/010", a Level or a path. With batch=True it is many boards.
    """
    is_batch = bool(options.get("batch"))
    is_list = is_batch or options.get("all")
    job = _puzzle_job("solve", board, options, is_batch)

    def wrap(results: list[Message]) -> Union[Answer, list[Answer]]:
        answers = [Answer(fields, None if is_list else job.file) for fields in results]
        for index, answer in enumerate(answers):
            graph = board[index] if is_batch and isinstance(board, Sequence) and not is_name(board) else None
            _name_nodes(answer, graph if is_graph(graph) else job.graph)
        return answers if is_list else answers[0]

    return job.run(wrap, progress)


def apply(board: Any = None, **options: Any) -> Applied:
    """Returns a board after some presses: press=[(row, col), ...], or answer=an Answer."""
    job = _puzzle_job("apply", board, options)
    return job.run(lambda results: Applied(results[0], job.file))


def analyze(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> Analysis:
    """Counts the solutions and the classes of some rules on a board's outline. worst=True finds the hardest board."""

    def wrap(results: list[Message]) -> Analysis:
        if len(results) > 1:
            raise Refusal("graph holds several graphs; give one at a time, as networkx.read_graph6 lists them", "graph")
        return Analysis(results[0])

    return _puzzle_job("analyze", board, options).run(wrap, progress)


def generate(board: Any = None, *, progress: Optional[Progress] = None, **options: Any) -> list[Level]:
    """Makes levels with a proved par, the keyword presses: a number or a range."""
    job = _puzzle_job("generate", board, options)
    return job.run(lambda results: [Level(fields, _drawing(fields)) for fields in results], progress)


def classify(boards: Union[Iterable[Any], str, "os.PathLike[str]"], **options: Any) -> Classes:
    """Says which boards can be turned into each other."""
    return _puzzle_job("classify", boards, options, is_many=True).run(lambda results: Classes(results[0]))


def _puzzle_job(name: str, board: Any, options: dict[str, Any], is_many: bool = False) -> Job:
    board = options.pop("file", board)
    graph = options.pop("graph") if is_graph(options.get("graph")) else None
    if is_graph(board):
        graph = board
    elif board is None:
        board = graph
    elif graph is not None and is_name(board):
        raise Refusal("beside a NetworkX graph, the board is a dictionary or a list of the nodes' colours", "board")
    return Job(name, lambda flags: None if board is None else flags.boards_file(board, is_many), options, graph)


def _name_nodes(answer: Answer, graph: Any) -> None:
    nodes = list(graph or [])
    for move in answer.moves or []:
        if nodes and move.button is not None:
            move.node = nodes[move.button]


def _drawing(level: Message) -> Callable[[str], Optional[bytes]]:
    def draw(format: str) -> Optional[bytes]:
        job = _puzzle_job("apply", level, {})
        job.run(len, formats=[format])
        return job.files[format]

    return draw
