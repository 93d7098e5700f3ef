"""An event to the failures that it stands for, through helpers where it calls one."""

from __future__ import annotations

from collections.abc import Mapping

from sphinx_error_catalog.scan import terms
from sphinx_error_catalog.scan.linking import exceptions, kinds
from sphinx_error_catalog.scan.linking.evaluation import Evaluator
from sphinx_error_catalog.scan.linking.failures import Failure, is_class, wordings
from sphinx_error_catalog.scan.linking.frames import MOST_CALLS, Frame, enter
from sphinx_error_catalog.scan.linking.values import (
    Arguments,
    Assumption,
    ClassRef,
    External,
    FunctionRef,
    Instance,
    Member,
    Options,
    Value,
    combine,
    most_words,
    only,
    words,
)
from sphinx_error_catalog.scan.summary import Event, Function
from sphinx_error_catalog.scan.terms import OPAQUE
from sphinx_error_catalog.scan.words import names_failure, names_message

#: Without a message these steer a program or mark a stub. Nobody looks them up.
_SIGNALS = frozenset(
    {"NotImplementedError", "StopIteration", "StopAsyncIteration", "GeneratorExit"}
    | {"SystemExit", "KeyboardInterrupt"}
)


class Events:
    def __init__(self, evaluator: Evaluator, reporters: Mapping[str, str]) -> None:
        self._evaluator = evaluator
        self._reporters = reporters
        self._alone: dict[int, list[Failure]] = {}

    def failures(self, event: Event, frame: Frame) -> list[Failure]:
        if event.statement == "raise":
            options = self._evaluator.evaluate(event.term, frame)
            function = event.term.function if isinstance(event.term, terms.Call) else OPAQUE
            callee = only(self._evaluator.evaluate(function, frame))
            found = [
                failure._replace(assumed=both, relayed=failure.cls != callee)
                for value, assumed, _ in options
                for failure in self._raised(value, frame)
                if (both := combine(assumed, failure.assumed)) is not None
            ]
        elif event.statement == "assert":
            failure = Failure("assert", cls=External("builtins.AssertionError"))
            found = failure.saying(self._evaluator.evaluate(event.term, frame))
        else:
            found = self._called(event.term, frame) if isinstance(event.term, terms.Call) else []
        guards = Assumption.of(frame, event.guards)
        return [failure for failure in found if combine(guards, failure.assumed) is not None]

    def _raised(self, value: Value, frame: Frame) -> list[Failure]:
        evaluator = self._evaluator
        if isinstance(value, ClassRef | External) and is_class(value):
            value = Instance(value, Arguments())
        if not isinstance(value, Instance) or value.arguments is None:
            return []  # What was caught or passed in has been found where it was made.
        reported = kinds.reported(evaluator, value.maker, value.arguments, self._reporters)
        if reported is not None:
            return reported
        failure = exceptions.describe(evaluator, value, frame.depth)
        said = exceptions.said_by(evaluator, value, frame.depth)
        if failure.cls is None:
            return failure.saying(said) if most_words(said) > 1 else []
        return failure.saying(said, or_nothing=evaluator.names.dotted(failure.cls) not in _SIGNALS)

    def _called(self, term: terms.Call, frame: Frame) -> list[Failure]:
        evaluator, found = self._evaluator, list[Failure]()
        arguments = evaluator.arguments(term, frame)
        if not names_failure(term.name) and not any(map(_has_prose, arguments.all())):
            return []
        for callee, *_ in evaluator.callees(term, frame):
            call = kinds.Invocation(
                evaluator, term, callee, arguments, self._reporters, frame.depth
            )
            answers = (answer for rule in kinds.RULES if (answer := rule(call)) is not None)
            answer = next(answers, None)
            if answer is None and isinstance(callee, FunctionRef) and frame.depth < MOST_CALLS:
                answer = self._helped(callee, arguments, frame.depth)
            found += answer or ()
        return found

    def _helped(self, callee: FunctionRef, arguments: Arguments, depth: int) -> list[Failure]:
        """The failures of a function in which the words are its caller's."""
        function = self._evaluator.program.definition(callee.file, callee.qualname)
        if not isinstance(function, Function) or not function.events:
            return []
        frame = enter(callee, function, arguments, depth)
        messages = [each for name, each in frame.arguments.items() if names_message(name)]
        given = [option.value for each in messages for option in wordings(each)]
        found = []
        for event in function.events:
            for failure in self.failures(event, frame) if self._evaluator.has_steps else ():
                own = self._own_failures(event, callee.file, depth)
                if not failure.only_made and _is_callers(failure, own, given, callee.qualname):
                    helpers = ((callee.file, event), *failure.helpers)
                    found.append(failure._replace(helpers=helpers))
        return found

    def _own_failures(self, event: Event, file: str, depth: int) -> list[Failure]:
        """What a helper's event says with no caller in view."""
        if id(event) not in self._alone:
            self._alone[id(event)] = []
            self._alone[id(event)] = self.failures(event, Frame(file, depth=depth + 1))
        return self._alone[id(event)]


def _has_prose(options: Options) -> bool:
    return most_words(wordings(options)) > 1 or any(
        isinstance(option.value, Member) for option in options
    )


def _is_callers(failure: Failure, own: list[Failure], given: list[Value], helper: str) -> bool:
    """Whether the caller has given the message, and not just a name to put into it."""
    if any(failure.message == each.message for each in own):
        return False
    if any(words(each) > 1 and exceptions.contains(failure.message, each) for each in given):
        return True
    helpers_words = min((words(each.message) for each in own), default=0)
    if not helpers_words and (given or names_failure(helper.rpartition(".")[2])):
        return words(failure.message) > 0
    return helpers_words < 3 and words(failure.message) > helpers_words + 2
