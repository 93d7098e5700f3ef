"""Releases of real libraries for the benchmarks to read. Nothing in them is imported."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def unpack(name: str, version: str) -> Path:
    """The folder with the packages of a release, which pip fetches the first time.

    Releases are kept under ``$ERROR_CATALOG_LIBRARIES``, or else in the temporary folder.
    """
    store = os.environ.get("ERROR_CATALOG_LIBRARIES")
    folder = Path(store or Path(tempfile.gettempdir(), "error-catalog-libraries"))
    release = folder / f"{name}-{version}"
    if release.is_dir():
        return release
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        download = Path(scratch, "release")
        subprocess.run(
            [
                *(_python_with_pip(), "-m", "pip", "install", "--quiet", f"--target={download}"),
                *("--no-deps", "--no-compile", "--ignore-requires-python", f"{name}=={version}"),
            ],
            check=True,
        )
        if not release.is_dir():  # Another run may have been quicker.
            shutil.move(download, release)
    return release


def _python_with_pip() -> str:
    """This Python, or the one that its environment was made from: not every environment has pip."""
    asked = subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True)
    return sys.executable if asked.returncode == 0 else sys._base_executable
