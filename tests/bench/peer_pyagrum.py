"""Exact marginals and sampling by pyAgrum."""

import os
from typing import Any

import pyagrum
from peer import Trial, serve


def infer(trial: Trial, rules: str, engine: Any) -> None:
    network = pyagrum.loadBN(rules)
    with trial.clock():
        inference = engine(network)
        inference.makeInference()
        marginals = {name: inference.posterior(name) for name in network.names()}
    rows = (
        (name, value, probability)
        for name, marginal in marginals.items()
        for value, probability in zip(network[name].labels(), marginal.tolist(), strict=True)
    )
    trial.save("answer.csv", "attribute,value,probability", rows)


def lazy(trial: Trial, rules: str) -> None:
    """lazy propagation"""
    infer(trial, rules, pyagrum.LazyPropagation)


def shafer_shenoy(trial: Trial, rules: str) -> None:
    """Shafer-Shenoy"""
    infer(trial, rules, pyagrum.ShaferShenoyInference)


def sample(trial: Trial, rules: str, count: int) -> None:
    """`drawSamples`"""
    network = pyagrum.loadBN(rules)
    pyagrum.initRandom(trial.seed)
    with trial.clock():
        generator = pyagrum.BNDatabaseGenerator(network)
        generator.drawSamples(count)
    generator.toCSV(str(trial.folder / "characters.csv"))


pyagrum.setNumberOfThreads(int(os.environ["OMP_NUM_THREADS"]))
serve(f"pyAgrum {pyagrum.__version__}", lazy, shafer_shenoy, sample)
