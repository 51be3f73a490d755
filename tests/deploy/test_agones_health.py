"""Agones hears of no health while a worker is stuck."""

import ctypes
import unittest
from pathlib import Path

from fleet import Member

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207


def ptrace(request, thread):
    return ctypes.CDLL(None).ptrace(request, thread, None, None) == 0


class Health(Member):
    def worker_thread(self):
        threads = Path(f"/proc/{self.server.child.pid}/task").iterdir()
        return next((int(each.name) for each in threads
                     if (each / "comm").read_text() == "worker\n"), None)

    def test_health_is_reported_only_while_the_workers_run(self):
        self.make_sidecar()
        self.serve("--admin", "0")
        admin = self.admin(self.server)
        worker = self.until(self.worker_thread)
        if not ptrace(PTRACE_SEIZE, worker):
            self.skipTest("this system lets no test hold a thread of its child")
        try:
            ptrace(PTRACE_INTERRUPT, worker)
            self.until(lambda: admin("GET", "/healthz")[0] != 200)
            self.sidecar.listen()
            self.await_rounds()
            self.assertEqual(self.sidecar.paths(), [])
        finally:
            ptrace(PTRACE_DETACH, worker)
        self.until(lambda: "/health" in self.sidecar.paths())


if __name__ == "__main__":
    unittest.main()
