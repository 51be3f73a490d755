"""The systemd unit is sound, and allows what a real server does."""

import os
import re
import shutil
import signal

from lab import PROGRAMS, SOURCE, Lab, output_of
from sidecar import Sidecar

UNIT = (SOURCE / "deploy/systemd/riposte.service").read_text()


def values_of(key):
    return re.findall(rf"^{key}=(.*)", UNIT, re.MULTILINE)


def calls_in(names):
    calls = set()
    for name in names:
        if name.startswith("@"):
            listing = output_of("systemd-analyze", "syscall-filter", name)
            calls |= calls_in(re.findall(r"^ +([@\w-]+)$", listing, re.MULTILINE))
        else:
            calls.add(name)
    return calls


class Unit(Lab):
    def test_systemd_finds_no_fault_and_little_exposure(self):
        unit = self.folder / "riposte.service"
        unit.write_text(UNIT.replace("ExecStart=", f"ExecStart={PROGRAMS}/"))
        self.assertEqual(output_of("systemd-analyze", "verify", unit), "")
        output_of("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)

    def test_its_settings_exist(self):
        settings = dict(value.split("=") for value in values_of("Environment"))
        self.assert_known(settings)
        self.assert_time_to_stop(settings, int(values_of("TimeoutStopSec")[0]))

    def trace_a_match(self):
        """With the admin API, a webhook, a replay, a reload and a drain."""
        backend = Sidecar()
        backend.route = lambda *_: {}
        backend.listen()
        self.addCleanup(backend.close)
        self.write_game(match_seconds=1)
        tracer = self.start(
            shutil.which("strace"), "--follow-forks", "--output=trace", "--daemonize",
            PROGRAMS / "riposte", "serve", "game", "--listen", "127.0.0.1:0", "--admin", "0",
            "--data", "data", "--workers", "2", "--watch", "--webhook-secret", "s" * 32,
            "--webhook", f"http://localhost:{backend.port}/")
        self.start("riposte-bots", self.find(tracer, r"listening on (\S+)")[0])
        admin = self.admin(tracer)
        self.find(tracer, "joined")
        self.assertEqual(admin("POST", "/v1/tokens", {"account": "ana"})[0], 201)
        self.assertLess(admin("POST", "/v1/reload")[0], 300)
        os.kill(tracer.child.pid, signal.SIGTERM)
        self.finish(tracer)
        self.assertTrue(backend.exchanges)
        return (self.folder / "trace").read_text()

    def test_its_filters_allow_every_system_call_of_a_match(self):
        trace = self.trace_a_match()
        allowed = set()
        for value in values_of("SystemCallFilter"):
            calls = calls_in(value.lstrip("~").split())
            allowed = allowed - calls if value.startswith("~") else allowed | calls
        if os.geteuid() == 0:
            allowed.add("fchown")  # which SQLite calls only as root
        made = set(re.findall(r"^\d+ +(\w+)\(", trace, re.MULTILINE))
        self.assertIn("fdatasync", made)
        self.assertEqual(made - allowed, set())
        families = set(re.findall(r"socket\((AF_\w+)", trace))
        self.assertLessEqual(families, set(values_of("RestrictAddressFamilies")[0].split()))
        self.assertNotRegex(trace, r"PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC")
