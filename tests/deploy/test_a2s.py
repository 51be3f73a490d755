"""The A2S_INFO query, on each port of a real server."""

import re
import shutil
import socket
import struct
import unittest
from xml.etree import ElementTree

from lab import PATIENCE_SECONDS, PROGRAMS, Lab, output_of

REQUEST = b"\xff\xff\xff\xffTSource Engine Query\0"


def read_info(answer):
    assert answer[:6] == b"\xff\xff\xff\xffI\x11", answer
    *texts, rest = answer[6:].split(b"\0", 4)
    info = dict(zip(["name", "map", "folder", "game"], (text.decode() for text in texts)))
    info |= zip(["app", "players", "most", "bots", "type", "system", "password", "vac"],
                struct.unpack("<HBBBccBB", rest[:9]))
    version, extra = rest[9:].split(b"\0", 1)
    flags, port = struct.unpack("<BH", extra)
    return info | {"version": version.decode(), "flags": flags, "port": port}


class Query(Lab):
    def serve(self, *words):
        self.server = self.start("riposte", "serve", "--listen", "127.0.0.1:0", "--admin", "0",
                                 "--data", "data", *words)
        self.admin(self.server)
        return [int(port) for port in self.find(self.server, r"listening on 127.0.0.1:(\d+)")]

    def dial(self, port):
        client = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.addCleanup(client.close)
        client.settimeout(PATIENCE_SECONDS)
        client.connect(("127.0.0.1", port))
        return client

    def challenge(self, client, request=REQUEST):
        client.send(request)
        answer = client.recv(2000)
        self.assertEqual((answer[:5], len(answer)), (b"\xff\xff\xff\xffA", 9))
        return answer[5:]

    def info(self, port):
        client = self.dial(port)
        client.send(REQUEST + self.challenge(client))
        return read_info(client.recv(2000))

    def test_each_port_tells_of_its_own_sessions(self):
        ports = self.serve("--workers", "2", "--sessions", "3", "--max-players", "200",
                           "--server-name", "Salle d’armes", "--advertise", "play.example:9000")
        version = re.search(r"[\d.]+", output_of(PROGRAMS / "riposte", "--version"))[0]
        self.assertEqual(self.info(ports[0]), {
            "name": "Salle d’armes", "map": "arena", "folder": "riposte", "game": "arena", "app": 0,
            "players": 0, "most": 255, "bots": 0, "type": b"d", "system": b"l", "password": 0,
            "vac": 0, "version": version, "flags": 0x80, "port": 9000})
        self.start("riposte-bots", f"127.0.0.1:{ports[1]}", "--count", "2")
        self.until(lambda: self.info(ports[1])["players"] == 2)
        second = self.info(ports[1])
        self.assertEqual((second["most"], second["port"]), (200, 9001))
        self.assertEqual(self.info(ports[0])["players"], 0)

    def test_only_the_address_that_was_challenged_is_answered(self):
        (port,) = self.serve()
        client = self.dial(port)
        challenge = self.challenge(client)
        self.challenge(self.dial(port), REQUEST + challenge)
        for wrong in (bytes(4), b"\xff" * 4, challenge[:3], challenge[::-1] + b"?"):
            self.challenge(client, REQUEST + wrong)

        # Were any of these answered, that would arrive before the answer to the last.
        for junk in (REQUEST[:5], REQUEST[:-1], b"\xff\xff\xff\xffU" + challenge):
            client.send(junk)
        client.send(REQUEST + challenge)
        self.assertEqual(read_info(client.recv(2000))["game"], "arena")

    def test_a_key_is_shown_as_a_password_and_a_long_name_is_cut_between_characters(self):
        self.finish(self.start("riposte", "token", "--new-key", "keys"))
        self.write_game(60, name="é" * 40)
        info = self.info(*self.serve("game", "--key-file", "keys"))
        self.assertEqual((info["password"], info["name"], info["map"]), (1, "é" * 31, ""))

    def test_it_can_be_switched_off(self):
        (port,) = self.serve("--no-a2s")
        client = self.dial(port)
        client.send(REQUEST)
        self.finish(self.start("riposte-bots", f"127.0.0.1:{port}", "--seconds", "0.1"))
        client.setblocking(False)
        self.assertRaises(BlockingIOError, client.recv, 2000)

    def test_a_bad_name_is_refused(self):
        for name in ("x" * 64, "two\nlines"):
            server = self.start("riposte", "serve", "--listen", "127.0.0.1:0",
                                "--server-name", name)
            self.assertIn("--server-name takes 1 to 63 bytes", self.finish(server, 2))

    @unittest.skipUnless(shutil.which("quakestat"), "QStat is not installed")
    def test_qstat_understands_it(self):
        (port,) = self.serve("--server-name", "Salle", "--level", "outpost", "--max-players", "12")
        report = output_of("quakestat", "-xml", "-timeout", "30", "-a2s", f"127.0.0.1:{port}")
        server = ElementTree.fromstring(report).find("server")
        fields = [server.findtext(key) for key in ("name", "map", "numplayers", "maxplayers")]
        self.assertEqual(fields, ["Salle", "outpost", "0", "12"])


if __name__ == "__main__":
    unittest.main()
