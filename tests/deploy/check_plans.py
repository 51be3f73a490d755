"""The short plan of deploy/plans against a real server."""

import json

from lab import SOURCE, Lab


class Plans(Lab):
    def test_the_smoke_plan_keeps_its_thresholds(self):
        server = self.start("riposte", "serve", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0",
                            "--data", "data")
        admin = self.find(server, r"admin API at (http://[\d.:]+)")[0]
        self.finish(self.start("riposte-bots", "run", SOURCE / "deploy/plans/smoke.json",
                               "--admin", admin, "--admin-token-file", "data/admin.token",
                               "--json", "run.json"))
        summary = json.loads((self.folder / "run.json").read_text())["summary"]
        self.assertEqual({each["verdict"] for each in summary["thresholds"]}, {"passed"})
