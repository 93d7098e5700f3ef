"""Set up `.venv` and build this manual. Arguments go to sphinx-build."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from environment import ROOT, prepare, run

options = ["-q", "-W", "--keep-going", "-n", "-d", "docs/_build/doctrees", *sys.argv[1:]]
run(prepare(), "-m", "sphinx", *options, "docs", "docs/_build/html")
print(f"The manual is built. Open {ROOT / 'docs/_build/html/index.html'}")
print(f"For the errors of a real library, open {ROOT / 'docs/_build/html/demo.html'}")
