"""Finding and running the gridstamp command. The QGIS plugin has this file too, so it imports no other.

The command's words go to it as a list, and never through a shell.
"""

import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Callable, Dict, List, Optional

Message = Dict[str, Any]
# A Speller says how its reader gives an option, with a value unless that is None.
Speller = Callable[[str, object], str]

HOW_TO_GET = (
    "Download it from https://github.com/gridstamp/gridstamp/releases, or run: "
    "go install github.com/gridstamp/gridstamp/cmd/gridstamp@latest"
)


def find() -> Optional[str]:
    """Returns the command that came with this package, or else an installed one.

    A desktop often starts a program without the PATH of the user's shell, so the usual folders are tried too.
    """
    own = [str(Path(__file__).with_name("bin"))]
    usual = [str(Path.home() / "go" / "bin"), "/usr/local/bin", "/opt/homebrew/bin"]
    return shutil.which("gridstamp", path=os.pathsep.join(own + os.get_exec_path() + usual))


def word(message: Message, spell: Speller) -> str:
    """Returns the text of a notice or an error, with its options spelled for the reader."""
    parts = message.get("wording") or [message.get("error") or message["notice"]]
    return "".join(part if isinstance(part, str) else spell(part["option"], part.get("value")) for part in parts)


@dataclass
class Outcome:
    """What one run of the command gave. An error may follow some results, as when too few levels exist."""

    results: List[Message] = field(default_factory=list)
    notices: List[Message] = field(default_factory=list)
    error: Optional[Message] = None
    # The run was ended by this, and the results are its best so far.
    interrupt: Optional[KeyboardInterrupt] = None


def run(
    command: List[str], on_progress: Callable[[Message], object], is_stopped: Callable[[], bool] = lambda: False
) -> Outcome:
    """Runs a job: the program, the job's name and its flags. Once is_stopped, it ends with its best so far."""
    outcome = Outcome()
    with tempfile.TemporaryFile() as output:
        # In a session of its own it doesn't hear the terminal's Ctrl-C, which after ours would end it with no answer.
        with subprocess.Popen(
            [*command[:2], "--events", "--json", *command[2:]],
            stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE,
            start_new_session=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process:
            try:
                other_text = follow(process, outcome, on_progress, is_stopped)
            except BaseException:
                process.terminate()
                raise
        output.seek(0)
        outcome.results = [json.loads(line) for line in output if line.endswith(b"\n")]
    # These statuses come with an answer, which may be that there is none or that time ran out.
    if process.returncode not in (0, 1, 3) and outcome.error is None:
        cause = other_text.strip() or f"gridstamp ended with status {process.returncode}"
        outcome.error = {"error": cause}
    return outcome


def follow(
    process: "subprocess.Popen[bytes]", outcome: Outcome, on_progress: Callable[[Message], object],
    is_stopped: Callable[[], bool],
) -> str:
    """Takes the command's events until it ends, and returns whatever else it wrote to standard error."""
    lines: "queue.Queue[bytes]" = queue.Queue()
    threading.Thread(target=forward, args=(process.stderr, lines), daemon=True).start()
    other_text, is_told = "", False
    while True:
        try:
            if not is_told and (outcome.interrupt or is_stopped()):
                process.terminate()
                is_told = True
            line = lines.get(timeout=0.1)
            if not line:
                return other_text
            if line.startswith(b"{"):
                take_event(json.loads(line), outcome, on_progress)
            else:
                other_text += line.decode(errors="replace")
        except queue.Empty:
            continue
        except KeyboardInterrupt as interrupt:
            if outcome.interrupt:
                raise
            outcome.interrupt = interrupt


def forward(stream: IO[bytes], lines: "queue.Queue[bytes]") -> None:
    try:
        for line in stream:
            lines.put(line)
    finally:
        lines.put(b"")


def take_event(event: Message, outcome: Outcome, on_progress: Callable[[Message], object]) -> None:
    if event["event"] == "progress":
        on_progress(event["data"])
    elif event["event"] == "notice":
        outcome.notices.append(event["data"])
    elif event["event"] == "error":
        outcome.error = event["data"]
