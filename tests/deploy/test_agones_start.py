"""How a server enters a Fleet, and when it refuses to."""

import signal
import unittest

from fleet import Member
from sidecar import Refusal


class Start(Member):
    def test_it_waits_for_the_sidecar_and_an_address_before_it_is_ready(self):
        self.make_sidecar()
        self.serve("--workers", "2")
        self.find(self.server, "Agones: POST http://localhost:.*trying again")
        self.sidecar.listen()
        self.await_rounds()
        self.assertEqual(set(self.sidecar.paths()), {"/health"})

        self.sidecar.ports = [7031, 7950]
        self.sidecar.address = "node-3.example"
        self.until(self.is_on_offer)
        self.sidecar.allocate(sessions=["a", "b"])
        self.assertEqual(self.address_of("a"), "node-3.example:7031")
        self.assertEqual(self.address_of("b"), "node-3.example:7950")
        self.assertEqual(self.sidecar.paths().count("/ready"), 1)

    def test_each_kind_of_request_is_made_again_after_a_failure(self):
        self.make_sidecar()
        self.expects_refusals = True
        tried = set()

        def refuse_the_first(method, path, _):
            if path not in tried:
                tried.add(path)
                raise Refusal("not yet")

        self.sidecar.before = refuse_the_first
        self.join_fleet("--advertise", "play.example")
        self.sidecar.allocate(sessions=["a"])
        self.assertEqual(self.address_of("a"), f"play.example:{self.sidecar.ports[0]}")
        self.server.child.send_signal(signal.SIGTERM)
        self.finish(self.server)
        self.assertEqual(self.sidecar.state, "Shutdown")

    def assert_unfit(self, message, *words, address="127.0.0.1"):
        self.make_sidecar()
        self.sidecar.ports = [7031]
        self.sidecar.address = address
        self.sidecar.listen()
        self.serve(*words)
        self.assertIn(message, self.finish(self.server, 1))
        self.assertEqual(self.sidecar.paths(), ["/health", "/shutdown"])

    def test_too_few_ports(self):
        self.assert_unfit("2 workers needs a port, but the GameServer has 1", "--workers", "2")

    def test_a_list_longer_than_the_server_allows(self):
        self.assert_unfit("holds 4, but --max-sessions is only 3", "--max-sessions", "3")

    def test_an_address_of_ipv6(self):
        self.assert_unfit("give one with --advertise", address="2001:db8::7")

    def test_a_bad_port_for_the_sidecar(self):
        self.make_sidecar()
        self.sidecar.port = "93x"
        self.serve()
        self.assertIn("AGONES_SDK_HTTP_PORT is not a port", self.finish(self.server, 1))

    def test_it_stops_without_a_sidecar(self):
        self.make_sidecar()
        self.serve()
        self.find(self.server, "trying again")
        self.server.child.send_signal(signal.SIGTERM)
        self.assertIn("leaving without it", self.finish(self.server))


if __name__ == "__main__":
    unittest.main()
