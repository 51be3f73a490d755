#!/usr/bin/env python3
"""Usage: tests/promises/make_set.py

Makes sets/VERSION.tar.xz with the programs in build/bin, or in PROGRAM_FOLDER. Run it for each
release, with all the programs built. It never replaces a set. docs/promises.md says what one holds.
"""

import json
import shutil
import sys
import tarfile
import time
from pathlib import Path
from typing import Any

import interface
from keepsake import HEADER_FOLDERS, HERE, PROGRAMS, SETS, SOURCE, Keepsake
from keepsake import output_of, rows_of, version

CHANGES = [("PATCH", "/v1/accounts/ana", {"loadout": "plain"}),
           ("POST", "/v1/bans", {"account": "mallory", "reason": "Zoë’s word"}),
           ("POST", "/v1/bans", {"address": "203.0.113.0/24", "reason": "a range"})]


def copy_sources(kept: Path) -> None:
    shutil.copytree(HERE / "game", kept / "game")
    for folder in HEADER_FOLDERS:
        shutil.copytree(folder, kept / "include", dirs_exist_ok=True)
    shutil.copy(HERE / "client.c", kept)
    shutil.copy(SOURCE / "tests/abi/abi.txt", kept)
    (kept / "interface.txt").write_text("\n".join(sorted(interface.of_this_version(PROGRAMS))))


def record(lab: Keepsake, kept: Path) -> dict[str, Any]:
    """Plays a match. The webhook refuses its result, which so stays in the outbox."""
    webhook, results = lab.listen_for_results(503)
    server = lab.serve(kept / "game", webhook)
    admin = lab.admin(server)
    seen = lab.seen_by(lab.play(lab.compile_client(kept / "client.c", HEADER_FOLDERS), server))
    lab.assertIn("done", seen)
    time.sleep(1)  # a spectator is shown the past
    session = admin("GET", "/v1/sessions")[1]["sessions"][0]["name"]
    lab.assertLess(admin("POST", f"/v1/sessions/{session}/end-match")[0], 300)
    lab.until(lambda: results)
    for change in CHANGES:
        lab.assertLess(admin(*change)[0], 300)
    answers = lab.stored_answers(server)
    output_of(PROGRAMS / "riposte", "db", "backup", kept / "riposte.db",
              "--data", lab.folder / "data")
    server.child.terminate()
    lab.finish(server)
    replay = shutil.copy(next((lab.folder / "data/replays").iterdir()), kept / "match.replay")
    lab.assertEqual(lab.tell("replay", "verify", replay)["outcome"], "same")
    rows = rows_of(kept / "riposte.db")
    lab.assertEqual([table for table in rows if not rows[table]], [], "fill these tables too")
    return {"seen": seen, "answers": answers, "result": results[0], "rows": rows,
            "replay": lab.tell("replay", "info", replay)}


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main() -> None:
    archive = SETS / f"{version()}.tar.xz"
    if sys.argv[1:]:
        sys.exit(__doc__)
    if archive.exists():
        sys.exit(f"{archive} is there already")
    if missing := [name for name in interface.PROGRAM_NAMES if not (PROGRAMS / name).exists()]:
        sys.exit(f"{PROGRAMS} lacks {', '.join(missing)}")
    lab = Keepsake()
    lab.setUp()
    try:
        kept = lab.folder / "kept"
        copy_sources(kept)
        (kept / "facts.json").write_text(json.dumps(record(lab, kept), indent=1))
        with tarfile.open(archive, "x:xz") as packed:
            packed.add(kept, ".", filter=without_owner)
    finally:
        lab.doCleanups()
    print(f"made {archive}")


if __name__ == "__main__":
    main()
