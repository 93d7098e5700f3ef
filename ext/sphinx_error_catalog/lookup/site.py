"""The catalog of a built site, from its folder or its address."""

from __future__ import annotations

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, url2pathname, urlopen

from sphinx_error_catalog import __version__
from sphinx_error_catalog.catalog.entry import Entry
from sphinx_error_catalog.catalog.files import parse_catalog, read_catalog
from sphinx_error_catalog.catalog.problem import Place, Problem
from sphinx_error_catalog.catalog.reading.raw import MAX_FILE_MB, MB

_CATALOG = "api/errors.json"
_TIMEOUT = 30
#: Some hosts answer 403 for a file that they do not have.
_ABSENT = (403, 404, 410)


@dataclass(frozen=True, slots=True)
class BuiltSite:
    #: The address that the entries' pages are relative to.
    root: str
    entries: list[Entry]
    problems: list[Problem]

    def url_of(self, entry: Entry) -> str | None:
        page = entry.extra.get("page")
        return urljoin(self.root, f"./{page}") if isinstance(page, str) else None


def file_of(name: str) -> str:
    """The path of a ``file:`` address, as a browser shows it. Any other name stays as it is."""
    return url2pathname(urlsplit(name).path) if name.startswith("file:/") else name


def read_site(path: Path) -> BuiltSite | None:
    """The site that a folder, a page or its catalog file belongs to, if it belongs to one."""
    path = path.absolute()
    with suppress(OSError):  # Whoever reads the name as a file's will say what is wrong with it.
        is_page = path.suffix == ".html" or path.match(_CATALOG)
        if not (path.is_file() if is_page else any(path.glob("*.html"))):
            return None
        for folder in (path, *path.parents):
            if (folder / _CATALOG).is_file() and (folder / "_static").is_dir():
                return BuiltSite(f"{folder.resolve().as_uri()}/", *read_catalog(folder / _CATALOG))
    return None


def fetch_site(url: str) -> BuiltSite:
    """The site that an address belongs to: that of any page will do."""
    try:
        for address in _places(url):
            if found := _download(address):
                data, address = found
                entries, problems = parse_catalog(data, address)
                if entries or not problems or address == url:
                    return BuiltSite(urljoin(address, ".."), entries, problems)
        cause = f"there is no {_CATALOG} at this address or above it"
    except (OSError, HTTPException, ValueError, EOFError, zlib.error) as error:
        cause = str(getattr(error, "reason", error))
        cause = f"HTTP {error.code} {cause}" if isinstance(error, HTTPError) else cause
    raise Problem(f"cannot get the site's catalog: {cause}", code="no-site", place=Place(url))


def _places(url: str) -> Iterator[str]:
    """Where the catalog may be, the nearest place first."""
    path = urlsplit(url).path
    if path.endswith((".json", ".jsonl", ".yaml", ".yml")):
        yield url
        return
    folders = [name for name in path.split("/") if name and not name.endswith(".html")]
    for depth in range(len(folders), -1, -1):
        yield urljoin(url, "/".join(["", *folders[:depth], _CATALOG]))


def _download(url: str) -> tuple[bytes, str] | None:
    """The content and its address after redirects, or None where there is no such file."""
    headers = {"User-Agent": f"sphinx-error-catalog/{__version__}", "Accept-Encoding": "gzip"}
    try:
        with urlopen(Request(url, headers=headers), timeout=_TIMEOUT) as reply:
            if reply.headers.get_content_type() == "text/html":
                return None  # A "not found" page, sent as if all were well.
            packed = reply.headers.get("Content-Encoding") == "gzip"
            body = gzip.GzipFile(fileobj=reply) if packed else reply
            return body.read(MAX_FILE_MB * MB + 1), reply.url
    except HTTPError as error:
        error.close()
        if error.code in _ABSENT:
            return None
        raise
