"""The template for translating the labels. Run this module to write it."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parent.parent / "ext" / "sphinx_error_catalog"
TEMPLATE = PACKAGE / "locale" / "sphinx-error-catalog.pot"
_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def template():
    catalog = Catalog()
    parts = [(f"{part}/**.py", "python") for part in ("pages", "extension")]
    for _file, _line, label, *_ in extract_from_dir(PACKAGE, parts):
        catalog.add(label).flags.clear()  # They differ between releases of Babel.
    text = io.BytesIO()
    write_po(text, catalog, width=0, omit_header=True, sort_output=True)
    return _HEADER + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), "utf-8")
