"""One player's connection, and ways to wait for what happens on it."""

import ctypes
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from . import events, raw
from .art import Art, Model
from .client_calls import ClientCalls
from .context import Context
from .conversion import Value, decoded, encoded, from_c, sized
from .enums import Connection, DisconnectReason, Kind, Result
from .errors import ConnectionLost, Error
from .events import Disconnected, Event
from .handle import Handle, call, this_thread
from .link import Adapter, Link
from .loading import library
from .values import ActorInfo

Wanted = TypeVar("Wanted", bound=Event)

MOST_EVENTS = 65536
PATIENCE_SECONDS = 10.0
PAUSE_SECONDS = 0.004


def event_from(event: raw.rp_event) -> Event:
    kind, member = events.KINDS.get(event.kind, (events.Unknown, ""))
    return from_c(kind, getattr(event, member) if member else event)


def resolve(name_and_port: str) -> str:
    """The numeric address of "NAME:PORT", or of the server that a token names. It may block."""
    resolution = raw.rp_resolution()
    code = library().rp_resolve(encoded(name_and_port), resolution)
    if code != Result.OK:
        raise Error(Result(code), decoded(resolution.error))
    return decoded(resolution.address)


class Client(ClientCalls):
    """Where an id is wanted, its name will do. Only `run_for` and the `wait_` methods block."""

    def __init__(self, name: str = "player", *, context: Context | None = None,
                 is_light: bool = False, wants_samples: bool = False,
                 keeps_models: bool = False) -> None:
        self.context = context or Context()
        options = sized(raw.rp_client_options, name=encoded(name), context=self.context.handle,
                        is_light=is_light, wants_samples=wants_samples, keeps_models=keeps_models)
        super().__init__("client", call("rp_client_create", options))
        self.context._clients.add(self)
        self._directors: weakref.WeakSet[Handle] = weakref.WeakSet()
        self._events: deque[Event] = deque(maxlen=MOST_EVENTS)
        self._link_failures: list[BaseException] = []
        self._ending = Disconnected(DisconnectReason.LEFT, "the client is not connected")

    def join(self, address: str = "", *, token: str = "", session: str = "",
             is_spectator: bool = False) -> None:
        """Like `connect`, with a connect token, to a session by name, or to watch."""
        texts = {"address": address, "token": token, "session": session}
        given = {name: encoded(text) for name, text in texts.items() if text}
        self._call("rp_client_join", sized(raw.rp_join_options, is_spectator=is_spectator, **given))

    def join_link(self, link: Link) -> None:
        """Like `connect`, over a transport of the script's own, which the client takes over."""
        self._call("rp_client_join_link", Adapter(link, self._link_failures).struct)

    def update(self, now_seconds: float | None = None) -> None:
        """Receives, predicts and sends. The default time is that of `time.monotonic`."""
        try:
            self._call("rp_client_update", time.monotonic() if now_seconds is None else now_seconds)
        finally:
            self._collect_events()

    def events(self) -> Iterator[Event]:
        """Takes those that wait, oldest first. Beyond 65,536, the oldest are dropped."""
        self._collect_events()
        while self._events:
            yield self._events.popleft()

    def art(self) -> Art:
        """A new set, with the game's models/ if `keeps_models`, and its art/ if that has come."""
        return Art(adopting=self._call("rp_client_art"))

    def add_outfit(self, rig: int | str, model: Model, path: str | None = None,
                   nodes: Sequence[str] | None = None) -> int:
        """Fits a model to a rig, for `wear`. Without `nodes`, all of them count as shown."""
        names = None
        if nodes is not None:
            names = (ctypes.c_char_p * (len(nodes) + 1))(*map(encoded, nodes))
        outfit = ctypes.c_uint32()
        self._call("rp_client_add_outfit", self._id(Kind.RIG, rig), model.pointer,
                   None if path is None else encoded(path), names, outfit)
        return outfit.value

    def tap(self, button: int | str) -> None:
        self.press(button)
        self.release(button)

    def wait_until(self, condition: Callable[[], Value | None],
                   timeout: float = PATIENCE_SECONDS) -> Value:
        """Updates the context's clients until the function gives something true, and returns that.

        Raises `TimeoutError`, or `ConnectionLost` if this client is disconnected first.
        """
        deadline = time.monotonic() + timeout
        while True:
            self.context.update()
            outcome = condition()
            if outcome:
                return outcome
            if self.connection() == Connection.DISCONNECTED:
                raise ConnectionLost(self._ending.reason, self._ending.text)
            if time.monotonic() >= deadline:
                raise TimeoutError(f"waited in vain for {timeout:g} s")
            time.sleep(PAUSE_SECONDS)

    def wait_for(self, kind: type[Wanted], matches: Callable[[Wanted], object] = lambda _: True,
                 timeout: float = PATIENCE_SECONDS) -> Wanted:
        """Takes events up to the first of this class that matches, and returns that one."""
        def next_match() -> Wanted | None:
            of_kind = (event for event in self.events() if isinstance(event, kind))
            return next((event for event in of_kind if matches(event)), None)

        return self.wait_until(next_match, timeout)

    def wait_for_body(self, timeout: float = PATIENCE_SECONDS) -> ActorInfo:
        return self.actor(self.wait_until(self.body, timeout))

    def run_for(self, seconds: float) -> None:
        """Like `time.sleep`, but the context's clients play on."""
        end = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() >= end, timeout=float("inf"))

    def _collect_events(self) -> None:
        event = raw.rp_event()
        while library().rp_client_poll(self.handle, event):
            for director in self._directors:
                if not director.is_closed:
                    call("rp_director_hear", director.handle, event)
            copy = event_from(event)
            self._events.append(copy)
            if isinstance(copy, Disconnected):
                self._ending = copy

    def _call(self, function: str, *arguments: Any) -> Any:
        this_thread.has_failed = False
        result = getattr(library(), function)(self.handle, *arguments)
        if self._link_failures:
            first = self._link_failures[0]
            self._link_failures.clear()
            raise first
        gives_result = function in raw.GIVING_RESULTS
        has_failed = result != Result.OK if gives_result else this_thread.has_failed
        if has_failed:
            code = Result(library().rp_client_error_code(self.handle))
            raise Error(code, decoded(library().rp_client_error(self.handle)))
        return result


def connect(address: str = "", name: str = "player", *, token: str = "", session: str = "",
            is_spectator: bool = False, context: Context | None = None,
            timeout: float = PATIENCE_SECONDS) -> Client:
    """A new client that has joined "HOST:PORT", or the server that the token names, and plays."""
    client = Client(name, context=context)
    try:
        numeric = resolve(address or token)
        client.join(numeric, token=token, session=session, is_spectator=is_spectator)
        client.wait_until(lambda: client.connection() == Connection.PLAYING, timeout)
    except BaseException:
        client.close()
        raise
    return client
