"""A temporary folder with the real programs running in it. None of them outlives its test."""

import contextlib
import json
import os
import re
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("PROGRAM_FOLDER", SOURCE / "build/bin")).resolve()
PATIENCE_SECONDS = 60


def ask(url, method="GET", body=None, headers=None):
    """The status and the JSON of an answer from loopback."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", **(headers or {})}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        answer = opener.open(urllib.request.Request(url, data, headers, method=method), timeout=30)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        is_json = answer.headers.get_content_type() == "application/json"
        return answer.status, json.load(answer) if is_json else None


def output_of(*words):
    """Of a program that must succeed."""
    result = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


class Process:
    def __init__(self, words, folder, environment):
        self.log = tempfile.NamedTemporaryFile(dir=folder, suffix=".log")
        inherited = {key: value for key, value in os.environ.items() if "RIPOSTE_" not in key}
        self.child = subprocess.Popen(words, cwd=folder, env=inherited | environment,
                                      stdout=self.log, stderr=self.log)

    def output(self):
        return Path(self.log.name).read_text()

    def close(self):
        self.child.kill()
        self.child.wait()
        output = self.output()
        self.log.close()
        assert "Sanitizer" not in output, output


class Lab(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.processes = []

    def start(self, *words, environment=None):
        """The first word names one of the project's programs, or is a whole path."""
        process = Process([PROGRAMS / words[0], *words[1:]], self.folder, environment or {})
        self.addCleanup(process.close)
        self.processes.append(process)
        return process

    def finish(self, process, status=0):
        self.until(lambda: process.child.poll() is not None)
        self.assertEqual(process.child.returncode, status, process.output())
        return process.output()

    def until(self, condition):
        """What the function returns, once that is true."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            if time.monotonic() > deadline:
                self.fail("\n".join(["waited in vain", *(p.output() for p in self.processes)]))
            time.sleep(0.01)
        return result

    def find(self, process, pattern):
        return self.until(lambda: re.findall(pattern, process.output()))

    def write_game(self, match_seconds, name="brief"):
        (self.folder / "game").mkdir()
        game = {"format": 1, "name": name, "tick_rate": 20, "match": {"seconds": match_seconds}}
        (self.folder / "game/game.json").write_text(json.dumps(game))

    def admin(self, server, token_file="data/admin.token"):
        """A function that asks the server's admin API."""
        address = self.find(server, r"admin API at (http://[\d.:]+)")[0]
        token = (self.folder / token_file).read_text().strip()
        headers = {"Authorization": f"Bearer {token}"}
        return lambda method, path, body=None: ask(address + path, method, body, headers)

    def assert_known(self, settings):
        """The server would ignore a variable that is misspelt."""
        flags = re.findall(r"^  --(\S+)", output_of(PROGRAMS / "riposte", "serve", "--help"), re.M)
        variables = {"RIPOSTE_" + flag.upper().replace("-", "_") for flag in flags}
        self.assertEqual(set(settings) - variables, set())

    def assert_time_to_stop(self, settings, seconds):
        goodbyes, store, webhook, agones = 1, 3, 10, 7
        drain = int(settings["RIPOSTE_DRAIN_SECONDS"])
        self.assertGreater(seconds, drain + goodbyes + store + webhook + agones)
