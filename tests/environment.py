"""The virtual environment in which the manual is built and the tests run. It needs only Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare():
    """Make `.venv` hold the project and its locked tools, and return the Python in it."""
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python is told so, not shown a traceback.
        sys.exit("This project needs Python 3.11 or newer.")
    folder = ROOT / ".venv"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    recipe = b"".join(
        (ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml")
    )
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = folder / "prepared"
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {folder}", flush=True)
        if not python.exists():
            venv.create(folder, clear=True, symlinks=os.name != "nt")
        run(python, "-m", "ensurepip", stdout=subprocess.DEVNULL)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run(python, *install, "--requirement", "requirements.lock", "--editable", ".")
        stamp.write_text(wanted)
    return python


def run(*command, **options):
    """Run a command in the project's folder. Where it fails, end with its status."""
    if status := subprocess.run(command, cwd=ROOT, check=False, **options).returncode:
        sys.exit(status)
