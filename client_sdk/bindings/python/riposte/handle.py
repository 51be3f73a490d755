"""Calls into the SDK, and ownership of what it makes."""

import logging
import threading
import weakref
from typing import Any, TypeVar

from . import raw
from .conversion import Value, decoded, from_c
from .enums import Result, Severity
from .errors import Error
from .loading import library

Self = TypeVar("Self", bound="Handle")

logger = logging.getLogger("riposte")
logger.addHandler(logging.NullHandler())


class ThreadState(threading.local):
    """A function that gives a value tells of its failure only through the log hook."""
    has_failed = False


this_thread = ThreadState()


def hear_log(_context: int | None, severity: int, line: bytes) -> None:
    if severity == Severity.ERROR:
        this_thread.has_failed = True
    else:
        level = logging.WARNING if severity == Severity.WARNING else logging.INFO
        logger.log(level, "%s", decoded(line))


LOG_HOOK = type(raw.rp_context_options().log)(hear_log)


def error_of(function: str, code: int) -> Error:
    return Error(Result(code), f"{function}: {decoded(library().rp_result_text(code))}")


def call(function: str, *arguments: Any) -> Any:
    """For a function that is not a client's."""
    result = getattr(library(), function)(*arguments)
    if function in raw.GIVING_RESULTS and result != Result.OK:
        raise error_of(function, result)
    return result


def list_of(item: type[Value], c_type: Any, invoke: Any) -> list[Value]:
    """`invoke` is given an array and its capacity, and returns how many items there are."""
    count = invoke(None, 0)
    items = (c_type * count)()
    invoke(items, count)
    return [from_c(item, each) for each in items]


class Handle:
    """It is destroyed by `close`, at the end of a `with`, or when it is collected."""

    def __init__(self, noun: str, address: int | None) -> None:
        if not address:
            raise error_of(f"rp_{noun}_create", Result.ERROR_MEMORY)
        self._noun = noun
        self._address = address
        self._destroy = weakref.finalize(self, getattr(library(), f"rp_{noun}_destroy"), address)

    @property
    def handle(self) -> int:
        """For the functions of `riposte.library()`."""
        if self.is_closed:
            raise Error(Result.ERROR_HANDLE, f"the {self._noun} is closed")
        return self._address

    @property
    def is_closed(self) -> bool:
        return not self._destroy.alive

    def close(self) -> None:
        self._destroy()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _call(self, function: str, *arguments: Any) -> Any:
        return call(function, self.handle, *arguments)

    def _list(self, item: type[Value], c_type: Any, function: str, *arguments: Any) -> list[Value]:
        return list_of(item, c_type, lambda *array: self._call(function, *arguments, *array))
