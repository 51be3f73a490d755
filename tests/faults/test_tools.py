"""Each command that reads or writes files: under odd names, on a full disk, and without the right
to write."""

import json
import shutil
import subprocess
from pathlib import Path

from bench import AS_USER, NO_SPACE, Bench
from lab import PROGRAMS, SOURCE

ARENA = SOURCE / "server/games/arena"
ODD_NAME = "Ана's 遊び場 (ü) 100% #1 & [x]; لعبة?"
GATE = "game/art/cutscenes/gate"

# In an order in which each finds what it needs. A word with a slash or a dot is a path.
WRITERS = [
    "riposte new game/",
    "riposte new other/",
    "riposte explain game/ --graph graph.svg",
    "riposte explain arena/ --graph graph.svg",
    "riposte token --new-key riposte.key",
    "riposte token --rotate-key riposte.key",
    "riposte db backup copy.db --data data/",
    "riposte assets export-area game/ yard area.glb --box -99,-9,-99,99,9,99",
    "riposte assets copy arena/ game/ attribute:Luck",
    "riposte fracture block.glb --out game/ --name block --depth 1",
    "riposte fracture block.glb --out game/ --name block --depth 1 --cells 12 --force",
    "riposte voice line.ogg --language en",
    "riposte voice line.ogg --language en --emotion joy:5",
    "riposte voice line.ogg --language en --check --out pictures/",
    f"riposte cutscene create {GATE}",
    f"riposte cutscene add-role {GATE} hero --pawn hero",
    f"riposte cutscene add-cut {GATE} c020",
    f"riposte cutscene rename {GATE} c010 c005",
    "riposte-bots report run.json --html run.html",
    "riposte-bots compare run.json run.json --html run.html",
]
READERS = [
    "riposte check game/",
    "riposte test game/",
    "riposte sweep game/ jump --quick",
    "riposte duel served/ --rounds 1",
    "riposte db check --data data/",
    "riposte token --account ana --key-file riposte.key",
    "riposte anim inspect area.glb",
    "riposte replay info played.replay",
    "riposte replay verify played.replay",
    f"riposte cutscene build {GATE}",
    f"riposte cutscene show {GATE}",
]


def contents(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and not path.name.startswith("riposte.db-")}


class Tools(Bench):
    def furnish(self, home: Path) -> None:
        """With what a served match and a load test leave there."""
        home.mkdir()
        (home / "arena/attributes").mkdir(parents=True)
        (home / "arena/attributes/luck.json").write_text('{"Luck": {"base": 3}}')
        shutil.copy(SOURCE / "tests/wrecking/game/models/arch_parts.glb", home / "block.glb")
        shutil.copy(ARENA / "art/voices/en/low_pain.ogg", home / "line.ogg")
        (home / "arena/game.json").write_text('{"format": 1}')
        (home / "plan.json").write_text(
            json.dumps({"stages": [{"kind": "ramp", "players": 2, "seconds": 1}]}))
        (home / "settings.json").write_text('{"listen": "127.0.0.1:0"}')
        self.finish(self.start("riposte", "new", home / "served"))
        shutil.copy(home / "served/pawns/hero.json", home / "served/pawns/rival.json")
        (home / "served/game.json").write_text('{"format": 1, "match": {"pawn": "hero"}}')
        server = self.start("riposte", "serve", home / "served", "--watch", "--config",
                            home / "settings.json", "--data", home / "data", "--trace",
                            home / "trace.json", "--listen", "127.0.0.1:0")
        address = self.find(server, r"127\.0\.0\.1:\d+")[0]
        load = self.start("riposte-bots", "run", home / "plan.json", "--server", address, "--json",
                          home / "run.json")
        self.until(lambda: load.child.poll() is not None)
        self.interrupt(server)
        next((home / "data/replays").iterdir()).rename(home / "played.replay")

    def command(self, line: str, home: Path) -> list[str | Path]:
        program, *words = line.split()
        return [PROGRAMS / program,
                *(home / word if "/" in word or "." in word else word for word in words)]

    def test_paths_may_have_spaces_marks_and_other_scripts(self) -> None:
        home = self.folder / ODD_NAME
        self.furnish(home)
        for line in WRITERS + READERS:
            with self.subTest(line):
                self.finish(self.start(*self.command(line, home), environment={"LC_ALL": "C"}))

    def assert_refused(self, words: list[str | Path], home: Path, cause: str) -> None:
        """It names the cause, and leaves every file as it was."""
        before = contents(home)
        process = self.start(*words)
        self.until(lambda: process.child.poll() is not None)
        self.assertGreater(process.child.returncode, 0, process.output())
        self.assertRegex(process.output(), cause)
        after = contents(home)
        self.assertEqual([path for path in before | after if before.get(path) != after.get(path)],
                         [])

    def test_a_full_disk_is_named_and_spoils_no_file(self) -> None:
        disk = self.mount_disk(4)
        home = disk / "home"
        self.furnish(home)
        for line in WRITERS:
            filler = self.fill(disk)
            with self.subTest(line):
                self.assert_refused(self.command(line, home), home, f"{NO_SPACE}|disk is full")
            filler.unlink()
            with self.subTest(line, afterwards=True):
                self.finish(self.start(*self.command(line, home)))

    def test_a_read_only_folder_is_named_and_can_be_read(self) -> None:
        home = self.folder / "home"
        self.furnish(home)
        for line in WRITERS:
            subprocess.run(["chmod", "-R", "a-w", home], check=True)
            with self.subTest(line):
                self.assert_refused([*AS_USER, *self.command(line, home)], home,
                                    "Permission denied")
            subprocess.run(["chmod", "-R", "u+w", home], check=True)
            self.finish(self.start(*self.command(line, home)))
        subprocess.run(["chmod", "-R", "a-w", home], check=True)
        for line in READERS:
            with self.subTest(line):
                self.finish(self.start(*AS_USER, *self.command(line, home)))

    def test_output_that_does_not_fit_is_a_failure(self) -> None:
        home = self.folder / "home"
        self.furnish(home)
        for line in ("riposte check served/", "riposte-bots report run.json",
                     "riposte-bots run plan.json --check", "riposte-bots --help",
                     "riposte voice line.ogg --language en --json", "riposte fbx --help"):
            with self.subTest(line):
                process = self.start("/bin/sh", "-c", 'exec "$@" >/dev/full', "sh",
                                     *self.command(line, home))
                self.until(lambda: process.child.poll() is not None)
                self.assertGreater(process.child.returncode, 0)
                self.assertIn(NO_SPACE, process.output())
