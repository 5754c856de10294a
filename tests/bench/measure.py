"""Measures a stage of burgh, the whole program, or a peer, over several trials.

Trial i has the seed i, the ith input and an output folder of its own.
"""

import json
import os
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from process import BUILD, CORES, HERE, Skipped, execute, new_folder

Settings = Mapping[str, object]


@dataclass(frozen=True)
class Options:
    threads: int  # for both sides of a comparison
    once: bool

    def trials(self, usual: int) -> int:
        return 1 if self.once else usual


@dataclass(frozen=True)
class Measure:
    name: str
    threads: int
    seconds: float  # the median
    megabytes: float  # the most
    folders: list[Path]

    def median_of(self, judge: Callable[[Path], float], file: str) -> float:
        return median(judge(folder / file) for folder in self.folders)

    def metric(self, stage: str, name: str) -> float:
        """The median of one of burgh's own metrics."""
        files = (folder / "metrics.json" for folder in self.folders)
        return median(float(json.loads(file.read_text())[stage][name]) for file in files)


@dataclass(frozen=True)
class Laps:
    seconds: dict[str, float]  # by the stage's path
    megabytes: float
    folder: Path


def laps(pipeline: Path | str, settings: Settings, threads: int = 1, seed: int = 1) -> Laps:
    """Runs a pipeline once under the stopwatch."""
    folder = new_folder()
    pairs = [word for setting in settings.items() for word in setting]
    done = execute([BUILD / "tests/bench/stopwatch", pipeline, folder, threads, seed, *pairs])
    lines = (line.split("\t") for line in done.output.splitlines())
    return Laps({path: float(seconds) for path, seconds in lines}, done.megabytes, folder)


def stage(pipeline: Path | str, path: str, trials: Sequence[Settings], threads: int) -> Measure:
    """Times the stage at `path`, in a new process for each trial."""
    runs = [laps(pipeline, settings, threads, seed) for seed, settings in enumerate(trials, 1)]
    seconds = median(run.seconds[path] for run in runs)
    megabytes = max(run.megabytes for run in runs)
    return Measure("burgh", threads, seconds, megabytes, [run.folder for run in runs])


def program(words: Sequence[object], settings: Settings, trials: int) -> Measure:
    """Times the burgh program from start to exit, on all cores and without the cache."""
    sets = [f"--set={name}={value}" for name, value in settings.items()]
    command = [BUILD / "burgh", *words, *sets, "--no-cache", "--quiet", f"--jobs={CORES}"]
    folders = [new_folder() for _ in range(trials)]
    runs = [execute([*command, f"--out={out}", f"--seed={i}"]) for i, out in enumerate(folders, 1)]
    seconds = median(run.seconds for run in runs)
    return Measure("burgh", CORES, seconds, max(run.megabytes for run in runs), folders)


def python_for(library: str) -> str:
    if library != "pyagrum":
        return sys.executable
    python = shutil.which(os.environ.get("BURGH_PYAGRUM_PYTHON", ""))
    if not python:
        raise Skipped("pyAgrum is absent; install micromamba, or set BURGH_PYAGRUM_PYTHON")
    return python


def peer(library: str, task: str, trials: Sequence[Settings], threads: int) -> Measure:
    """Times a task of peer_LIBRARY.py, with all trials in one process: see peer.py."""
    folders = [new_folder() for _ in trials]
    request = [
        {"folder": folder, "seed": seed, "settings": settings}
        for seed, (folder, settings) in enumerate(zip(folders, trials, strict=True), 1)
    ]
    done = execute(
        [python_for(library), HERE / f"peer_{library}.py", task, json.dumps(request, default=str)],
        OMP_NUM_THREADS=threads,
        OPENBLAS_NUM_THREADS=threads,
    )
    answer = json.loads(done.output)
    megabytes = done.megabytes - answer["idle_megabytes"]
    return Measure(answer["name"], threads, median(answer["seconds"]), megabytes, folders)
