"""Long work on a thread of its own, whose results reach a dialog as they come."""

import queue
import threading
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

POLL_MS = 100


class Job(QObject):
    arrived = Signal(list)
    ended = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread: threading.Thread | None = None
        self._cancelled = threading.Event()
        self._results: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Callable[[threading.Event], Iterable[Any]]) -> None:
        """``work`` yields results, and should end soon after its event is set."""
        self.stop()
        cancelled = self._cancelled = threading.Event()
        results = self._results = queue.SimpleQueue()

        def serve() -> None:
            try:
                for result in work(cancelled):
                    results.put(result)
            except Exception as error:
                results.put(error)

        self._thread = threading.Thread(target=serve, name="asnviz-job")
        self._thread.start()
        self._timer.start()

    def cancel(self) -> None:
        """What has finished still arrives."""
        self._cancelled.set()

    def stop(self) -> None:
        self.cancel()
        self._timer.stop()
        if self._thread:
            self._thread.join()

    def _poll(self) -> None:
        over = self._thread is None or not self._thread.is_alive()
        results = [self._results.get() for _ in range(self._results.qsize())]
        if results and isinstance(results[-1], Exception):
            self.failed.emit(results.pop())
        if results:
            self.arrived.emit(results)
        if over:
            self._timer.stop()
            self.ended.emit()
