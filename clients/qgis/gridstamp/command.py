"""The gridstamp command under Processing's feedback. _command.py is a link to the file of the Python package."""

import os
import shutil
from pathlib import Path
from typing import List

from qgis.core import QgsProcessingException, QgsProcessingFeedback

from . import _command
from ._command import Message
from .parameters import LABELS

HOW_TO_GET = f'{_command.HOW_TO_GET}\nThen put it on the PATH, or choose it under Advanced Parameters, "{LABELS["command"]}".'


def find(chosen: str) -> str:
    found = shutil.which(chosen) if chosen else _command.find()
    if found is None:
        raise QgsProcessingException(f"The gridstamp command was not found{chosen and ' at ' + chosen}. {HOW_TO_GET}")
    return found


def place(program: str, words: List[str], feedback: QgsProcessingFeedback, folder: Path) -> List[Message]:
    """Returns the results of gridstamp place, or none if the user cancels. Messages leave out the files' folder."""

    def text_of(message: Message) -> str:
        return _command.word(message, label_of).replace(f"{folder}{os.sep}", "")

    outcome = _command.run([program, "place", *words], lambda progress: show(progress, feedback), feedback.isCanceled)
    for notice in outcome.notices:
        feedback.pushWarning(text_of(notice))
    if feedback.isCanceled():
        return []
    if outcome.error:
        cause = text_of(outcome.error)
        is_older = "there is no flag" in cause
        raise QgsProcessingException(f"{cause}\nA newer gridstamp may help. {HOW_TO_GET}" if is_older else cause)
    return outcome.results


def show(progress: Message, feedback: QgsProcessingFeedback) -> None:
    if progress.get("total_rows"):
        feedback.setProgress(100 * progress.get("rows", 0) / progress["total_rows"])
    if "count_bound" in progress:
        feedback.setProgressText(f"{progress.get('count', 0)} sites fit so far, of at most {progress['count_bound']}")
    elif "best" in progress and "bound" in progress:
        feedback.setProgressText(f"Best total so far {progress['best']:g}, bound {progress['bound']:g}")


def label_of(option: str, value: object) -> str:
    """Calls an option by the label of its parameter."""
    if (option, value) == ("nodata", "none"):
        option, value = "all_data", None
    label = f'"{LABELS[option]}"' if option in LABELS else "the " + option.replace("_", " ")
    return label if value is None or value is True else f"{label} set to {value}"
