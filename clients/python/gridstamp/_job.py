"""One job, from Python's values to the command's results."""

import json
import tempfile
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, Optional, Sequence, TypeVar

from . import _command
from ._command import Message, Outcome
from ._flags import Flags
from ._rasters import Raster
from ._results import Notice, Refusal

Progress = Callable[[dict[str, float]], object]
Returned = TypeVar("Returned")


@dataclass
class Job:
    name: str
    # Returns the file of the job's board or grid, if it has one.
    input_file: Callable[[Flags], Optional[str]]
    options: dict[str, Any]
    graph: Any = None
    grid: Optional[Raster] = None
    results: list[Message] = field(default_factory=list)
    files: dict[str, Optional[bytes]] = field(default_factory=dict)

    def run(
        self, wrap: Callable[[list[Message]], Returned], progress: Optional[Progress] = None, formats: Sequence[str] = ()
    ) -> Returned:
        """Returns the wrapped results. A refusal and KeyboardInterrupt carry those that came before, as result."""
        outcome = self.execute(self.options, formats, progress)
        self.results = outcome.results
        for notice in outcome.notices:
            if notice.get("option") != "out" or "out" in self.options:
                warnings.warn(notice["notice"], Notice, stacklevel=3)
        failure = outcome.interrupt or outcome.error and Refusal(outcome.error["error"], outcome.error.get("option"))
        if not failure:
            return wrap(self.results)
        setattr(failure, "result", wrap(self.results) if self.results else None)
        raise failure

    def file(self, format: str) -> Optional[bytes]:
        """Returns the results as a file. If the first run wrote none, a second does, and must agree with the first."""
        if format not in self.files:
            outcome = self.execute({**self.options, "out": None, "format": None}, [format], None)
            if outcome.results != self.results:
                self.files[format] = None
            if outcome.interrupt:
                raise outcome.interrupt
        return self.files[format]

    def execute(self, options: dict[str, Any], formats: Sequence[str], progress: Optional[Progress]) -> Outcome:
        program = _command.find()
        if program is None:
            raise FileNotFoundError(f"The gridstamp command is not on the PATH. {_command.HOW_TO_GET}")
        with tempfile.TemporaryDirectory(prefix="gridstamp-") as folder:
            flags = Flags(Path(folder), self.graph, self.grid)
            outs = {format: Path(folder, f"out.{format}") for format in formats}
            words = [*flags.words(options), *(f"--out={path}" for path in outs.values())]
            if (path := self.input_file(flags)) is not None:
                words += ["--", path]
            outcome = _command.run([program, self.name, *words], progress or (lambda _: None))
            self.files.update({format: path.read_bytes() if path.exists() else None for format, path in outs.items()})
        for notice in outcome.notices:
            notice["notice"] = flags.relabel(_command.word(notice, as_keyword))
        if outcome.error:
            outcome.error["error"] = flags.relabel(_command.word(outcome.error, as_keyword))
        for result in outcome.results:
            for footprint in result.get("footprints", []):
                footprint["stamp"] = flags.relabel(footprint["stamp"])
        if self.grid and not self.grid.is_upright:
            self.reindex(self.grid, outcome.results, formats)
        return outcome

    def reindex(self, grid: Raster, results: list[Message], formats: Sequence[str]) -> None:
        """Makes the rows and columns of new results and files index the grid's own array."""
        for result in results:
            grid.reindex(result)
        if "geojson" in formats and (text := self.files["geojson"]):
            collection = json.loads(text)
            for feature in collection["features"]:
                grid.reindex_site(feature["properties"])
            self.files["geojson"] = json.dumps(collection).encode()


def as_keyword(option: str, value: object) -> str:
    return option if value is None else f"{option}={value!r}"
