"""AdaBoost with a soft margin, on small networks of radial basis functions."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.utils import check_random_state

from srmlib._checks import Array, as_count, as_number, check_size
from srmlib._numerics import with_ones
from srmlib.models._base import Classifier, atomic, signs

# A network that makes no mistake would otherwise get an infinite vote.
_MAX_VOTE = 5.0
_DECAY = 1e-6


@dataclass(frozen=True, eq=False)
class _Network:
    """Gaussian bumps and a constant, with the output clipped to ±1."""

    centres: Array
    squared_widths: Array
    w: Array

    def __call__(self, X: Array) -> Array:
        return np.clip(_bumps(X, self.centres, self.squared_widths) @ self.w, -1, 1)


class AdaBoostRegClassifier(Classifier):
    """AdaBoost that learns to distrust the samples on which it has leant most.

    Round t fits a network hₜ under sample weights wₜ, and gives it the vote bₜ. Plain
    AdaBoost takes both from Σᵢ exp(−mᵢ), with margins mᵢ = Σₜ bₜ yᵢ hₜ(xᵢ), and ends by
    attending only to the outliers. Following Rätsch, Onoda and Müller (2001), each
    margin is softened by the sample's influence so far, here C Σₜ bₜ (n wₜᵢ − 1).

    The details are our own, and are kept simple. The credit is linear in the influence,
    and only a network's output weights are trained: its centres are samples, drawn by
    weight, and a width is the distance to the nearest other one. X is not scaled.
    Boosting magnifies rounding, so one seed can give other votes on another machine.
    Time and memory are linear in n; n × centres may be 500 million.

    Parameters
    ----------
    C : float
        The distrust. At 0 this is AdaBoost, and as it grows the weights stay uniform.
    centres : int
        The size of each network, from 2 to 1,000.
    rounds : int
    random_state : int or RandomState, optional

    Attributes
    ----------
    classes_ : array
        Past two classes, each is boosted against the rest and the largest output wins.
    influence_ : (n,) or (n, classes) array
        The mean weight of each training sample over the rounds, by their votes.

    Examples
    --------
    >>> from sklearn.datasets import make_moons
    >>> from srmlib import AdaBoostRegClassifier
    >>> X, y = make_moons(200, noise=0.2, random_state=0)
    >>> AdaBoostRegClassifier(random_state=0).fit(X, y).predict([[0, 1], [1, -0.5]])
    array([0, 1])
    """

    def __init__(
        self,
        C: float = 0.1,
        centres: int = 10,
        *,
        rounds: int = 100,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.C = C
        self.centres = centres
        self.rounds = rounds
        self.random_state = random_state

    @atomic
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit inputs X, (n, d), to labels y, (n,), of any type."""
        C, rounds = as_number(self.C, "C"), as_count(self.rounds, "rounds", 1)
        centres = as_count(self.centres, "centres", 2, 1000)
        inputs, labels = self._read_training(X, y)
        check_size((len(inputs), centres), "X, expanded by the centres,")
        codes = self._read_classes(labels)
        # Only ratios of distances matter, so take a unit in which they cannot overflow.
        self._unit = float(np.ptp(inputs / 2, axis=0).max()) or 1.0
        rng, targets = check_random_state(self.random_state), signs(codes)
        runs = [
            _boost(inputs / self._unit, column, C, centres, rounds, rng)
            for column in targets.reshape(len(inputs), -1).T
        ]
        self._ensembles = [ensemble for ensemble, _ in runs]
        self.influence_ = np.column_stack([mu for _, mu in runs]).reshape(targets.shape)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the vote, from −1 to 1: (n,), or (n, classes) past two classes."""
        inputs = self._read_inputs(X) / self._unit
        f = np.column_stack([sum(b * h(inputs) for b, h in e) for e in self._ensembles])
        return f[:, 0] if len(self.classes_) == 2 else f


def _boost(
    X: Array, y: Array, C: float, centres: int, rounds: int, rng: np.random.RandomState
) -> tuple[list[tuple[float, _Network]], Array]:
    """Return the networks with votes that sum to 1, and each sample's influence."""
    soft, influence, ensemble = np.zeros(len(X)), np.zeros(len(X)), []
    for _ in range(rounds):
        weights = softmax(-soft)
        network, outputs = _fit_network(X, y, weights, centres, rng)
        gains = y * outputs + C * (len(X) * weights - 1)
        vote = _vote(soft, gains)
        soft += vote * gains
        influence += vote * weights
        ensemble.append((vote, network))
    total = sum(vote for vote, _ in ensemble) or 1.0
    return [(vote / total, h) for vote, h in ensemble], influence / total


def _vote(soft: Array, gains: Array) -> float:
    """Return the b that minimises the convex function Σ exp(−soft − b gains)."""

    def descent(b: float) -> float:
        exponents = -soft - b * gains
        return float(np.exp(exponents - exponents.max()) @ gains)

    if descent(0.0) <= 0:
        return 0.0
    return _MAX_VOTE if descent(_MAX_VOTE) >= 0 else brentq(descent, 0.0, _MAX_VOTE)


def _fit_network(
    X: Array, y: Array, weights: Array, size: int, rng: np.random.RandomState
) -> tuple[_Network, Array]:
    """Return a network fitted by weighted least squares, and its outputs on X."""
    centres = X[rng.choice(len(X), size, p=weights)]
    gaps = cdist(centres, centres, "sqeuclidean")
    squared_widths = np.where(gaps > 0, gaps, np.inf).min(axis=1)
    A = _bumps(X, centres, squared_widths)
    weighted = A.T * weights
    w: Any = np.linalg.solve(weighted @ A + _DECAY * np.eye(size + 1), weighted @ y)
    return _Network(centres, squared_widths, w), np.clip(A @ w, -1, 1)


def _bumps(X: Array, centres: Array, squared_widths: Array) -> Array:
    return with_ones(np.exp(cdist(X, centres, "sqeuclidean") / (-2 * squared_widths)))
