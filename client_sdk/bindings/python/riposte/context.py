"""What clients share."""

import ctypes
import os
import weakref
from typing import Any, Protocol

from . import raw
from .conversion import decoded, sized
from .enums import Result
from .errors import Error
from .handle import LOG_HOOK, Handle
from .loading import library


class Member(Protocol):
    @property
    def is_closed(self) -> bool:
        ...

    def update(self) -> None:
        ...


class Context(Handle):
    """Its clients compile a game once, belong to one thread, and all play on while one waits."""

    def __init__(self, *, memory_limit: int = 0) -> None:
        options = sized(raw.rp_context_options, log=LOG_HOOK, memory_limit=memory_limit)
        super().__init__("context", library().rp_context_create(options))
        self._clients: weakref.WeakSet[Member] = weakref.WeakSet()

    def add_module(self, path: str | os.PathLike[str]) -> None:
        """Loads a module's shared library, so that clients which connect later predict it."""
        entry = ctypes.CDLL(os.path.abspath(path)).riposte_module
        add: Any = library().rp_context_add_module
        text = ctypes.create_string_buffer(512)
        code = add(self.handle, ctypes.cast(entry, add.argtypes[1]), text, len(text))
        if code != Result.OK:
            raise Error(Result(code), decoded(text.value))

    def update(self) -> None:
        """Updates each of its clients."""
        for client in list(self._clients):
            if not client.is_closed:
                client.update()
