"""Projection, k-means and spectral clustering by scikit-learn."""

import numpy as np
import sklearn
from judges import read_points
from peer import Trial, read_ties, serve
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.decomposition import PCA
from sklearn.manifold import MDS


def project(trial: Trial, points: str, from_pca: bool) -> None:
    ids, coordinates = read_points(points)
    model = MDS(n_init=1 if from_pca else 4, normalized_stress=False, random_state=trial.seed)
    with trial.clock():
        start = PCA(2, random_state=trial.seed).fit_transform(coordinates) if from_pca else None
        layout = model.fit_transform(coordinates, init=start)
    trial.save("points.csv", "id,x,y", zip(ids, *layout.T, strict=True))


def smacof(trial: Trial, points: str) -> None:
    """SMACOF, 4 random starts"""
    project(trial, points, from_pca=False)


def smacof_from_pca(trial: Trial, points: str) -> None:
    """SMACOF from PCA"""
    project(trial, points, from_pca=True)


def kmeans(trial: Trial, points: str, k: int) -> None:
    """k-means, 10 starts"""
    ids, coordinates = read_points(points)
    with trial.clock():
        groups = KMeans(k, n_init=10, random_state=trial.seed).fit_predict(coordinates)
    trial.save_cities(ids, groups)


def spectral(trial: Trial, graph: str, k: int) -> None:
    """spectral"""
    ids, ties = read_ties(graph)
    sources, targets = np.transpose(ties)
    adjacency = np.zeros((len(ids), len(ids)))
    adjacency[sources, targets] = adjacency[targets, sources] = 1
    model = SpectralClustering(k, affinity="precomputed", random_state=trial.seed)
    with trial.clock():
        groups = model.fit_predict(adjacency)
    trial.save_cities(ids, groups)


serve(f"scikit-learn {sklearn.__version__}", smacof, smacof_from_pca, kmeans, spectral)
