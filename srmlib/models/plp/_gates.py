"""The gates N of a narrow PLP, which the published method leaves open."""

import numpy as np
from scipy.optimize import minimize

from srmlib._checks import Array
from srmlib._numerics import activate, with_ones
from srmlib.models.plp._sample import Sample

# With this bias and no other weight, either gate is 1 to the last bit.
OPEN = 40.0

# More rows than this hardly move the gates; the linear weights still see them all.
_MAX_ROWS = 10_000


def random_gates(
    X: Array, m: int, steepness: float, rng: np.random.RandomState
) -> Array:
    """Return one gate that is always open, and m − 1 that switch within the data.

    Each is centred on a sample and faces along the difference of two others, so it
    varies where the data do. Its argument has the deviation `steepness` over X.
    """
    (n, d), X = X.shape, _rounded(X)
    N = np.zeros((m, d + 1))
    N[0, 0] = OPEN
    if n > 1:
        centre, tail = rng.randint(n, size=(2, m - 1))
        W = X[(tail + rng.randint(1, n, size=m - 1)) % n] - X[tail]
        spread = (X[:: 1 + n // _MAX_ROWS] @ W.T).std(axis=0)
        W *= steepness / np.where(spread > 0, spread, np.inf)[:, None]
        N[1:] = np.c_[-np.sum(W * X[centre], axis=1), W]
    return N


def additive_gates(X: Array, each: int, steepness: float) -> Array:
    """Return one open gate, and `each` along every input, centred on its quantiles."""
    d = X.shape[1]
    centres = np.quantile(X, (np.arange(each) + 0.5) / each, axis=0).ravel()
    gates = steepness * np.c_[-centres, np.tile(np.eye(d), (each, 1))]
    return np.vstack([np.r_[OPEN, np.zeros(d)], gates])


class GateTraining:
    """The weighted mean loss of a PLP plus a decay, as a function of N and L together.

    The first gate stays open and is not among the variables. With `hinge`, an output
    beyond its label costs nothing.
    """

    def __init__(
        self, sample: Sample, m: int, activation: str, decay: float, hinge: bool
    ) -> None:
        self.X, self.y = with_ones(_rounded(sample.X)), _rounded(sample.y)
        self.weights = _rounded(sample.weights / sample.weights.sum())[:, None]
        self.m, self.activation, self.hinge = m, activation, hinge
        self.decay = decay / len(self.X)

    def layers(self, z: Array) -> tuple[Array, Array]:
        """Return N, (m, d + 1), and L, (k m, d + 1)."""
        rows = z.reshape(-1, self.X.shape[1])
        N = np.zeros((self.m, rows.shape[1]))
        N[0, 0], N[1:] = OPEN, rows[: self.m - 1]
        return N, rows[self.m - 1 :]

    def objective(self, z: Array) -> tuple[float, Array]:
        """Return the value and the gradient."""
        (N, L), X, y = self.layers(z), self.X, self.y
        gate, slope = activate(X @ N.T, self.activation)
        linear = (X @ L.T).reshape(len(X), -1, self.m)
        f = np.einsum("skj,sj->sk", linear, gate)
        errors = np.where(self.hinge & (f * y > 1), 0.0, f - y)
        losses = errors**2
        errors *= self.weights
        by_gate = np.einsum("sk,skj->sj", errors, linear) * slope
        by_linear = (errors[:, :, None] * gate[:, None, :]).reshape(len(X), -1)
        gradient = (np.hstack([by_gate[:, 1:], by_linear]).T @ X).ravel()
        value = np.vdot(self.weights, losses.sum(axis=1)) + self.decay * z @ z
        return float(value), 2 * (gradient + self.decay * z)


def train_gates(
    sample: Sample,
    start: Array,
    activation: str,
    decay: float,
    hinge: bool,
    iterations: int,
    rng: np.random.RandomState,
) -> tuple[Array, Array]:
    """Return N and L, (m, d + 1, k), after a budget of L-BFGS steps from L = 0."""
    if len(sample) > _MAX_ROWS:
        sample = sample[rng.choice(len(sample), _MAX_ROWS, replace=False)]
    training = GateTraining(sample, len(start), activation, decay, hinge)
    z = np.r_[start[1:].ravel(), np.zeros(start.size * sample.y.shape[1])]
    options = {"maxiter": iterations, "ftol": 1e-7, "gtol": 0.0}
    z = minimize(training.objective, z, jac=True, method="L-BFGS-B", options=options).x
    N, L = training.layers(z)
    return N, L.reshape(-1, *N.shape).transpose(1, 2, 0)


def _rounded(values: Array) -> Array:
    """Drop the last digits, which a change of units alters and training magnifies."""
    return np.ldexp(np.round(np.ldexp(values, 24)), -24)
