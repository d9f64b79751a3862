"""Keeps a copy of the open run on disk, so that neither a crash nor a switch of experiment loses it."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from asnviz.core import savefile
from asnviz.core.errors import InputError
from asnviz.core.files import make_folder
from asnviz.core.run import Run

MOST_KEPT = 100
CHECK_SECONDS = 2.0


class Keeper:
    """Used on the simulation thread, which owns the run. A thread of its own does the writing.

    A copy is named WHEN_EXPERIMENT_WINDOW_COUNT.json. While its window lives, WINDOW.lock is held.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.run: Run | None = None
        self.fault = ""  # why the last copy could not be written
        self._window, self._count = uuid.uuid4().hex[:8], 0
        self._writer = ThreadPoolExecutor(1, "asnviz-keeper")
        self._lock = QLockFile(str(folder / f"{self._window}.lock"))
        self._not_before = 0.0
        with suppress(InputError):  # the first copy will say so
            make_folder(folder)
        self._lock.tryLock(0)

    def watch(self, run: Run) -> Path | None:
        """Move on to another run. Return the copy of the last, if it held unsaved work."""
        kept = self._leave()
        self.run, self._count = run, self._count + 1
        name = "".join(c for c in run.scenario.name if c.isascii() and (c.isalnum() or c == "-"))[:30] or "run"
        self._path = self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}_{name}_{self._window}_{self._count}.json"
        self.mark_saved()
        return kept

    def mark_saved(self) -> None:
        assert self.run
        self._saved_edits, self._copied = self.run.edits, (self.run.edits, self.run.step)
        self._writer.submit(self._path.unlink, missing_ok=True)

    def mark_unsaved(self) -> None:
        """For work that was brought back, and is still in no file of the user's."""
        self._saved_edits, self._copied = -1, (-1, -1)

    def keep(self) -> None:
        if self.run and time.perf_counter() >= self._not_before:
            self._copy()

    def _copy(self) -> None:
        assert self.run
        if (now := (self.run.edits, self.run.step)) != self._copied:
            started = time.perf_counter()
            self._copied, text = now, self.run.to_json()
            self._not_before = started + 100 * (time.perf_counter() - started)  # never over 1% of the time
            self._writer.submit(self._write, self._path, text)

    def _write(self, path: Path, text: str) -> None:
        try:
            savefile.write(path, text)
            self.fault = ""
        except InputError as error:
            self.fault, self._copied = str(error), (-1, -1)

    def secure(self) -> bool:
        """Whether the run can be left without loss. A run that nobody has touched is its seed over again."""
        if self.run is None or self.run.edits == self._saved_edits:
            return True
        self._copy()
        self._writer.submit(int).result()
        return not self.fault

    def _leave(self) -> Path | None:
        if self.run is None:
            return None
        if self.run.edits != self._saved_edits:
            return self._path if self.secure() else None
        self._writer.submit(self._path.unlink, missing_ok=True)
        return None

    def close(self) -> None:
        self._leave()
        self._writer.shutdown()
        for path in self.copies()[MOST_KEPT:]:
            path.unlink(missing_ok=True)
        self._lock.unlock()

    def copies(self) -> list[Path]:
        """Newest first, without the open run's."""
        found = [path for path in self.folder.glob("*_*_*_*.json") if not self.run or path != self._path]
        return sorted(found, reverse=True)

    def left_behind(self) -> Path | None:
        """The newest copy whose window has gone."""
        for path in self.copies():
            lock = QLockFile(str(self.folder / f"{path.stem.split('_')[-2]}.lock"))
            lock.setStaleLockTime(0)  # stale only if its process has died
            if lock.tryLock(0):
                lock.unlock()
                return path
        return None


def described(copy: Path) -> str:
    when, name = copy.stem.split("_")[:2]
    return f"{name}, {when[:10]} at {when[11:13]}:{when[13:15]}"
