"""Runs one program, and takes its wall time and peak memory."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
CORES = len(os.sched_getaffinity(0))


class Skipped(Exception):
    """Something that the rest of a section needs is absent."""


class Failed(Exception):
    """A program under measurement failed."""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    megabytes: float


@cache
def scratch() -> tempfile.TemporaryDirectory[str]:
    """It lies in the build folder, since /tmp may be memory and so flatter the writing of files."""
    return tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD)


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=scratch().name))


def execute(command: Sequence[object], **environment: object) -> Finished:
    """GNU time reads the peak memory, since a direct child's peak starts from this process's."""
    peak = Path(scratch().name, "peak")
    words = [str(word) for word in command]
    environment.setdefault("BURGH_CACHE_DIR", Path(scratch().name, "cache"))
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    peak.unlink(missing_ok=True)  # some file systems flush a file that is overwritten
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format=%M", f"--output={peak}", *words],
        env=variables,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise Failed(f"{' '.join(words)}\n{done.stderr}")
    return Finished(done.stdout, seconds, int(peak.read_text()) * 1024 / 1e6)
