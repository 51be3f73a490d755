"""The steps that making a set and testing one have in common."""

import contextlib
import http.server
import json
import os
import re
import sqlite3
import sys
import threading
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "deploy"), str(HERE.parent / "abi")]
from lab import PROGRAMS, SOURCE, Lab, Process, output_of  # noqa: E402

SETS = HERE / "sets"
HEADER_FOLDERS = [SOURCE / "client_sdk/include", SOURCE / "shared/include"]
STORED_ROUTES = ["/v1/matches", "/v1/matches/1", "/v1/accounts/ana", "/v1/bans", "/v1/audit"]


def version() -> str:
    header = (SOURCE / "shared/include/riposte/base.h").read_text()
    return ".".join(re.findall(r"#define RP_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", header))


def rows_of(database: Path) -> dict[str, list[dict[str, Any]]]:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' "
                                    "AND name NOT LIKE 'sqlite%'").fetchall()
        return {name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")]
                for name, in tables}


class Keepsake(Lab):
    def compile_client(self, source: Path, header_folders: list[Path]) -> Path:
        """It is linked to this version's shared library."""
        program, libraries = self.folder / "client", PROGRAMS.parent / "lib"
        output_of(os.environ.get("CC", "cc"), "-Wall", "-Werror", source, "-o", program,
                  *(f"-I{folder}" for folder in header_folders),
                  f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lriposte")
        return program

    def listen_for_results(self, status: int) -> tuple[str, list[Any]]:
        """The URL of a webhook that answers so, and the list of what it has been sent."""
        results: list[Any] = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                results.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(status)
                self.end_headers()

            def log_message(self, *_: Any) -> None:
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/", results

    def serve(self, game: Path, webhook: str) -> Process:
        return self.start("riposte", "serve", game, "--listen", "127.0.0.1:0", "--admin", "0",
                          "--data", "data", "--mode", "visit", "--difficulty", "easy",
                          "--webhook", webhook, "--webhook-secret", "only for this test",
                          "--webhook-seconds", "0", "--drain-seconds", "0")

    def play(self, client: Path, server: Process) -> Process:
        status, answer = self.admin(server)("POST", "/v1/tokens", {"account": "ana", "name": "Ana"})
        self.assertLess(status, 300, answer)
        return self.start(client, "play", answer["token"])

    def seen_by(self, client: Process) -> list[str]:
        self.find(client, r"(?m)^(?:done|disconnected.*)$")
        return sorted(client.output().splitlines())

    def stored_answers(self, server: Process) -> dict[str, Any]:
        return {route: self.admin(server)("GET", route)[1] for route in STORED_ROUTES}

    def tell(self, *words: str | Path) -> Any:
        """The JSON that `riposte` prints, whatever its exit status."""
        process = self.start("riposte", *words, "--json")
        process.child.wait()
        return json.loads(process.output())
