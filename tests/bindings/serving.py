"""A real server on loopback, for as long as a `with` lasts."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("PROGRAM_FOLDER", SOURCE / "build/bin")).resolve()
STARTER = SOURCE / "server/games/starter"
ARENA = SOURCE / "server/games/arena"
PATIENCE_SECONDS = 60


@contextmanager
def server(game: Path, *options: str | Path) -> Iterator[str]:
    """Gives its address."""
    environment = {key: value for key, value in os.environ.items() if "RIPOSTE_" not in key}
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w") as log:
        words: list[str | Path] = [PROGRAMS / "riposte", "serve", game, "--data", folder,
                                   "--listen", "127.0.0.1:0", "--no-replays", *options]
        with subprocess.Popen(words, stdout=log, stderr=log, env=environment) as child:
            try:
                yield address_in(Path(log.name), child)
            finally:
                child.kill()


def address_in(log: Path, child: "subprocess.Popen[bytes]") -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while child.poll() is None and time.monotonic() < deadline:
        found = re.search(r"[Ll]istening on (127\.0\.0\.1:\d+)\D", log.read_text())
        if found:
            return found[1]
        time.sleep(0.01)
    raise AssertionError(f"the server did not start:\n{log.read_text()}")
