"""Tell prose from other strings, and the names that programmers give to messages and failures."""

from __future__ import annotations

import re
from functools import lru_cache

_WORD = re.compile(r"[\u3040-\u9fff]{2}|(?<!\S)\S{0,40}?[^\W\d_]{2}")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MESSAGE = frozenset(
    ["msg", "msgs", "message", "messages", "errmsg", "emsg", "errstr", "reason", "detail", "description", "explanation", "template", "tmpl", "fmt", "text", "error", "errors", "err", "why", "hint", "warning", "complaint", "problem"]
)
_FAILURE = frozenset(
    ["fail", "failure", "failed", "error", "err", "exc", "exception", "raise", "throw", "abort", "die", "bail", "fatal", "critical", "panic", "exit", "quit", "warn", "warning", "deprecated", "deprecate", "deprecation", "invalid", "unsupported"]
)


def count_words(text: str) -> int:
    """The runs between spaces that have letters. Scripts without spaces count by length."""
    return len(_WORD.findall(text))


def is_prose(text: str) -> bool:
    """Whether the text has two words or more."""
    first = _WORD.search(text)
    return bool(first and _WORD.search(text, first.end()))


@lru_cache(maxsize=8192)
def names_message(name: str) -> bool:
    """Whether something of this name would hold a message: ``msg``, ``error_text``."""
    return not _MESSAGE.isdisjoint(_parts(name))


@lru_cache(maxsize=8192)
def names_failure(name: str) -> bool:
    """Whether something of this name would report or be a failure: ``fail``, ``ParseError``."""
    return not _FAILURE.isdisjoint(_parts(name))


def _parts(name: str) -> list[str]:
    return [part.lower() for part in _NAME_PART.findall(name)]
