"""Terms: what is kept of the expressions that may make a message, once the syntax tree is gone."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Term:
    """An expression in which each local variable has been replaced by what it was set to."""


class Test(NamedTuple):
    """Something that an ``if`` has found, and the same turned round."""

    text: str
    opposite: str
    #: What a simple test looks at. Where its value is known, the test can be decided.
    subject: Term | None = None
    #: The one value that the subject is compared with, or nothing for a test of its truth.
    compared: tuple[object, ...] = ()
    holds: bool = True


@dataclass(frozen=True)
class Opaque(Term):
    """What only a running program can know."""


OPAQUE = Opaque()


@dataclass(frozen=True)
class Literal(Term):
    value: str | int | None


@dataclass(frozen=True)
class Global(Term):
    """A name of the module, or else a built-in one."""

    name: str


@dataclass(frozen=True)
class Imported(Term):
    module: str
    name: str | None = None


@dataclass(frozen=True)
class Defined(Term):
    """A function or a class of this file."""

    qualname: str


@dataclass(frozen=True)
class Parameter(Term):
    function: str
    name: str
    annotation: Term = OPAQUE
    default: Term = OPAQUE


@dataclass(frozen=True)
class Receiver(Term):
    """The ``self`` or ``cls`` of a method of the class *owner*."""

    owner: str
    is_class: bool


@dataclass(frozen=True)
class Named(Term):
    """A value that goes into a text, where it is the hole ``{source}`` unless it is known."""

    source: str
    value: Term


@dataclass(frozen=True)
class Field(Term):
    """``{value!conversion:spec}`` in an f-string."""

    value: Term
    conversion: str
    spec: str


@dataclass(frozen=True)
class Attribute(Term):
    base: Term
    name: str


@dataclass(frozen=True)
class Subscript(Term):
    base: Term
    key: Term


@dataclass(frozen=True)
class Sum(Term):
    """Texts, or lists, one after another."""

    parts: tuple[Term, ...]


@dataclass(frozen=True)
class Grown(Term):
    """A text or a list, to which a loop adds any number of the *pieces*."""

    start: Term
    pieces: tuple[Term, ...]


@dataclass(frozen=True)
class Percent(Term):
    template: Term
    values: Term


@dataclass(frozen=True)
class Call(Term):
    function: Term
    #: The callee as the source spells it, as far as it is made of names: ``self.parser.error``.
    spelling: str
    args: tuple[Term, ...]
    #: The keyword of ``**mapping`` is ``""``.
    keywords: tuple[tuple[str, Term], ...]

    @property
    def name(self) -> str:
        return self.spelling.rpartition(".")[2]


@dataclass(frozen=True)
class Starred(Term):
    value: Term


@dataclass(frozen=True)
class Choice(Term):
    """One of several values, each with the tests that lead to it."""

    branches: tuple[tuple[tuple[Test, ...], Term], ...]


@dataclass(frozen=True)
class Items(Term):
    items: tuple[Term, ...]


@dataclass(frozen=True)
class Table(Term):
    pairs: tuple[tuple[Term, Term], ...]
