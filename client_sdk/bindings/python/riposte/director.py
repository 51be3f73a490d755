"""Camera scenes."""

from . import raw
from .art import Art
from .client import Client
from .conversion import encoded, from_c, to_c
from .enums import Connection, Result
from .handle import Handle, call, error_of
from .values import DirectorView


class Director(Handle):
    """For a client that plays. It hears that client's events by itself."""

    def __init__(self, client: Client, art: Art, path: str = "art/cameras.json") -> None:
        if client.connection() != Connection.PLAYING:
            raise error_of("rp_director_create", Result.ERROR_NOT_PLAYING)
        address = call("rp_director_create", client.handle, art.handle, encoded(path))
        super().__init__("director", address)
        client._directors.add(self)

    def update(self, body: int, frame_seconds: float, play: DirectorView) -> DirectorView:
        """Once a frame. `play` is the script's own camera, and the result is the one to show."""
        shown = raw.rp_director_view()
        self._call("rp_director_update", body, frame_seconds, to_c(type(shown), play), shown)
        return from_c(DirectorView, shown)
