"""Judges of quality, which read burgh's result files and the peers' alike."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score, pairwise_distances


def read_rows(file: Path | str) -> Iterator[list[str]]:
    """The rows below the header."""
    with open(file, newline="", encoding="utf-8-sig") as lines:
        rows = csv.reader(lines)
        next(rows)
        yield from rows


def read_groups(file: Path) -> dict[str, str]:
    return {row[0]: row[1] for row in read_rows(file)}


def read_points(file: Path | str) -> tuple[list[str], Any]:
    rows = list(read_rows(file))
    return [row[0] for row in rows], np.array([row[1:] for row in rows], dtype=float)


def read_marginals(file: Path) -> dict[tuple[str, str], float]:
    return {(name, value): float(probability) for name, value, probability in read_rows(file)}


def ari(homes: Path, cities: Path) -> float:
    truth, found = read_groups(homes), read_groups(cities)
    return float(adjusted_rand_score(list(truth.values()), [found[npc] for npc in truth]))


def inertia(points: Path, cities: Path) -> float:
    ids, coordinates = read_points(points)
    found = read_groups(cities)
    groups = np.array([found[npc] for npc in ids])
    members = (coordinates[groups == group] for group in np.unique(groups))
    return float(sum(((rows - rows.mean(axis=0)) ** 2).sum() for rows in members))


def correlation(points: Path, layout: Path) -> float:
    """Pearson's, between the distances of all pairs before and after projection."""

    def distances(file: Path) -> Any:
        ids, coordinates = read_points(file)
        return pairwise_distances(coordinates[np.argsort(ids)])[np.triu_indices(len(ids), 1)]

    return float(np.corrcoef(distances(points), distances(layout))[0, 1])


def gas_difference(levels: Path, points: Path) -> float:
    """The largest difference from NumPy's levels of gas, over the coordinates that were saved."""
    ids, coordinates = read_points(points)
    with np.load(levels) as theirs:
        places = {npc: place for place, npc in enumerate(theirs["ids"])}
        order = [places[npc] for npc in ids]
        expected = theirs["gas"][np.ix_(order, order[: coordinates.shape[1]])]
    return float(np.abs(np.exp(-coordinates) - expected).max())


def marginal_difference(exact: Path, answer: Path) -> float:
    found = read_marginals(answer)
    return max(abs(found[key] - wanted) for key, wanted in read_marginals(exact).items())


def sampling_error(exact: Path, characters: Path) -> float:
    """The largest difference between a value's share of the characters and its probability."""
    with characters.open(newline="", encoding="utf-8-sig") as lines:
        header, *rows = csv.reader(lines)
    counts = {name: Counter(row[i] for row in rows) for i, name in enumerate(header)}
    return max(
        abs(counts[name][value] / len(rows) - wanted)
        for (name, value), wanted in read_marginals(exact).items()
    )
