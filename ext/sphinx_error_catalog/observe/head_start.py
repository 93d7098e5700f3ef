"""Fill the scan's cache on another core, while pytest collects.

A first scan takes longer than all the rest of recording. If this one fails, nothing is lost but
time: the scan that counts comes after the tests, and reports what is wrong.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen


class HeadStart:
    def __init__(self, targets: Sequence[str], root: Path) -> None:
        self._process: Popen[bytes] | None = None
        if (os.cpu_count() or 1) > 1 and sys.executable:
            command = [sys.executable, "-P", "-m", __name__, str(root), *targets]
            with suppress(OSError):
                self._process = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)

    def wait(self) -> None:
        """Call this before a test runs, which must not find a child that it did not start."""
        if self._process:
            self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process.wait()


if __name__ == "__main__":
    from sphinx_error_catalog.scan import default_cache_dir, scan

    scan(sys.argv[2:], base=Path(sys.argv[1]), cache_dir=default_cache_dir())
