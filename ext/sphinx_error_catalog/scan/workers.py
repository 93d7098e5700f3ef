"""Read files on all cores.

The workers are plain child processes that speak over pipes. Unlike those of ``multiprocessing``
they neither fork a process that may have threads nor import the caller's main module again, so
any program can start them.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from sphinx_error_catalog.scan.cache import Reading
from sphinx_error_catalog.scan.linking.program import failing_methods
from sphinx_error_catalog.scan.reading.summarise import summarise
from sphinx_error_catalog.scan.summary import EMPTY

#: Less source than this is read in the time that a worker takes to start.
BYTES_PER_WORKER = 400_000
_MOST_WORKERS = 8
_SERVE = f"import sys; sys.path.append(sys.argv[1]); import {__name__} as workers; workers.serve()"


class Job(NamedTuple):
    file: str
    module: str
    source: bytes


def read(job: Job) -> Reading:
    fault: tuple[str, int | None]
    try:
        summary = summarise(job.source, job.module, job.file.endswith("__init__.py"))
        return Reading(pickle.dumps(summary, pickle.HIGHEST_PROTOCOL), failing_methods(summary))
    except SyntaxError as error:
        fault = error.msg, error.lineno
    except ValueError as error:
        fault = str(error), None
    except (RecursionError, MemoryError):
        fault = "it is nested too deeply", None
    return Reading(pickle.dumps(EMPTY), (), fault)


def read_all(jobs: Sequence[Job]) -> Iterator[tuple[str, Reading]]:
    """Each file with its reading, in the order in which they are finished."""
    waiting = deque(sorted(jobs, key=lambda job: -len(job.source)))
    size = sum(len(job.source) for job in jobs)
    count = min(_cores(), _MOST_WORKERS, len(jobs), size // BYTES_PER_WORKER)
    running = count if count > 1 else 0
    finished: SimpleQueue[tuple[str, Reading] | None] = SimpleQueue()
    for _ in range(running):
        Thread(target=_feed, args=(waiting, finished), daemon=True).start()
    try:
        while running:
            if result := finished.get():
                yield result
            else:
                running -= 1
        # All of a small scan, and whatever a worker that failed has left.
        yield from ((job.file, read(job)) for job in waiting)
    finally:
        waiting.clear()


def serve() -> None:
    """The worker's side: answer each job on standard input, until that is closed."""
    gc.disable()  # A syntax tree has no cycles, and looking for them takes as long as parsing.
    with suppress(EOFError):
        while True:
            pickle.dump(read(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()
            gc.collect(0)


def _feed(waiting: deque[Job], finished: SimpleQueue[tuple[str, Reading] | None]) -> None:
    # Isolated and without site, a worker can import nothing from the folder that is scanned.
    flags = ["-I", "-S", *["-B"][: sys.dont_write_bytecode]]
    command = [sys.executable or "", *flags, "-c", _SERVE, str(Path(__file__).parents[2])]
    pipe, job = subprocess.PIPE, None
    try:
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        ) as worker:
            assert worker.stdin and worker.stdout  # noqa: PT018
            with suppress(IndexError):
                while job := waiting.popleft():
                    pickle.dump(job, worker.stdin)
                    worker.stdin.flush()
                    finished.put((job.file, pickle.load(worker.stdout)))
                    job = None
    except Exception:  # However the worker failed, the caller's process can do the job.
        waiting.extend([job] if job else [])
    finally:
        finished.put(None)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
