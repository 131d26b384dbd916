"""The kernel Fisher discriminant, as regularised least squares on labels ±1."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from sklearn.model_selection import check_cv
from sklearn.utils import Tags

from srmlib._checks import Array, as_count, as_number
from srmlib._numerics import tolerance, with_ones
from srmlib.inverse import Tikhonov
from srmlib.models._base import Classifier, atomic, signs
from srmlib.models._kernels import Kernel, KernelFunction, centred_spectrum

_MAX_SAMPLES = 10_000

# Multiples of gamma="scale", and of the mean eigenvalue of the centred kernel matrix.
_WIDTHS = np.logspace(-1.5, 1.5, 7)
_LAMS = np.logspace(-5, 4, 37)


class KFDClassifier(Classifier):
    """A kernel Fisher discriminant that chooses its own λ and kernel width.

    It minimises Σ (f(xᵢ) − yᵢ)² + λ‖w‖² over f(x) = w·ψ(x) + b, for labels ±1. That w
    is Fisher's direction in feature space, with λI added to the within-class scatter.
    Fisher's criterion leaves the threshold open; here it is that of least squares.
    Several classes have an output each, and the largest wins.

    One eigendecomposition serves every λ. The time grows as n³, and more than 10,000
    samples are refused. The inputs are not scaled.

    Parameters
    ----------
    lam : float, optional
        Above 0. By default it is chosen by `cv`, on the held-out squared error.
    kernel, degree, coef0
        As in :class:`SVMClassifier`.
    gamma : "scale", "auto" or float, optional
        By default it is chosen with λ, among 7 values from 0.03 to 30 times "scale".
    cv : "loo", int or splitter
        Leave-one-out in closed form, or folds as in scikit-learn's ``GridSearchCV``.

    Attributes
    ----------
    classes_ : array
    lam_, gamma_ : float
        The values used.
    dual_coef_, intercept_ : (n,) array and float, or (n, classes) and (classes,) arrays
        f(x) is the kernel between x and the samples, times the first, plus the second.

    Examples
    --------
    >>> from srmlib import KFDClassifier
    >>> model = KFDClassifier(lam=2, kernel="linear").fit([[0], [2]], ["no", "yes"])
    >>> model.decision_function([[3]])
    array([1.])
    """

    def __init__(
        self,
        lam: float | None = None,
        kernel: str | KernelFunction = "rbf",
        gamma: float | str | None = None,
        *,
        degree: int = 3,
        coef0: float = 0.0,
        cv: Any = "loo",
    ) -> None:
        self.lam = lam
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.cv = cv

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags

    @atomic
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit inputs X, (n, d), to labels y, (n,), of any type."""
        lam = None if self.lam is None else as_number(self.lam, "lam", positive=True)
        inputs, labels = self._read_training(X, y)
        as_count(len(inputs), "the number of samples", 1, _MAX_SAMPLES)
        codes = self._read_classes(labels)
        targets = signs(codes)
        gamma = "scale" if self.gamma is None else self.gamma
        kernels = [Kernel.of(self.kernel, gamma, self.degree, self.coef0, inputs)]
        if self.gamma is None and self.kernel in ("poly", "rbf"):
            kernels = [replace(kernels[0], gamma=kernels[0].gamma * w) for w in _WIDTHS]
        # The linear kernel would lose the digits that a distant origin takes up.
        self._origin = inputs[0].copy() if self.kernel == "linear" else 0.0
        self._samples = inputs - self._origin

        self._kernel = kernels[0]
        if lam is None or len(kernels) > 1:
            folds = None
            if not isinstance(self.cv, str) or self.cv != "loo":
                folds = list(
                    check_cv(self.cv, codes, classifier=True).split(inputs, codes)
                )
            trials = [
                _best_lam(k(self._samples, self._samples), targets, lam, folds)
                for k in kernels
            ]
            best = int(np.argmin([error for error, _ in trials]))
            self._kernel, lam = kernels[best], trials[best][1]
        w = _problem(self._kernel(self._samples, self._samples), targets).solve(lam).w
        self.lam_, self.gamma_ = lam, self._kernel.gamma
        self.intercept_, self.dual_coef_ = w[0], w[1:]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return f at each row of X: (n,), or (n, classes) past two classes."""
        inputs = self._read_inputs(X) - self._origin
        return (
            self._kernel.expand(inputs, self._samples, self.dual_coef_)
            + self.intercept_
        )


def _problem(K: Array, y: Array) -> Tikhonov:
    """Return the family for w = (b, α): the eigenvectors of K are its directions."""
    values, vectors = centred_spectrum(K, 10 * tolerance(K))
    # Rounding mixes the constant, whose eigenvalue is 0, into the weakest vectors.
    U = linalg.qr(with_ones(vectors), mode="economic")[0]
    alphas = U * np.r_[0.0, 1 / values]
    X = np.vstack([-K.mean(axis=0) @ alphas, alphas])
    X[0, 0] = U[0, 0]
    return Tikhonov.from_basis(U, np.r_[np.inf, np.sqrt(values)], X, y)


def _best_lam(
    K: Array, y: Array, lam: float | None, folds: list[tuple[Any, Any]] | None
) -> tuple[float, float]:
    """Return the least held-out squared error, and the λ that gives it."""
    spread = max(np.diag(K).mean() - K.mean(), 0.0) or 1.0
    lams = _LAMS * spread if lam is None else np.array([lam])
    if folds is None:
        errors = _problem(K, y).criterion("loo", lams)
    else:
        errors = np.zeros(len(lams))
        for train, test in folds:
            held = with_ones(K[np.ix_(test, train)]), y[test]
            problem = _problem(K[np.ix_(train, train)], y[train])
            errors += len(test) * problem.criterion("holdout", lams, validation=held)
    return float(errors.min()), float(lams[errors.argmin()])
