"""A real server as a member of a Fleet, beside the stand-in for its sidecar."""

import json

import specification
from lab import Lab
from sidecar import LABEL, Sidecar

LISTS = {"sessions": 4, "addresses": 4, "players": 8}


class Member(Lab):
    def make_sidecar(self, lists=LISTS, counters={"players": 8}):
        self.sidecar = Sidecar(lists, counters)
        self.addCleanup(self.sidecar.close)
        self.expects_refusals = False

    def serve(self, *words, match_seconds=600):
        self.write_game(match_seconds)
        self.finish(self.start("riposte", "token", "--new-key", "keys"))
        self.server = self.start(
            "riposte", "serve", "game", "--agones", "--listen", "127.0.0.1:0", "--data", "data",
            "--key-file", "keys", *words,
            environment={"AGONES_SDK_HTTP_PORT": str(self.sidecar.port)})

    def schedule(self, worker_count=1):
        """Gives the GameServer the address and ports at which the server really listens."""
        pattern = r"listening on 127.0.0.1:(\d+)"
        self.until(lambda: len(self.find(self.server, pattern)) == worker_count)
        self.sidecar.ports = [int(port) for port in self.find(self.server, pattern)]
        self.sidecar.address = "127.0.0.1"

    def join_fleet(self, *words, match_seconds=600, worker_count=1):
        self.sidecar.listen()
        self.serve("--workers", str(worker_count), *words, match_seconds=match_seconds)
        self.schedule(worker_count)
        self.until(self.is_on_offer)

    def is_on_offer(self):
        return self.sidecar.state == "Ready" and self.sidecar.labels.get(LABEL) == "true"

    def await_rounds(self, count=2):
        """The first may have begun before the call."""
        def rounds():
            return self.sidecar.paths("GET").count("/gameserver")
        wanted = rounds() + count
        self.until(lambda: rounds() >= wanted)

    def address_of(self, session):
        def listed():
            return dict(value.split() for value in self.sidecar.values("addresses")).get(session)
        return self.until(listed)

    def play(self, account, address, *claims):
        """Starts a bot, with a token made as a backend would."""
        token = self.finish(self.start("riposte", "token", "--key-file", "keys", "--account",
                                       account, "--address", address, *claims))
        (self.folder / account).write_text(token)
        bot = self.start("riposte-bots", address, "--token", account)
        self.find(self.server, "joined")
        return bot

    def tearDown(self):
        exchanges = list(self.sidecar.exchanges)
        refused = [exchange for exchange in exchanges if exchange[3] != 200]
        self.assertEqual(bool(refused), self.expects_refusals, refused)
        if specification.AGONES:
            for exchange in {json.dumps(each): each for each in exchanges}.values():
                specification.check_exchange(*exchange)
