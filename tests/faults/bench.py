"""A lab with a server, its players, and a small disk that can be filled."""

import contextlib
import errno
import os
import re
import signal
import sqlite3
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lab import Lab, Process

NO_SPACE = os.strerror(errno.ENOSPC)
SAVED = r"saved the result as match \d+, (\S+)"

# Root may write anywhere, so a program that is to be refused runs as somebody else.
AS_USER = ("/usr/bin/unshare", "--user", "--map-user=1000", "--map-group=1000")

Api = Callable[..., tuple[int, Any]]


class Bench(Lab):
    def mount_disk(self, megabytes: int) -> Path:
        disk = self.folder / "disk"
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "none", disk],
                       check=True)
        self.addCleanup(subprocess.run, ["umount", "--lazy", disk], check=True)
        return disk

    def fill(self, disk: Path, spare_bytes: int = 0) -> Path:
        """The file whose removal makes room again."""
        filler = disk / "filler"
        with self.assertRaises(OSError) as refusal, filler.open("ab", buffering=0) as file:
            while True:
                file.write(bytes(1 << 16))
        self.assertEqual(refusal.exception.errno, errno.ENOSPC)
        os.truncate(filler, filler.stat().st_size - spare_bytes)
        return filler

    def write_brief_game(self, match_seconds: int = 1) -> None:
        (self.folder / "game").mkdir()
        (self.folder / "game/game.json").write_text(
            '{"format": 1, "tick_rate": 20,'
            f' "match": {{"seconds": {match_seconds}, "intermission_seconds": 0.2}}}}')

    def serve(self, *options: str, data: str = "data",
              environment: dict[str, str] | None = None) -> tuple[Process, str, Api]:
        """The server, its UDP address and its API."""
        server = self.start("riposte", "serve", "game", "--listen", "127.0.0.1:0", "--admin",
                            "127.0.0.1:0", "--data", data, *options, environment=environment)
        api = self.admin(server, f"{data}/admin.token")
        return server, self.find(server, r"(?<!/)127\.0\.0\.1:\d+")[0], api

    def players(self, api: Api) -> list[dict[str, Any]]:
        status, answer = api("GET", "/v1/players")
        self.assertEqual(status, 200)
        return list(answer["players"])

    def await_more(self, process: Process, pattern: str, count: int = 1) -> None:
        wanted = len(re.findall(pattern, process.output())) + count
        self.until(lambda: len(re.findall(pattern, process.output())) >= wanted)

    def interrupt(self, process: Process, status: int = 0) -> str:
        process.child.send_signal(signal.SIGINT)
        return str(self.finish(process, status))

    def assert_kept(self, log: str, data: str = "data") -> None:
        """Every result that the log calls saved is in a sound database."""
        self.finish(self.start("riposte", "db", "check", "--data", data))
        with contextlib.closing(sqlite3.connect(self.folder / data / "riposte.db")) as database:
            kept = {uuid for uuid, in database.execute("SELECT uuid FROM matches")}
        acknowledged = set(re.findall(SAVED, log))
        self.assertTrue(acknowledged)
        self.assertEqual(acknowledged - kept, set())

    def assert_replays_verify(self, data: str = "data") -> None:
        replays = list((self.folder / data / "replays").iterdir())
        self.assertTrue(replays)
        for replay in replays:
            self.finish(self.start("riposte", "replay", "verify", replay))
