"""Diffusion by a dense inverse."""

import numpy as np
from peer import Trial, read_ties, serve

DECAY = 0.99


def inverse(trial: Trial, graph: str) -> None:
    """`inv`"""
    ids, ties = read_ties(graph)
    sources, targets = np.transpose(ties)
    system = np.eye(len(ids))
    system[sources, targets] = system[targets, sources] = 1
    system *= -DECAY / system.sum(axis=1, keepdims=True)
    system[np.diag_indices_from(system)] += 1
    with trial.clock():
        gas = np.linalg.inv(system)
    gas[np.diag_indices_from(gas)] -= 1  # aP (I - aP)^-1 = (I - aP)^-1 - I
    np.savez(trial.folder / "gas.npz", ids=ids, gas=gas)


serve(f"NumPy {np.__version__}", inverse)
