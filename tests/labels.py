"""The template for translating the labels. Run this module to write it."""

import ast
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parent.parent / "ext" / "sphinx_error_catalog"
TEMPLATE = PACKAGE / "locale" / "sphinx-error-catalog.pot"
_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def _labels():
    """Babel's own extractor misses those in f-strings on Python 3.11."""
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
                forms = tuple(ast.literal_eval(form) for form in node.args[:2])
                yield forms if len(forms) > 1 else forms[0]


def template():
    catalog = Catalog()
    for label in _labels():
        catalog.add(label).flags.clear()  # They differ between releases of Babel.
    text = io.BytesIO()
    write_po(text, catalog, width=0, omit_header=True, sort_output=True)
    return _HEADER + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), "utf-8")
