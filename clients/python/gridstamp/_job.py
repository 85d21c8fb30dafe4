"""One job, from Python's values to the command's results."""

import tempfile
import warnings
from pathlib import Path
from typing import Any, Callable, Dict, List, Optional, Sequence, TypeVar

from . import _command
from ._command import Message, Outcome
from ._flags import Flags

Progress = Callable[[Dict[str, float]], object]
Returned = TypeVar("Returned")


class Refusal(ValueError):
    """gridstamp would not do a job, or could do only a part of it."""

    #: The keyword that is at fault, or that would cure the fault.
    option: Optional[str] = None
    #: What the job made before, such as the levels of the lower pars.
    result: Any = None


class Notice(UserWarning):
    """A remark on a job, such as that a title line was skipped."""


class Job:
    def __init__(self, name: str, inputs: Callable[[Flags], List[str]], options: Dict[str, Any], graph: Any = None):
        """inputs returns the words that end the command line, which name the job's board or grid."""
        self.name, self.inputs, self.options, self.graph = name, inputs, options, graph
        self.results: List[Message] = []
        self.files: Dict[str, Optional[bytes]] = {}

    def run(
        self, wrap: Callable[[List[Message]], Returned], progress: Optional[Progress], formats: Sequence[str] = ()
    ) -> Returned:
        """Returns the wrapped results. A refusal and KeyboardInterrupt carry those that came before, as result."""
        outcome = self.execute(formats, progress)
        self.results = outcome.results
        for notice in outcome.notices:
            if notice.get("option") != "out" or "out" in self.options:
                warnings.warn(notice["notice"], Notice, stacklevel=3)
        failure: Optional[BaseException] = outcome.interrupt
        if failure is None and outcome.error:
            failure = Refusal(outcome.error["error"])
            failure.option = outcome.error.get("option")
        if failure is None:
            return wrap(self.results)
        setattr(failure, "result", wrap(self.results) if self.results else None)
        raise failure

    def file(self, format: str) -> Optional[bytes]:
        """Returns the results as a file. If the first run wrote none, a second does, and must agree with the first."""
        if format not in self.files:
            outcome = self.execute([format], None)
            if outcome.interrupt:
                raise outcome.interrupt
            if outcome.results != self.results:
                self.files[format] = None
        return self.files[format]

    def execute(self, formats: Sequence[str], progress: Optional[Progress]) -> Outcome:
        program = _command.find()
        if program is None:
            raise FileNotFoundError(f"The gridstamp command is not on the PATH. {_command.HOW_TO_GET}")
        with tempfile.TemporaryDirectory(prefix="gridstamp-") as folder:
            flags = Flags(Path(folder), self.graph)
            outs = {format: Path(folder, f"out.{format}") for format in formats}
            words = [*flags.words(self.options), *(f"--out={path}" for path in outs.values()), *self.inputs(flags)]
            outcome = _command.run([program, self.name, *words], progress or (lambda _: None))
            self.files.update({format: path.read_bytes() if path.exists() else None for format, path in outs.items()})
        for notice in outcome.notices:
            notice["notice"] = reword(notice, flags)
        if outcome.error:
            outcome.error["error"] = reword(outcome.error, flags)
        return outcome


def reword(message: Message, flags: Flags) -> str:
    """Spells options as keywords, and calls each temporary file by the argument that it holds."""
    text = _command.word(message, lambda option, value: option if value is None else f"{option}={value!r}")
    for path, label in flags.labels.items():
        text = text.replace(path, label)
    return text
