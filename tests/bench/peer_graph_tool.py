"""The planted partition model, by graph-tool."""

import graph_tool
import numpy as np
from graph_tool.inference import PPBlockState, minimize_blockmodel_dl
from peer import Trial, read_ties, serve


def planted(trial: Trial, graph: str) -> None:
    """planted partition, best of 5"""
    ids, ties = read_ties(graph)
    network = graph_tool.Graph(directed=False)
    network.add_vertex(len(ids))
    network.add_edge_list(ties)
    graph_tool.seed_rng(trial.seed)
    np.random.seed(trial.seed)
    with trial.clock():
        fits = [minimize_blockmodel_dl(network, state=PPBlockState) for _ in range(5)]
        for fit in fits:
            fit.multiflip_mcmc_sweep(beta=np.inf, niter=200)
        best = min(fits, key=PPBlockState.entropy)
    trial.save_cities(ids, best.get_blocks().a)


serve(f"graph-tool {graph_tool.__version__.split()[0]}", planted)
