"""A backend allocates, players join and play, and the server moves on."""

import sqlite3
import unittest

from fleet import Member


class Matches(Member):
    def count_results(self):
        with sqlite3.connect(self.folder / "data/riposte.db") as database:
            return database.execute("SELECT count(*) FROM matches WHERE is_finished").fetchone()[0]

    def test_a_booked_match_is_played_and_the_server_returns_to_the_pool(self):
        self.make_sidecar()
        self.join_fleet("--agones-reuse", match_seconds=1.5, worker_count=2)
        self.assertTrue(self.sidecar.allocate(sessions=["first", "second"]))
        self.play("ana", self.address_of("first"), "--session", "first")
        self.play("bo", self.address_of("second"), "--session", "second")
        self.until(lambda: sorted(self.sidecar.values("players")) == ["ana", "bo"])
        self.until(lambda: self.sidecar.counters["players"]["count"] == 2)

        self.until(self.is_on_offer)
        self.assertEqual(self.count_results(), 2)
        for name in self.sidecar.lists:
            self.assertEqual(self.sidecar.values(name), [])
        self.assertEqual(self.sidecar.counters["players"]["count"], 0)
        self.assertTrue(self.sidecar.allocate(sessions=["third"]))
        self.address_of("third")

    def test_without_lists_an_allocation_is_one_match_and_then_the_end(self):
        self.make_sidecar({}, {})
        self.join_fleet(match_seconds=1)
        self.sidecar.allocate()
        self.find(self.server, "opened for an allocation")
        self.play("ana", f"127.0.0.1:{self.sidecar.ports[0]}")
        self.finish(self.server)
        self.assertEqual(self.count_results(), 1)
        self.assertEqual(self.sidecar.paths().count("/ready"), 1)
        self.assertEqual(self.sidecar.exchanges[-1][1], "/shutdown")


if __name__ == "__main__":
    unittest.main()
