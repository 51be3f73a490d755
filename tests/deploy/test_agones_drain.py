"""What a deleted Pod does before it goes, and how players are counted."""

import signal
import unittest

from fleet import Member
from sidecar import LABEL, Refusal, Sidecar


class Drain(Member):
    def test_shutdown_comes_after_the_match_and_its_webhook(self):
        self.make_sidecar()
        events = []

        def take_result_at_the_second_try(method, path, body):
            events.append("result")
            if len(events) == 1:
                raise Refusal("not yet")

        backend = Sidecar()
        backend.before = take_result_at_the_second_try
        backend.route = lambda *_: {}
        backend.listen()
        self.addCleanup(backend.close)
        self.sidecar.before = lambda _, path, __: path == "/shutdown" and events.append("shutdown")
        self.join_fleet("--webhook", f"http://127.0.0.1:{backend.port}/results",
                        "--webhook-secret", "a secret that only this test has", match_seconds=2)
        self.sidecar.allocate(sessions=["last"])
        self.play("ana", self.address_of("last"), "--session", "last")

        self.server.child.send_signal(signal.SIGTERM)
        self.until(lambda: self.sidecar.labels[LABEL] == "false")
        health_count = self.sidecar.paths().count("/health")
        self.assertEqual(events, [])
        self.finish(self.server)
        self.assertEqual(events, ["result", "result", "shutdown"])
        self.assertGreater(self.sidecar.paths().count("/health"), health_count)
        self.assertEqual(self.sidecar.exchanges[-1][1], "/shutdown")

    def test_players_whom_an_allocation_promised_are_counted_once(self):
        self.make_sidecar()
        self.join_fleet()
        self.sidecar.allocate(sessions=["a"], player_count=2, players=["ana", "bo"])
        ana = self.play("ana", self.address_of("a"), "--session", "a")
        self.await_rounds()
        self.assertEqual(self.sidecar.counters["players"]["count"], 2)
        self.assertEqual(self.sidecar.values("players"), ["ana", "bo"])

        def allocate_between_reading_and_writing(method, path, body):
            if method == "PATCH":
                self.sidecar.before = lambda *_: None
                self.sidecar.allocate(player_count=3)

        self.sidecar.before = allocate_between_reading_and_writing
        ana.child.send_signal(signal.SIGINT)
        self.until(lambda: self.sidecar.values("players") == ["bo"])
        self.await_rounds()
        self.assertEqual(self.sidecar.counters["players"]["count"], 2 - 1 + 3)


if __name__ == "__main__":
    unittest.main()
