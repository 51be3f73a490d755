"""Opens and runs what each release has left in sets/. On a failure, mend the code, not the set."""

import json
import shutil
import tarfile
import unittest
from functools import cache
from pathlib import Path
from typing import Any

import interface
from keepsake import HEADER_FOLDERS, PROGRAMS, SETS, SOURCE, Keepsake, output_of, rows_of, version
import record


@cache
def present_interface() -> set[str]:
    return interface.of_this_version(PROGRAMS)


class Promises(Keepsake):
    archive: Path

    def setUp(self) -> None:
        super().setUp()
        self.kept = self.folder / "kept"
        with tarfile.open(self.archive) as packed:
            packed.extraction_filter = getattr(tarfile, "data_filter", None)
            packed.extractall(self.kept)
        self.facts = json.loads((self.kept / "facts.json").read_text())

    def assert_holds(self, new: Any, old: Any, place: str) -> None:
        """An object may have gained members. Nothing else may differ."""
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old:
                self.assertIn(key, new, place)
                self.assert_holds(new[key], old[key], f"{place}.{key}")
        elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for index, item in enumerate(old):
                self.assert_holds(new[index], item, f"{place}[{index}]")
        else:
            self.assertEqual(new, old, place)

    def test_no_flag_route_key_or_function_has_gone(self) -> None:
        unbuilt = tuple(f"flag {name}:" for name in interface.PROGRAM_NAMES
                        if not (PROGRAMS / name).exists())
        gone = set((self.kept / "interface.txt").read_text().splitlines()) - present_interface()
        self.assertEqual(sorted(line for line in gone if not line.startswith(unbuilt)), [])
        old, new = (record.parse(path.read_text())
                    for path in (self.kept / "abi.txt", SOURCE / "tests/abi/abi.txt"))
        self.assertEqual(record.breaks(old, new), [])

    def test_its_game_is_sound_and_passes_its_scenarios(self) -> None:
        output_of(PROGRAMS / "riposte", "check", self.kept / "game")
        output_of(PROGRAMS / "riposte", "test", self.kept / "game")

    def test_its_database_opens_whole_and_its_client_plays_as_it_was_compiled(self) -> None:
        (self.folder / "data").mkdir()
        database = Path(shutil.copy(self.kept / "riposte.db", self.folder / "data"))
        output_of(PROGRAMS / "riposte", "db", "check", "--data", database.parent)
        webhook, results = self.listen_for_results(200)
        server = self.serve(self.kept / "game", webhook)
        self.assert_holds(self.stored_answers(server), self.facts["answers"], "answers")
        self.assert_holds(rows_of(database), self.rows_that_stay(), "rows")

        client = self.compile_client(self.kept / "client.c", [self.kept / "include"])
        self.assertEqual(self.seen_by(self.play(client, server)), self.facts["seen"])
        self.assert_holds(self.until(lambda: results)[0], self.facts["result"], "webhook")

    def rows_that_stay(self) -> Any:
        return {table: rows for table, rows in self.facts["rows"].items() if table != "outbox"}

    def test_its_replay_is_listed_and_played_to_its_client_compiled_anew(self) -> None:
        replay = self.kept / "match.replay"
        server = self.start("riposte", "replay", "serve", replay, "--listen", "127.0.0.1:0",
                            "--paused", "--speed", "8")
        self.assert_holds(self.tell("replay", "info", replay), self.facts["replay"], "info")
        client = self.compile_client(self.kept / "client.c", HEADER_FOLDERS)
        watcher = self.start(client, "watch", self.find(server, r"127\.0\.0\.1:\d+")[0])
        self.assertEqual(self.seen_by(watcher),
                         [line for line in self.facts["seen"] if not line.startswith("art:")])

    def test_its_replay_verifies_or_says_what_that_needs(self) -> None:
        verdict = self.tell("replay", "verify", self.kept / "match.replay")
        outcomes = ["same", "other_version", "other_physics"]
        # The rules may change until the version is raised, but then their number must rise too.
        if self.facts["replay"]["riposte"] == version() or "rigid bodies" in verdict["text"]:
            outcomes.append("differs")
        self.assertIn(verdict["outcome"], outcomes, f"raise RP_RULES_VERSION: {verdict['text']}")


def load_tests(loader: unittest.TestLoader, *_: Any) -> unittest.TestSuite:
    archives = sorted(SETS.glob("*.tar.xz"))
    assert archives, f"{SETS} has no set"
    return unittest.TestSuite(
        loader.loadTestsFromTestCase(type(archive.name, (Promises,), {"archive": archive}))
        for archive in archives)


if __name__ == "__main__":
    unittest.main()
