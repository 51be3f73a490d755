"""The command line that every generator has."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path


def write_or_check(files: dict[Path, str]) -> None:
    """Writes the files. With --check, it instead exits with 1 if any of them would change."""
    parser = argparse.ArgumentParser(description="Generates files from the public headers.")
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    only_checks = parser.parse_args().check
    stale = [path for path, text in files.items()
             if not path.exists() or path.read_text(encoding="utf-8") != text]
    if only_checks and stale:
        sys.exit("\n".join(f"{path} is out of date: run {sys.argv[0]}" for path in stale))
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[path], encoding="utf-8")
