"""A server whose disk is full, read-only or damaged."""

import contextlib
import random
import re
import sqlite3
import subprocess

from bench import AS_USER, NO_SPACE, SAVED, Bench
from lab import PROGRAMS

SERVE = ("serve", "game", "--listen", "127.0.0.1:0", "--data")
PAGE_BYTES = 4096


class Disks(Bench):
    def setUp(self) -> None:
        super().setUp()
        self.write_brief_game()

    def play_matches(self, count: int, data: str = "data") -> str:
        server, address, _ = self.serve("--matches", str(count), data=data)
        self.start("riposte-bots", address, "--count", "2", "--light")
        return str(self.finish(server))

    def test_play_goes_on_while_the_disk_is_full_and_results_are_saved_afterwards(self) -> None:
        disk = self.mount_disk(2)
        server, address, api = self.serve(data="disk/data")
        bots = self.start("riposte-bots", address, "--count", "4", "--light")
        self.find(server, SAVED)
        filler = self.fill(disk)
        self.find(server, r"riposte\.db.*disk is full")
        self.find(server, rf"replay.*{NO_SPACE}")
        status, refusal = api("POST", "/v1/bans", {"account": "ana"})
        self.assertEqual(status, 503)
        self.assertIn("disk is full", str(refusal))
        self.assertEqual(len(self.players(api)), 4)

        filler.unlink()
        self.await_more(server, SAVED, 2)
        self.assertEqual(api("GET", "/v1/bans")[1]["bans"], [])
        self.interrupt(bots)
        log = self.interrupt(server)
        self.assertEqual(len(re.findall("match of .* ended", log)), len(re.findall(SAVED, log)))
        self.assert_kept(log, "disk/data")
        self.assert_replays_verify("disk/data")

    def test_a_server_that_stops_on_a_full_disk_prints_what_it_could_not_save(self) -> None:
        disk = self.mount_disk(2)
        server, address, _ = self.serve(data="disk/data")
        self.start("riposte-bots", address, "--count", "2", "--light")
        self.find(server, SAVED)
        filler = self.fill(disk)
        self.find(server, "disk is full")
        log = self.interrupt(server, 1)
        self.assertIn("not saved:", log)
        filler.unlink()
        self.assert_kept(log, "disk/data")

    def test_a_start_on_a_nearly_full_disk_names_the_cause_and_spoils_no_later_one(self) -> None:
        disk = self.mount_disk(1)
        for pages in 0, 1, 2, 4, 8, 12, 16:
            with self.subTest(pages=pages):
                data = f"disk/{pages}"
                filler = self.fill(disk, pages * PAGE_BYTES)
                server = self.start("riposte", *SERVE, data, "--admin", "127.0.0.1:0")
                self.assertRegex(self.finish(server, 1), f"{data}.*(disk is full|{NO_SPACE})")
                filler.unlink()
                self.interrupt(self.serve(data=data)[0])
                subprocess.run(["rm", "-r", self.folder / data], check=True)

    def test_a_log_on_a_full_disk_stops_nothing_and_says_what_it_lost(self) -> None:
        disk = self.mount_disk(1)
        server = self.start("/bin/sh", "-c", 'exec "$@" >>disk/log 2>&1', "sh",
                            PROGRAMS / "riposte", *SERVE, "data", "--admin", "127.0.0.1:0")
        server.output = lambda: "".join(log.read_text() for log in disk.glob("log"))
        api = self.admin(server)
        with (disk / "log").open("a") as log:
            log.write("\n" * (PAGE_BYTES - log.tell()))
        filler = self.fill(disk)
        self.start("riposte-bots", self.find(server, r"127\.0\.0\.1:\d+")[0], "--light")
        self.until(lambda: len(api("GET", "/v1/matches")[1]["matches"]) >= 2)
        filler.unlink()
        self.assertRegex(self.interrupt(server), r"\d+ messages were dropped because .* full")

    def test_a_read_only_folder_is_named_and_can_still_be_checked_and_copied(self) -> None:
        self.play_matches(1)
        subprocess.run(["chmod", "-R", "a-w", self.folder / "data"], check=True)
        riposte = (*AS_USER, PROGRAMS / "riposte")
        for data in "data", "data/inner":
            refusal = self.finish(self.start(*riposte, *SERVE, data), 1)
            self.assertRegex(refusal, f"{data}.*Permission denied")
        self.finish(self.start(*riposte, "db", "check", "--data", "data"))
        self.finish(self.start(*riposte, "db", "backup", "copy.db", "--data", "data"))

    def test_a_read_only_folder_of_replays_is_named_and_results_are_saved(self) -> None:
        (self.folder / "data/replays").mkdir(mode=0o500, parents=True)
        server = self.start(*AS_USER, PROGRAMS / "riposte", *SERVE, "data", "--matches", "1")
        self.start("riposte-bots", self.find(server, r"127\.0\.0\.1:\d+")[0], "--light")
        log = self.finish(server)
        self.assertRegex(log, "replay.*Permission denied")
        self.assert_kept(log)

    def test_each_damaged_page_of_the_database_is_found_and_left_as_it_is(self) -> None:
        self.play_matches(2)
        path = self.folder / "data/riposte.db"
        with contextlib.closing(sqlite3.connect(path)) as database:
            self.assertEqual(database.execute("PRAGMA freelist_count").fetchone(), (0,))
        sound = path.read_bytes()
        for start in range(0, len(sound), PAGE_BYTES):
            for page in bytes(PAGE_BYTES), random.Random(start).randbytes(PAGE_BYTES):
                with self.subTest(start=start, is_zeroed=not any(page)):
                    damaged = sound[:start] + page + sound[start + PAGE_BYTES:]
                    path.write_bytes(damaged)
                    for words in (*SERVE, "data"), ("db", "check", "--data", "data"):
                        self.assertRegex(self.finish(self.start("riposte", *words), 1),
                                         r"riposte\.db.*(damaged|not a database)")
                    self.assertEqual(path.read_bytes(), damaged)
