"""The processes of ``truc arena``, which never outlive the command."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

#: On Windows, Python refuses a pool of more processes than this.
_MOST_ON_WINDOWS = 61


class Workers(ProcessPoolExecutor):
    """A pool that drops its work on an error or Ctrl-C, and ends if its parent is killed."""

    def __init__(self, count: int) -> None:
        most = _MOST_ON_WINDOWS if sys.platform == "win32" else count
        super().__init__(min(count, most), initializer=_follow_the_parent)

    def submit(self, *task: Any, **options: Any) -> Future[Any]:
        future = super().submit(*task, **options)
        # Python 3.11 prints a traceback if a worker ends while a cancelled task is in the queue.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type:
            for worker in multiprocessing.active_children():
                worker.kill()
        self.shutdown()


def _follow_the_parent() -> None:
    def end_with_it() -> None:
        assert parent
        parent.join()
        os._exit(1)

    # Ctrl-C reaches every process of the terminal. The parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    threading.Thread(target=end_with_it, daemon=True).start()
