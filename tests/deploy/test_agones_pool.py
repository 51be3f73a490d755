"""Allocations that go wrong, or come at the worst moment."""

import unittest

from fleet import Member
from sidecar import LABEL


class Pool(Member):
    def test_a_bad_booking_is_struck_and_harms_no_other(self):
        self.make_sidecar({"sessions": 8, "addresses": 8})
        self.join_fleet("--admin", "0")
        mistakes = {"a/b": "name: expected", "c level=moon": "level: the game has none",
                    "d colour=red": "colour: the keys are", "e 8": "expected KEY=VALUE",
                    "f match_limit=-1": "match_limit: expected a whole number",
                    "good": "a session is already called good"}
        self.sidecar.allocate(sessions=["good max_players=3 match_limit=2", *mistakes])
        self.until(lambda: len(self.sidecar.values("sessions")) == 1)
        self.await_rounds()
        self.assertEqual(self.sidecar.values("sessions"), ["good max_players=3 match_limit=2"])
        for booking, message in mistakes.items():
            self.assertIn(f'no session for "{booking}": {message}', self.server.output())

        admin = self.admin(self.server)
        _, session = admin("GET", "/v1/sessions/good")
        self.assertEqual((session["max_players"], session["match_limit"]), (3, 2))
        admin("POST", "/v1/sessions", {"name": "by-hand"})
        self.until(lambda: "by-hand" in self.sidecar.values("sessions"))
        admin("DELETE", "/v1/sessions/by-hand")
        self.until(lambda: "by-hand" not in self.sidecar.values("sessions"))

    def test_allocations_that_race_with_its_return_are_kept(self):
        self.make_sidecar()
        self.join_fleet("--agones-reuse", "--agones-wait-seconds", "1")

        def allocate_just_in_time(method, path, body):
            if body == {"key": "accepting", "value": "false"}:
                self.sidecar.before = allocate_too_late
                self.sidecar.allocate(sessions=["in-time"])

        def allocate_too_late(method, path, body):
            if path == "/ready":
                self.sidecar.before = lambda *_: None
                self.assertFalse(self.sidecar.allocate(sessions=["refused"]))
                self.sidecar.allocate(sessions=["heedless"], heeds_label=False)

        self.sidecar.before = allocate_just_in_time
        self.sidecar.allocate(sessions=["unused"], player_count=2, players=["ana"])
        self.address_of("in-time")
        self.assertEqual(self.sidecar.paths().count("/ready"), 1)
        self.assertEqual(self.sidecar.values("sessions"), ["in-time"])
        self.assertEqual(self.sidecar.values("players"), [])
        self.assertEqual(self.sidecar.counters["players"]["count"], 0)

        self.address_of("heedless")
        self.assertEqual(self.sidecar.paths().count("/ready"), 2)
        self.assertEqual((self.sidecar.state, self.sidecar.labels[LABEL]), ("Allocated", "true"))


if __name__ == "__main__":
    unittest.main()
