"""deploy/load/run and its Job, with real bots and a real server but a stand-in for kubectl."""

import json
import os
import sys

import yaml
from lab import PROGRAMS, SOURCE, Lab

IMAGE = "registry.example:5000/games/riposte:7"


class Load(Lab):
    def run_job(self, shards, status, **environment):
        tools = self.folder / "tools"
        tools.mkdir()
        (tools / "kubectl").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -B "{SOURCE}/tests/deploy/kubectl.py" "$@"\n')
        (tools / "kubectl").chmod(0o755)
        environment |= {"PATH": f"{tools}:{PROGRAMS}:{os.environ['PATH']}"}
        return self.finish(self.start(SOURCE / "deploy/load/run", IMAGE, "plan.json", shards, "out",
                                      environment=environment), status)

    def write_plan(self):
        self.write_game(600)
        self.finish(self.start("riposte", "token", "--new-key", "keys"))
        server = self.start("riposte", "serve", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0",
                            "--data", "data", "--game", "game", "--key-file", "keys")
        plan = {"servers": [{"admin": self.find(server, r"admin API at (http://[\d.:]+)")[0]}],
                "tokens": "admin",
                "bots": [{"behaviour": "idler", "kind": "light"}],
                "stages": [{"kind": "spike", "players": 5, "seconds": 1.5}],
                "thresholds": ["joined >= 2", "server_memory_mb.min > 1"]}
        (self.folder / "plan.json").write_text(json.dumps(plan))

    def test_the_shards_are_merged_and_judged_together(self):
        self.write_plan()
        self.run_job("2", 0)
        run = json.loads((self.folder / "out/run.json").read_text())
        self.assertEqual([shard["index"] for shard in run["shards"]], [0, 1])
        self.assertEqual((list(run["kinds"]), len(run["servers"])), (["light"], 1))
        self.assertIn("Merged from 2 shards.", (self.folder / "out/run.html").read_text())
        self.assertFalse((self.folder / "cluster").exists())
        job = yaml.safe_load((self.folder / "job.yaml").read_text())["spec"]
        pod = job["template"]["spec"]
        self.assertEqual(job["parallelism"], 2)
        self.assertEqual({each["image"] for each in pod["initContainers"] + pod["containers"]},
                         {IMAGE})

    def test_a_job_whose_pod_left_no_record_is_kept(self):
        self.write_plan()
        output = self.run_job("1", 2, LOST_SHARD="0")
        self.assertIn("pod/riposte-load-0 left no record", output)
        self.assertTrue((self.folder / "cluster").exists())

    def test_a_wrong_plan_never_reaches_the_cluster(self):
        (self.folder / "plan.json").write_text('{"stags": []}')
        self.assertIn("plan.json:1:2: ", self.run_job("2", 2))
        self.assertFalse((self.folder / "cluster").exists())
