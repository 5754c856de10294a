"""What the peers' scripts share. Each is run as: peer_LIBRARY.py TASK TRIALS_AS_JSON

A task loads its input, does its work under `trial.clock()`, and saves its result in the form that
burgh does, so that one judge reads both.
"""

import csv
import json
import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass
class Trial:
    folder: Path
    seed: int
    seconds: float = 0

    @contextmanager
    def clock(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - start

    def save(self, file: str, header: str, rows: Iterable[Iterable[object]]) -> None:
        with open(self.folder / file, "w", newline="") as out:
            print(header, file=out)
            csv.writer(out).writerows(rows)

    def save_cities(self, ids: Iterable[str], groups: Iterable[int]) -> None:
        self.save("cities.csv", "id,group", zip(ids, groups, strict=True))


@cache
def read_ties(file: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The ids in order of appearance, and the ties as pairs of places in that list."""
    places: dict[str, int] = {}
    ties = []
    with open(file, newline="") as lines:
        rows = csv.reader(lines)
        next(rows)
        for source, target, *_ in rows:
            place = places.setdefault(source, len(places))
            if target:
                ties.append((place, places.setdefault(target, len(places))))
    return list(places), ties


def serve(library: str, *tasks: Callable[..., None]) -> None:
    """Runs the task that the command line names. Its docstring is its label in the tables."""
    idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    task = next(task for task in tasks if task.__name__ == sys.argv[1])
    seconds = []
    for request in json.loads(sys.argv[2]):
        trial = Trial(Path(request["folder"]), request["seed"])
        task(trial, **request["settings"])
        seconds.append(trial.seconds)
    name = f"{library} {task.__doc__}"
    json.dump({"name": name, "seconds": seconds, "idle_megabytes": idle}, sys.stdout)
