"""Runs `riposte` on generated files, under a cap on memory and processor time."""
import json
import os
import re
import resource
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

MEMORY_BYTES = 2 << 30
PROCESSOR_SECONDS = 20
COUNTER = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null")

Object = dict[str, object]
Files = Object  # by path: bytes, text, or what is written as JSON


@dataclass(frozen=True)
class Input:
    files: Files
    arguments: tuple[str, ...] = ("check", ".")


Maker = Callable[[int], Input]


@dataclass(frozen=True)
class Outcome:
    status: int  # negative for a signal
    output: str
    seconds: float  # of processor time
    peak_mebibytes: int


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")


def apply_caps() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def attempt(program: Path, given: Input, wrapper: tuple[str, ...] = ()) -> Outcome:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        write(given.files, Path(folder))
        process = subprocess.Popen([*wrapper, str(program), *given.arguments], cwd=folder,
                                   stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                   preexec_fn=apply_caps)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        return Outcome(process.returncode, log.read().decode(errors="replace"),
                       usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def count_instructions(program: Path, given: Input) -> float:
    output = attempt(program, given, COUNTER).output
    found = re.search(r"I\s+refs:\s+([\d,]+)", output)
    if found is None:
        raise RuntimeError(f"valgrind counted nothing:\n{output[-500:]}")
    return float(found[1].replace(",", ""))
