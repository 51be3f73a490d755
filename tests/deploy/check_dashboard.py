"""Every query of the Grafana dashboard, put to a real Prometheus that scrapes a real server."""

import json
import math
import re
import shutil
import socket
from urllib.parse import urlencode

import yaml
from lab import SOURCE, Lab, ask, output_of

COMPOSE = SOURCE / "deploy/compose"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Dashboard(Lab):
    def start_prometheus(self, target):
        output_of("promtool", "check", "config", COMPOSE / "prometheus.yml")
        configuration = yaml.safe_load((COMPOSE / "prometheus.yml").read_text())
        configuration["global"]["scrape_interval"] = "500ms"
        (job,) = configuration["scrape_configs"]
        job["static_configs"] = [{"targets": [target]}]
        (self.folder / "prometheus.yml").write_text(yaml.safe_dump(configuration))
        self.address = f"127.0.0.1:{free_port()}"
        prometheus = self.start(shutil.which("prometheus"), "--config.file=prometheus.yml",
                                "--storage.tsdb.path=series",
                                f"--web.listen-address={self.address}")
        self.find(prometheus, "Server is ready")

    def query(self, expression):
        expression = expression.replace("$instance", ".+").replace("$__rate_interval", "1m")
        status, answer = ask(f"http://{self.address}/api/v1/query?"
                             + urlencode({"query": expression}))
        self.assertEqual(status, 200, answer)
        return [float(series["value"][1]) for series in answer["data"]["result"]]

    def test_every_query_gives_numbers(self):
        server = self.start("riposte", "serve", "--listen", "127.0.0.1:0", "--admin", "0")
        self.start("riposte-bots", self.find(server, r"listening on (\S+)")[0], "--count", "3")
        self.start_prometheus(self.find(server, r"admin API at http://(\S+)")[0])
        self.until(lambda: sum(self.query("rate(riposte_round_trip_seconds_count[1m])")) > 0)
        self.until(lambda: self.query("riposte_players") == [3])

        dashboard = json.loads((COMPOSE / "grafana/riposte.json").read_text())
        (source,) = yaml.safe_load((COMPOSE / "grafana/datasources.yml").read_text())["datasources"]
        (variable,) = dashboard["templating"]["list"]
        self.assertTrue(self.query(re.fullmatch(r"label_values\((\w+), instance\)",
                                                variable["query"])[1]))
        for panel in dashboard["panels"]:
            self.assertEqual(panel["datasource"]["uid"], source["uid"])
            for target in panel["targets"]:
                numbers = self.query(target["expr"])
                self.assertTrue(numbers and all(map(math.isfinite, numbers)), target["expr"])
