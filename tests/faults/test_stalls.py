"""Programs that stand still, and peers that are deaf or slow."""

import select
import signal
import socket
import time
import urllib.parse

from bench import SAVED, Bench
from lab import Process

STALL_SECONDS = 10


def endpoint(url: str) -> tuple[str, int]:
    parts = urllib.parse.urlsplit(url)
    assert parts.hostname == "127.0.0.1" and parts.port is not None
    return parts.hostname, parts.port


def websocket_frame(payload: bytes) -> bytes:
    """Binary, short, and with a mask of zeros."""
    return bytes([0x82, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def stall(process: Process, seconds: float) -> None:
    process.child.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    process.child.send_signal(signal.SIGCONT)


class Stalls(Bench):
    def setUp(self) -> None:
        super().setUp()
        self.write_brief_game()
        self.server, self.address, self.api = self.serve("--websocket", "127.0.0.1:0")
        self.bots = self.start("riposte-bots", self.address, "--count", "2")
        self.find(self.server, SAVED)
        self.ids = self.present_ids()

    def present_ids(self) -> set[int]:
        return {player["id"] for player in self.players(self.api) if not player["is_away"]}

    def assert_play_goes_on(self) -> None:
        self.until(lambda: self.present_ids() == self.ids)
        self.await_more(self.server, SAVED, 2)
        self.assertEqual(self.present_ids(), self.ids)
        self.assertEqual(self.api("GET", "/healthz")[0], 200)
        self.interrupt(self.bots)
        self.assert_kept(self.interrupt(self.server))
        self.assert_replays_verify()

    def test_a_stopped_server_says_so_and_keeps_its_players(self) -> None:
        stall(self.server, STALL_SECONDS + 0.5)
        self.find(self.server, "skipped")
        self.assert_play_goes_on()

    def test_a_stopped_client_resumes_as_the_same_player(self) -> None:
        stall(self.bots, STALL_SECONDS + 2)
        self.find(self.server, "is back|resumed")
        self.assert_play_goes_on()

    def test_a_udp_client_that_sends_but_never_reads_is_dropped(self) -> None:
        near = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        far = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        near.bind(("127.0.0.1", 0))
        far.connect(endpoint(f"udp://{self.address}"))
        deaf = self.start("riposte-bots", "%s:%d" % near.getsockname(), "--light")
        client = None
        is_deaf = False
        while deaf.child.poll() is None:
            for ready in select.select([near, far], [], [], 0.1)[0]:
                datagram, sender = ready.recvfrom(2048)
                if ready is near:
                    client = sender
                    far.send(datagram)
                elif client is not None and not is_deaf:
                    near.sendto(datagram, client)
                    is_deaf = len(self.present_ids()) > len(self.ids)
        self.assertTrue(is_deaf)
        self.assertRegex(self.finish(deaf, 1), "timed out|did not answer|lost")
        self.until(lambda: len(self.players(self.api)) == len(self.ids))
        self.assert_play_goes_on()

    def test_a_browser_that_never_reads_is_dropped(self) -> None:
        url = self.find(self.server, r"ws://[\d.:]+")[0]
        browser = self.enterContext(socket.create_connection(endpoint(url)))
        browser.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
                        b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        b"Sec-WebSocket-Protocol: riposte\r\n"
                        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
        self.assertIn(b" 101 ", browser.recv(4096))
        join, hello, ready = b"\x10\x01\0\0\0", b"\x01\0\x03\x03\x09deaf", b"\x01\x04"
        for message in join, hello, ready:
            browser.sendall(websocket_frame(message))
            time.sleep(0.5)
        self.until(lambda: len(self.present_ids()) > len(self.ids))
        self.find(self.server, r"deaf.*(away|timed out|too slow)")
        self.assert_play_goes_on()

    def test_slow_http_clients_hold_up_neither_others_nor_the_end(self) -> None:
        api = endpoint(self.find(self.server, r"http://[\d.:]+")[0])
        dripping, silent, deaf = (self.enterContext(socket.create_connection(api))
                                  for _ in range(3))
        deaf.sendall(b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)
        dripping.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nPadding: ")
        for _ in range(2 * STALL_SECONDS + 4):
            dripping.sendall(b"x")
            self.assertEqual(self.present_ids(), self.ids)
            time.sleep(0.5)
        silent.settimeout(STALL_SECONDS)
        self.assertEqual(silent.recv(1), b"")
        self.assert_play_goes_on()
