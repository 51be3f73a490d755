"""Riposte's client SDK, for scripted bots and tests. It loads libriposte when first used."""

from . import axes, enums, events, raw, values
from .art import Art, CutscenePlayer, Json, Model, face_channels
from .client import Client, connect, resolve
from .context import Context
from .director import Director
from .enums import *  # noqa: F401, F403
from .errors import ConnectionLost, Error, LibraryError
from .link import Link, LinkClosed, LinkOpened, LinkPacket
from .loading import library, version
from .values import *  # noqa: F401, F403
from .vector import Vector

__version__ = f"{raw.RP_VERSION_MAJOR}.{raw.RP_VERSION_MINOR}.{raw.RP_VERSION_PATCH}"

__all__ = [
    "Art", "Client", "ConnectionLost", "Context", "CutscenePlayer", "Director", "Error", "Json",
    "LibraryError", "Link", "LinkClosed", "LinkOpened", "LinkPacket", "Model", "Vector", "axes",
    "connect", "events", "face_channels", "library", "raw", "resolve", "version",
]
__all__ += enums.__all__
__all__ += values.__all__
