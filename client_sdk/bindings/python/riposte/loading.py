"""Finds libriposte."""

import ctypes
import os
import sys
from functools import cache

from . import raw
from .conversion import from_c
from .errors import LibraryError
from .values import VersionInfo

ADVICE = "Install Riposte's SDK, or set RIPOSTE_LIBRARY to the path of its shared library."


def file_names() -> list[str]:
    chosen = os.environ.get("RIPOSTE_LIBRARY")
    if chosen:
        return [chosen]
    by_platform = {"win32": ["riposte.dll", "libriposte.dll"],
                   "darwin": [f"libriposte.{raw.RP_ABI_VERSION}.dylib"]}
    return by_platform.get(sys.platform, [f"libriposte.so.{raw.RP_ABI_VERSION}"])


def open_first(names: list[str]) -> tuple[str, ctypes.CDLL]:
    causes = []
    for name in names:
        try:
            return name, ctypes.CDLL(name)
        except OSError as error:
            causes.append(str(error))
    raise LibraryError(f"cannot load libriposte ({'; '.join(causes)}). {ADVICE}")


def version_of(loaded: ctypes.CDLL) -> VersionInfo:
    info = raw.rp_version_info()
    loaded.rp_version(ctypes.byref(info))
    return from_c(VersionInfo, info)


@cache
def library() -> ctypes.CDLL:
    """The C functions, with their types declared. `riposte.raw` has their structs."""
    file_name, loaded = open_first(file_names())
    if not hasattr(loaded, "rp_version"):
        raise LibraryError(f"{file_name} is not libriposte. {ADVICE}")
    found = version_of(loaded)
    described = f"{file_name} is version {found.major}.{found.minor}.{found.patch}"
    if found.abi != raw.RP_ABI_VERSION:
        raise LibraryError(
            f"{described} with ABI {found.abi}, but this package needs ABI {raw.RP_ABI_VERSION}")
    for name, (result, *parameters) in raw.SIGNATURES.items():
        if not hasattr(loaded, name):
            raise LibraryError(f"{described}, which is older than this package: it lacks {name}")
        function = getattr(loaded, name)
        function.restype = result
        function.argtypes = parameters
    return loaded


def version() -> VersionInfo:
    """Of the library."""
    return version_of(library())
