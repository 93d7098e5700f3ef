"""Text in the one form in which templates and pastes are compared.

Python and JavaScript disagree on what white space is and on how long an emoji is. After
:func:`normalize` they agree: the only white space is the blank and the line feed, and a string
is made of UTF-16 units.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

_COLOUR = re.compile(
    r"\x1b\[[0-9;?]{0,40}[A-Za-z]|\x1b\]8;[^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"
    # The escape character is often spelt out, replaced or lost on its way.
    r"|(?:[\ufffd\u241b\u2190]|\^\[|\\x1b|\\033|\\u001[bB])\[[0-9;]{0,40}m"
    r"|\[(?:[01]|0[01]|[349][0-9])(?:;[0-9]{1,3}){0,6}m(?![a-z]?\])"
)
_LINE_BREAK = re.compile(r"\r\n?|[\x85\u2028\u2029]")
_BLANK = re.compile(
    r"[\x00-\x09\x0b-\x1f\xa0\u1680\u2000-\u200b\u202f\u205f\u2500-\u257f\u3000\ufeff]"
)
_ASTRAL = re.compile(r"[\U00010000-\U0010ffff]")
_APOSTROPHE = re.compile(r"[\u2018\u2019]")
_QUOTE = re.compile(r"[\u201c\u201d]")
_ESCAPE = re.compile(r"""\\(?:u[0-9a-fA-F]{4}|[nrt"'\\/])""")
_ESCAPED = {"n": "\n", "r": "", "t": " "}

#: A run of letters and digits, or one character of a script that writes no spaces.
WORD = re.compile(r"[0-9A-Za-z\xc0-\u1fff]+|[\u3040-\ud7ff]")


def normalize(text: str) -> str:
    """Drop colour codes, straighten quotes, and turn odd white space and box lines to blanks."""
    text = _BLANK.sub(" ", _LINE_BREAK.sub("\n", _COLOUR.sub("", text)))
    if text.isascii():
        return text
    return _ASTRAL.sub(_surrogates, _QUOTE.sub('"', _APOSTROPHE.sub("'", text)))


def _surrogates(character: re.Match[str]) -> str:
    high, low = divmod(ord(character[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def restore(text: str) -> str:
    """Join UTF-16 units into characters again."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def unescape(text: str) -> str:
    """Undo what JSON or ``repr`` did to a string."""
    return normalize(_ESCAPE.sub(_unescaped, text))


def _unescaped(escape: re.Match[str]) -> str:
    name = escape[0][1:]
    return chr(int(name[1:], 16)) if len(name) > 1 else _ESCAPED.get(name, name)


def squeeze(text: str) -> str:
    return " ".join(text.split())


def words_of(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


def splits_word(text: str, at: int) -> bool:
    """Whether the position lies inside a word."""
    return at > 0 and at < len(text) and WORD.fullmatch(text, at - 1, at + 1) is not None


class Text:
    """Lines with their white space squeezed, and one line break before and after each."""

    __slots__ = ("flat", "headed", "lined")

    def __init__(self, lines: Iterable[str], headed: bool = False) -> None:
        self.lined = "\n" + "".join(f"{line}\n" for line in map(squeeze, lines) if line)
        #: The same with blanks for line breaks, so that wrapping makes no difference.
        self.flat = self.lined.replace("\n", " ")
        #: Whether it follows a class, and so is known to start with a message.
        self.headed = headed

    def late(self, at: int, after_value: bool = False) -> bool:
        """Whether the position is too far down for that message, or the value it starts with."""
        return self.headed and self.line_start(at) > (120 if after_value else 1)

    def line_start(self, at: int) -> int:
        return self.lined.rfind("\n", 0, at + 1) + 1

    def line_end(self, at: int) -> int:
        return self.lined.find("\n", min(at, len(self.lined) - 1))
