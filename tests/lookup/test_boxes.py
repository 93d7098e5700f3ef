"""What the boxes leave in each builder's output."""

import io
import re

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace


def build(tmp_path, builder):
    (tmp_path / "conf.py").write_text(
        "extensions = ['sphinx_error_catalog']\nproject = 'a'\nversion = '1'\ncopyright = 'b'\n"
    )
    (tmp_path / "index.rst").write_text("Help\n====\n\n.. error-lookup::\n\n.. toctree::\n\n   b\n")
    (tmp_path / "b.rst").write_text("Other\n=====\n")
    out, warnings = tmp_path / "_out", io.StringIO()
    with docutils_namespace():
        Sphinx(tmp_path, tmp_path, out, tmp_path / "_trees", builder, {}, None, warnings).build()
    assert warnings.getvalue() == ""
    return out


@pytest.mark.parametrize(
    ("builder", "file"),
    [("epub", "index.xhtml"), ("latex", "a.tex"), ("text", "index.txt")],
)
def test_nothing_is_left_outside_a_website(tmp_path, builder, file):
    text = (build(tmp_path, builder) / file).read_text()
    assert "Help" in text or "Other" in text
    assert not re.search(r"error-catalog-box|boxes\.js|error-lookup|Paste", text)


def test_only_a_page_with_a_box_has_a_script(tmp_path):
    out = build(tmp_path, "html")
    script = r"<script[^>]*error-catalog/[^>]*>"
    (tag,) = re.findall(script, (out / "index.html").read_text())
    assert 'defer="defer"' in tag
    assert not re.search(script, (out / "b.html").read_text())
