"""Set up `.venv` and run the tests. Arguments go to pytest."""

import sys

from environment import prepare, run

run(prepare(), "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", *sys.argv[1:])
