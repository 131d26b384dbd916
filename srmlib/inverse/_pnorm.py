"""Least squares with a p-norm penalty or constraint, through cvxpy."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from srmlib._checks import Array, as_number, as_system
from srmlib._numerics import norm
from srmlib.inverse._conic import p_norm, solve_conic
from srmlib.inverse._tikhonov import Tikhonov

#: The largest min(n, p) × p given to the interior-point solver.
_MAX_ENTRIES = 4_000_000


@dataclass(frozen=True, eq=False)
class PNormSolution:
    """The result of :func:`pnorm` or :func:`lasso`.

    Attributes
    ----------
    w : array
        The solution, with an entry for each column of A.
    lam : float
        The λ of the penalised problem that has this solution; after a constrained
        fit, that is the constraint's multiplier.
    residual_norm, penalty_norm : float
        ‖Aw − y‖ and the p-norm of w, neither raised to a power.

    Examples
    --------
    >>> from srmlib.inverse import lasso
    >>> fit = lasso([[1, 0], [0, 1]], [3, 0.5], radius=2)
    >>> print(f"λ = {fit.lam:.2f}, ‖w‖₁ = {fit.penalty_norm:.2f}")
    λ = 2.00, ‖w‖₁ = 2.00
    """

    w: Array
    lam: float
    residual_norm: float
    penalty_norm: float


def lasso(
    A: ArrayLike, y: ArrayLike, *, lam: float | None = None, radius: float | None = None
) -> PNormSolution:
    """Minimise ‖Aw − y‖² + λ‖w‖₁, or ‖Aw − y‖² subject to ‖w‖₁ ≤ radius.

    This is :func:`pnorm` with p = 1. The coefficients that the lasso drops are exactly
    0. scikit-learn's ``Lasso(alpha)`` without an intercept has λ = 2 n alpha.

    Examples
    --------
    >>> from srmlib.inverse import lasso
    >>> lasso([[1, 0], [0, 1]], [3, 0.5], lam=2).w
    array([2., 0.])
    """
    return pnorm(A, y, 1, lam=lam, radius=radius)


def pnorm(
    A: ArrayLike,
    y: ArrayLike,
    p: float,
    *,
    lam: float | None = None,
    radius: float | None = None,
) -> PNormSolution:
    """Minimise ‖Aw − y‖² + λ Σ abs(wᵢ)ᵖ, or ‖Aw − y‖² subject to ‖w‖ₚ ≤ radius.

    The solver aims for twelve digits of the objective and accepts no fewer than seven.
    Along a direction in which the objective is that flat, w is not determined.

    Parameters
    ----------
    A : array_like, 2-D
        min(rows, columns) × columns is at most 4 million.
    y : array_like, 1-D
    p : float
        At least 1, below which the problem is not convex. For p = inf the penalty is
        λ max abs(wᵢ).
    lam, radius : float
        Give exactly one. λ = 0, or a radius that does not bind, gives a least-squares
        solution.

    Raises
    ------
    RuntimeError
        If the solver cannot reach an accurate solution.

    Examples
    --------
    >>> from srmlib.inverse import pnorm
    >>> pnorm([[1, 0], [0, 1]], [3, 0.5], float("inf"), radius=1).w.round(4)
    array([1. , 0.5])
    """
    A, y = as_system(A, y, (1,))
    if p != math.inf and as_number(p, "p") < 1:
        raise ValueError(f"p must be ≥ 1, or the problem is not convex; not {p!r}")
    if (lam is None) == (radius is None):
        raise ValueError("give exactly one of lam and radius")
    lam = None if lam is None else as_number(lam, "lam")
    radius = None if radius is None else as_number(radius, "radius")
    if min(A.shape) * A.shape[1] > _MAX_ENTRIES:
        raise ValueError(
            f"A is too large: shape {A.shape} has min(rows, columns) × columns past "
            f"{_MAX_ENTRIES:,}; for a large lasso use scikit-learn's Lasso"
        )
    w = Tikhonov(A, y).solve(0).w if not lam else None
    if w is not None and (radius is None or p_norm(w, p) <= radius):
        lam = 0.0
    else:
        w, lam = solve_conic(A, y, float(p), lam, radius)
    return PNormSolution(w, lam, float(norm(A @ w - y)), p_norm(w, p))
