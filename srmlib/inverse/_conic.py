"""Scale a p-norm problem, give it to an interior-point solver, sharpen the answer."""

import contextlib
import math
import warnings
from typing import Any

import numpy as np
from scipy import linalg

from srmlib._checks import Array
from srmlib._numerics import norm, tolerance


def p_norm(w: Array, p: float) -> float:
    """Return ‖w‖ₚ, without raising anything very large or small to a power."""
    largest = float(np.abs(w).max())
    return largest and largest * float(np.linalg.norm(w / largest, p))


def solve_conic(
    A: Array, y: Array, p: float, lam: float | None, radius: float | None
) -> tuple[Array, float]:
    """Return w and λ, given either λ > 0 or a radius that least squares exceeds."""
    power = 1.0 if p == math.inf else p  # of the norm, in the penalty
    unit = float(norm(y)) or 1.0
    dual = math.inf if p == 1 else 1 / (1 - 1 / p)
    pull = 2 * p_norm(A.T @ (y / unit), dual)  # the misfit's slope at w = 0, over unit
    zero = np.zeros(A.shape[1])
    if lam is None:
        assert radius is not None
        if radius == 0:
            return zero, pull * unit if power == 1 else math.inf
        bound = radius
    else:
        if pull == 0 or (power == 1 and lam / unit >= pull):
            return zero, lam
        # Two bounds on ‖w‖: from the objective at w = 0, and from stationarity.
        logs = [(2 * math.log(unit) - math.log(lam)) / power]
        if power > 1:
            ratio = math.log(pull) + math.log(unit) - math.log(power * lam)
            logs.append(ratio / (power - 1))
        bound = math.exp(min(*logs, 700.0))
        if bound == 0:
            return zero, lam

    # Measure each unknown in the most that either term lets it be. Then the solver
    # sees no coefficient above 1, whatever the units of A, y and λ.
    scales = bound / np.maximum(norm(A, axis=0) / unit * bound, 1.0)
    U, values, Vt = linalg.svd(A * (scales / unit), full_matrices=False)
    B, b, costs = values[:, None] * Vt, U.T @ (y / unit), scales / bound
    conversion = 2 * math.log(unit) - power * math.log(bound)
    price = None if lam is None else math.exp(math.log(lam) - conversion)

    v, multiplier = _interior_point(B, b, costs, p, price)
    if p == 1:
        v, multiplier = _exact_on_support(B, b, costs, v, multiplier, lam is None)
    if lam is None:
        v /= max(p_norm(costs * v, p), 1.0)
        lam = multiplier and float(np.exp(math.log(multiplier) + conversion))
    return scales * v, lam


def _interior_point(
    B: Array, b: Array, costs: Array, p: float, price: float | None
) -> tuple[Array, float]:
    """Minimise ‖Bv − b‖² + price ‖costs·v‖ᵖ, or with no price keep that norm ≤ 1."""
    import cvxpy as cp  # slow to import, and needed only here

    power = 1.0 if p == math.inf else p
    v, scale = np.zeros(len(costs)), float(np.abs(B.T @ b).max())
    # The solver's tolerance is relative to the objective, in which a light penalty is
    # lost. So restate the objective about each answer, on the scale of the penalty.
    while True:
        step, move, root = cp.Variable(len(v)), cp.Variable(len(b)), math.sqrt(scale)
        rows = np.maximum(norm(B, axis=1), root)
        link = B / rows[:, None] @ step == cp.multiply(root / rows, move)
        misfit = cp.sum_squares(move) + 2 * (B @ v - b) / root @ move
        costed = cp.multiply(costs, v + step)
        if power == 1:
            size = cp.norm(costed, 1 if p == 1 else "inf")
        else:
            size = cp.sum(cp.power(cp.abs(costed), p, approx=False))
        if price is None:
            limit = size <= 1
            _solve(cp.Problem(cp.Minimize(misfit), [link, limit]))
            multiplier = scale * max(float(np.max(limit.dual_value)), 0.0)
        else:
            _solve(cp.Problem(cp.Minimize(misfit + price / scale * size), [link]))
            multiplier = price
        v = v + np.asarray(step.value)
        penalty = multiplier * p_norm(costs * v, p) ** power
        if penalty >= 1e-3 * scale or scale < 1e-11:
            return v, multiplier
        scale = max(penalty, 1e-4 * scale)


def _solve(problem: Any) -> None:
    """Solve to twelve digits if the solver can, and to no fewer than seven."""
    import cvxpy as cp

    for tol in (1e-12, 1e-9, 1e-7):
        # Clarabel calls a result inaccurate when it meets only the reduced tolerances.
        settings = {
            f"{prefix}tol_{name}": value
            for prefix, value in [("", tol), ("reduced_", 1e-7)]
            for name in ("gap_abs", "gap_rel", "feas")
        }
        with warnings.catch_warnings(), contextlib.suppress(cp.SolverError):
            warnings.filterwarnings("ignore", "Solution may be inaccurate")
            problem.solve(solver=cp.CLARABEL, warm_start=False, **settings)
        if problem.status in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
            return
    raise RuntimeError(
        "the solver found no accurate solution: the problem is too ill-conditioned "
        "for so light a penalty"
    )


def _exact_on_support(
    B: Array, b: Array, costs: Array, v: Array, price: float, constrained: bool
) -> tuple[Array, float]:
    """Return the lasso's solution with true zeros, if its optimality can be verified.

    An interior-point method never reaches the boundary, but it nearly reveals the
    signs, and given the signs the optimality conditions are linear. A wrong sign is
    dropped, and a missing one added, one at a time.
    """
    signs = np.sign(v) * (np.abs(v) > 1e-7 * np.abs(v).max())
    point, lengths = v * np.abs(signs), norm(B, axis=0)
    for _ in range(100 + 2 * len(b)):
        on = signs != 0
        inverse, pull = linalg.pinv(B[:, on]), (costs * signs)[on]
        exact, rate = np.zeros_like(v), price
        unseen = pull - inverse @ (B[:, on] @ pull)
        if norm(unseen) > 1e-6 * norm(pull):
            # A move that B cannot see lowers the penalty: follow it until a sign flips.
            exact[on] = point[on] - 2 * (pull @ point[on]) / (unseen @ unseen) * unseen
        else:
            fit, shrink = inverse @ b, inverse @ (inverse.T @ pull) / 2
            if constrained:
                rate = max((pull @ fit - 1) / (pull @ shrink), 0.0)
            exact[on] = fit - rate * shrink
        flipped = np.flatnonzero(exact * signs < 0)
        if len(flipped):
            fractions = point[flipped] / (point - exact)[flipped]
            point = point + fractions.min() * (exact - point)
            signs[flipped[fractions.argmin()]] = 0
            continue
        slope, limit = 2 * B.T @ (b - B @ exact), rate * costs
        excess = np.where(on, np.abs(slope - limit * signs), np.abs(slope) - limit)
        excess -= 4 * tolerance(B) * lengths * (1 + lengths @ np.abs(exact))
        worst = excess.argmax()
        if excess[worst] <= 0:
            return exact, float(rate)
        if on[worst]:
            break
        point, signs[worst] = exact, np.sign(slope[worst])
    return v, price
