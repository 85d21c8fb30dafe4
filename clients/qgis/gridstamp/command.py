"""Finding and running the gridstamp command. Its words go to it as a list, and never through a shell."""

import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import IO, Any, Dict, List, Optional

from qgis.core import QgsProcessingException, QgsProcessingFeedback

from .parameters import LABELS

Message = Dict[str, Any]

HOW_TO_GET = (
    "Download it from https://github.com/gridstamp/gridstamp/releases, or run: "
    "go install github.com/gridstamp/gridstamp/cmd/gridstamp@latest\n"
    f'Then put it on the PATH, or choose it under Advanced Parameters, "{LABELS["command"]}".'
)

# The command ends with these when it has an answer, which may be that nothing fits or that time ran out.
ANSWERED = (0, 1, 3)


class Refusal(Exception):
    """The command would not do the job."""


def find(chosen: str) -> str:
    """Returns the command's path. A desktop often starts QGIS without the PATH of the user's shell."""
    usual = os.pathsep.join([str(Path.home() / "go" / "bin"), "/usr/local/bin", "/opt/homebrew/bin"])
    found = shutil.which(chosen) if chosen else shutil.which("gridstamp") or shutil.which("gridstamp", path=usual)
    if found is None:
        raise QgsProcessingException(f"The gridstamp command was not found{chosen and ' at ' + chosen}. {HOW_TO_GET}")
    return found


def place(command: str, words: List[str], feedback: QgsProcessingFeedback) -> Optional[List[Message]]:
    """Returns the results of gridstamp place, or None if the user cancels."""
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            [command, "place", "--json", "--events", *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process:
            errors = follow(process, feedback)
        if feedback.isCanceled():
            return None
        if process.returncode not in ANSWERED:
            raise Refusal("\n".join(errors) or f"gridstamp ended with status {process.returncode}")
        output.seek(0)
        return [json.loads(line) for line in output]


def follow(process: "subprocess.Popen[bytes]", feedback: QgsProcessingFeedback) -> List[str]:
    """Passes the command's events on until it ends, and returns its errors."""
    lines: "queue.Queue[bytes]" = queue.Queue()
    threading.Thread(target=forward, args=(process.stderr, lines), daemon=True).start()
    errors: List[str] = []
    while True:
        if feedback.isCanceled():
            process.terminate()
        try:
            line = lines.get(timeout=0.1)
        except queue.Empty:
            continue
        if not line:
            return errors
        if not line.startswith(b"{"):
            # A command that is older than the plugin knows no events.
            errors.append(f"{line.decode(errors='replace').strip()}\nA newer gridstamp may help. {HOW_TO_GET}")
            continue
        event = json.loads(line)
        if event["event"] == "progress":
            show_progress(event["data"], feedback)
        elif event["event"] == "notice":
            feedback.pushWarning(worded(event["data"]))
        else:
            errors.append(worded(event["data"]))


def forward(stream: IO[bytes], lines: "queue.Queue[bytes]") -> None:
    for line in stream:
        lines.put(line)
    lines.put(b"")


def show_progress(progress: Message, feedback: QgsProcessingFeedback) -> None:
    if progress.get("total_rows"):
        feedback.setProgress(100 * progress.get("rows", 0) / progress["total_rows"])
    if "count_bound" in progress:
        feedback.setProgressText(f"{progress.get('count', 0)} sites fit so far, of at most {progress['count_bound']}")
    elif "best" in progress and "bound" in progress:
        feedback.setProgressText(f"Best total so far {progress['best']:g}, bound {progress['bound']:g}")


def worded(message: Message) -> str:
    """Calls each option by the label of its parameter."""
    parts = message.get("wording") or [message.get("error") or message["notice"]]
    return "".join(part if isinstance(part, str) else label_of(part) for part in parts)


def label_of(setting: Message) -> str:
    option: str = setting["option"]
    label = f'"{LABELS[option]}"' if option in LABELS else "the " + option.replace("_", " ")
    value = setting.get("value", True)
    return label if value is True else f"{label} set to {value}"
