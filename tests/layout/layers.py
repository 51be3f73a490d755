"""Which folder may include which. docs/architecture.md says what each holds."""

import posixpath
import re
from collections.abc import Iterator, Mapping

SHARED = [f"shared/{name}" for name in (
    "include", "base", "content", "face", "ability", "anim", "secondary", "cutscene", "character",
    "module", "combat", "ragdoll", "destruction", "pilots", "game", "net", "token", "udp")]
SERVER = [f"server/{name}" for name in (
    "include", "draft", "disk", "physics", "sim", "replay", "http", "store", "websocket", "host",
    "embed", "admin", "agones")]
TOOLS = [f"server/{name}" for name in (
    "command", "review", "glb", "fracture", "cutscene", "assets", "voice", "fbx", "rehearsal",
    "scenario", "sweep", "simulation", "duel", "cli")]
PUBLIC = ["shared/include", "client_sdk/include"]


def stack(folders: list[str], ground: list[str]) -> dict[str, list[str]]:
    """Each folder may include the ground, and those before it."""
    return {folder: ground + folders[:index] for index, folder in enumerate(folders)}


# A folder stands for all beneath it that has no row of its own.
MAY_INCLUDE = {
    **stack(SHARED, []),
    **stack(SERVER, SHARED),
    **stack(["client_sdk/include"], ["shared/include"]),
    **stack(["client_sdk/src"], SHARED + PUBLIC),
    # Bots play by the public headers. The rest is for their plans, tokens and recorded inputs.
    **stack(["client_sdk/bots"], PUBLIC + [
        "shared/base", "shared/content", "shared/token", "server/draft", "server/http",
        "server/replay"]),
    **stack(TOOLS, SHARED + SERVER + PUBLIC + ["client_sdk/src", "client_sdk/bots"]),
    **stack(["client_sdk/viewer", "client_sdk/viewer/app"], PUBLIC),
    **stack(["client_sdk/bindings"], PUBLIC),
    **stack(["client_sdk/examples"], PUBLIC),
    **stack(["server/examples"], PUBLIC + ["server/include"]),
    **stack(["server/games"], ["shared/include"]),
}

# Single files, and what they may include besides.
EXCEPTIONS = {
    "client_sdk/viewer/main.c": ["client_sdk/viewer/app"],
    # A cutscene's preview draws a level with no server, and the SDK has levels only from one.
    "client_sdk/viewer/cutscene/level_file.c": [
        "shared/destruction", "shared/game", "server/disk", "client_sdk/src"],
}

SEARCH_PATH = ["shared", "server", "client_sdk", "shared/include", "server/include",
               "client_sdk/include", "tests"]


def layer_of(path: str) -> str:
    """The nearest folder that has a row, or else the file's own."""
    folders = [folder for folder in MAY_INCLUDE if path.startswith(f"{folder}/")]
    return max(folders, key=len, default=posixpath.dirname(path))


def includes(path: str, sources: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    """The line and the path of each of the project's files that this one includes."""
    program = "/".join(path.split("/")[:2])
    for number, line in enumerate(sources[path].splitlines(), 1):
        if name := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line):
            candidates = [posixpath.normpath(f"{folder}/{name[1]}")
                          for folder in (posixpath.dirname(path), program, *SEARCH_PATH)]
            yield from [(number, each) for each in candidates if each in sources][:1]


def faults(sources: Mapping[str, str]) -> Iterator[str]:
    """`sources` has the text of each file by its path. A test may include anything."""
    for path in sorted(path for path in sources if not path.startswith("tests/")):
        layer = layer_of(path)
        if layer not in MAY_INCLUDE:
            yield f"{path}: {layer} has no row in tests/layout/layers.py"
            continue
        allowed = [layer, *MAY_INCLUDE[layer], *EXCEPTIONS.get(path, [])]
        for number, included in includes(path, sources):
            if layer_of(included) not in allowed:
                yield f"{path}:{number}: {layer} may not include {included}"
