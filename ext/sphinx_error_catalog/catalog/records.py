"""Entries as records: the plain dictionaries that files hold."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from sphinx_error_catalog.catalog.entry import Entry, Key

Record = dict[str, Any]


@cache
def keys_of(cls: type) -> dict[str, Key]:
    """Map the name of each field that a record holds to its key."""
    return {field.name: field.metadata["key"] for field in fields(cls) if "key" in field.metadata}


def to_record(entry: Entry, *, brief: bool = False) -> Record:
    """Write every standard key, our own keys where they have a value, and the unknown ones.

    A *brief* record, as a person would type it, leaves out all that has no value.
    """
    return _write(entry, brief) | dict(entry.extra)


def _write(item: Any, brief: bool) -> Record:
    record = {}
    for name, key in keys_of(type(item)).items():  # type: ignore[arg-type]
        value = getattr(item, name)
        if value or (key.standard and not brief):
            record[key.name] = _plain(value)
    return record


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return _write(value, brief=True) if is_dataclass(value) else value
