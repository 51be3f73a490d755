"""A transport of the script's own. riposte/link.h has the rules."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import raw
from .conversion import encoded, sized
from .enums import DisconnectReason, LinkLane, LinkMessageKind


@dataclass(frozen=True)
class LinkOpened:
    """The server has let the client in."""


@dataclass(frozen=True)
class LinkPacket:
    lane: LinkLane
    contents: bytes


@dataclass(frozen=True)
class LinkClosed:
    reason: DisconnectReason
    detail: str = ""


class Link(ABC):
    """No method may block or call the SDK. What one raises comes out of the client's call."""

    @abstractmethod
    def receive(self) -> LinkOpened | LinkPacket | LinkClosed | None:
        """The next message, if there is one."""

    @abstractmethod
    def send(self, packet: LinkPacket) -> None:
        """Drop it while the link is not open."""

    @abstractmethod
    def close(self) -> None:
        """Called once, and last."""

    def flush(self) -> None:
        """Ends each update."""

    def redial(self) -> bool:
        """Begins to resume the visit over a new connection, if that can be tried now."""
        return False


class Adapter:
    """An rp_link that calls a `Link`. It lives until the SDK has closed it."""

    def __init__(self, link: Link, failures: list[BaseException]) -> None:
        self.link = link
        self.failures = failures
        self.lent = b""
        self.struct = sized(raw.rp_link)
        methods: dict[str, Callable[..., Any]] = {
            "receive": self.receive, "send": self.send, "close": self.close, "flush": link.flush}
        if type(link).redial is not Link.redial:
            methods["redial"] = link.redial
        for name, method in methods.items():
            setattr(self.struct, name, type(getattr(self.struct, name))(self.guarded(method)))
        self.is_closed = False
        adapters.difference_update([each for each in adapters if each.is_closed])
        adapters.add(self)

    def guarded(self, method: Callable[..., Any]) -> Callable[..., bool]:
        def run(_context: int | None, *arguments: Any) -> bool:
            try:
                return bool(method(*arguments))
            except BaseException as failure:
                self.failures.append(failure)
                return False
        return run

    def receive(self, pointer: Any) -> bool:
        message = pointer.contents
        match self.link.receive():
            case LinkOpened():
                message.kind = LinkMessageKind.OPENED
            case LinkPacket(lane, contents):
                self.lent = bytes(contents)
                message.kind = LinkMessageKind.PACKET
                message.lane = lane
                message.bytes = ctypes.cast(ctypes.c_char_p(self.lent), ctypes.c_void_p)
                message.size = len(self.lent)
            case LinkClosed(reason, detail):
                self.lent = encoded(detail)
                message.kind = LinkMessageKind.CLOSED
                message.reason = reason
                message.detail = self.lent or None
            case _:
                return False
        return True

    def send(self, lane: int, contents: Any, size: int) -> None:
        self.link.send(LinkPacket(LinkLane(lane), ctypes.string_at(contents, size)))

    def close(self) -> None:
        try:
            self.link.close()
        finally:
            self.is_closed = True


# A closed one stays until the next is made, since C returns through it from `close`.
adapters: set[Adapter] = set()
