"""The wall clock of a server and its clients jumps, by libfaketime. Their other clocks do not."""

import time
from pathlib import Path

from bench import SAVED, Bench
from lab import Process


class Clock(Bench):
    def setUp(self) -> None:
        super().setUp()
        libraries = list(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
        self.assertTrue(libraries, "libfaketime is not installed")
        self.clock = {"LD_PRELOAD": str(libraries[0]), "FAKETIME_NO_CACHE": "1",
                      "FAKETIME_TIMESTAMP_FILE": str(self.folder / "offset"),
                      "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
        self.jump_to("+0")
        self.write_brief_game()
        self.server, self.address, self.api = self.serve(environment=self.clock)

    def jump_to(self, offset: str) -> None:
        (self.folder / "next").write_text(offset)
        (self.folder / "next").rename(self.folder / "offset")

    def issue_token(self, account: str) -> str:
        status, answer = self.api("POST", "/v1/tokens", {"account": account})
        self.assertEqual(status, 201, answer)
        return str(answer["token"])

    def visit(self, token: str) -> Process:
        (self.folder / "token").write_text(token)
        return self.start("riposte-bots", "--tokens", "token", "--seconds", "0.1", "--light")

    def test_play_goes_on_and_new_tokens_are_good(self) -> None:
        bots = self.start("riposte-bots", self.address, "--count", "2", environment=self.clock)
        self.find(self.server, SAVED)
        for offset in "+1h", "-1h", "+20y", "-20y", "+0":
            with self.subTest(offset=offset):
                self.jump_to(offset)
                self.finish(self.visit(self.issue_token("ana")))
                self.await_more(self.server, SAVED)
                self.assertEqual(self.api("GET", "/healthz")[0], 200)
                self.assertLess(abs(self.api("GET", "/v1/server")[1]["uptime_seconds"]), 600)
        self.interrupt(bots)
        self.assert_kept(self.interrupt(self.server))
        self.assert_replays_verify()

    def test_a_token_is_used_once_whichever_way_the_clock_goes(self) -> None:
        time.sleep(1)
        token = self.issue_token("ana")
        self.finish(self.visit(token))
        for offset, cause in ("+1h", "expired"), ("-1h", "clock"), ("+0", "used"):
            self.jump_to(offset)
            self.assertIn(cause, self.finish(self.visit(token), 1))

    def test_a_ban_outlasts_a_jump_beyond_its_end_and_back(self) -> None:
        token = self.issue_token("ana")
        self.assertEqual(self.api("POST", "/v1/bans", {"account": "ana", "seconds": 600})[0], 201)
        for offset, count in ("+1d", 0), ("+0", 1):
            self.jump_to(offset)
            self.assertEqual(len(self.api("GET", "/v1/bans")[1]["bans"]), count)
        self.assertIn("banned", self.finish(self.visit(token), 1))
