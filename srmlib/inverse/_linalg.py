"""Ranks and an SVD that do not depend on the units of the columns."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from srmlib._checks import Array
from srmlib._numerics import EPS, tolerance

#: The largest order of a matrix that is factorised: the work grows as its cube.
MAX_ORDER = 10_000

# The fast SVD errs by eps times the largest column, so the smallest column can lose
# this factor in accuracy. Past it, Jacobi's slower method takes over.
_MAX_SPREAD = 1e5


def equilibrate(M: Array) -> tuple[Array, NDArray[np.intc]]:
    """Return B and e with M = B·2ᵉ exactly, B's columns of length 1 to 2, or 0."""
    coarse = np.frexp(np.maximum(M.max(axis=0), -M.min(axis=0)))[1]
    B = np.ldexp(M, -coarse, order="F")
    fine = np.frexp(np.sqrt(np.einsum("ij,ij->j", B, B)))[1] - 1
    return np.ldexp(B, -fine, out=B), coarse + fine


def pivoted_qr(B: Array, tol: float) -> tuple[Array, Array, NDArray[np.intc]]:
    """Return Q, R and an order with B[:, order] = QR, cut at the numerical rank."""
    Q, R, order = linalg.qr(B, mode="economic", pivoting=True, check_finite=False)
    rank = np.count_nonzero(np.abs(np.diag(R)) > tol * abs(R[0, 0]))
    # A repeated column stays an exact repeat: left in, its rounding error would pass
    # for data beside a column in much smaller units.
    dependent = R[:, rank:]
    dependent[np.abs(dependent) <= tol] = 0.0
    return Q[:, :rank], R[:rank], order


def compress(M: Array) -> tuple[Array, Array, NDArray[np.intc]]:
    """Return Q, R and e with M = QR·2ᵉ, Q orthonormal and R of full row rank."""
    B, exponents = equilibrate(M)
    Q, R = linalg.qr(B, mode="economic", overwrite_a=True, check_finite=False)
    reciprocal_condition, _ = linalg.lapack.dtrcon(R[:, : len(R)])
    # Pivoting is slow, and can find a lower rank only if R is this ill-conditioned.
    if reciprocal_condition < 10 * np.sqrt(len(R)) * tolerance(M):
        rotation, R, order = pivoted_qr(R, tolerance(M))
        Q, R = Q @ rotation, R[:, np.argsort(order)]
        if 0 < len(R) < R.shape[1] and np.ptp(exponents) > np.log2(_MAX_SPREAD):
            rotation, R = _large_columns_first(R, exponents, tolerance(M))
            Q = Q @ rotation
    return Q, R, exponents


def _large_columns_first(
    R: Array, exponents: NDArray[np.intc], tol: float
) -> tuple[Array, Array]:
    """Factorise R again, so that repeats of a large column have exact zeros below it.

    The pivots lean towards large columns, but too gently to prefer rounding error.
    """
    shifts = 24 * (exponents - exponents.max()) // max(np.ptp(exponents), 24)
    Q, R, order = linalg.qr(np.ldexp(R, shifts), mode="economic", pivoting=True)
    R = np.ldexp(R, -shifts[order])
    dependent = R[:, len(R) :]
    dependent[np.abs(dependent) <= tol] = 0.0
    return Q, R[:, np.argsort(order)]


def graded_svd(F: Array, *, full: bool = False) -> tuple[Array, Array, Array]:
    """Return U, σ and W with F = U diag(σ) Wᵀ, for F of full row rank.

    Small values keep their digits when the columns of F differ greatly in size.
    With `full`, W is square, and its extra columns span the null space of F.
    """
    rows, columns = F.shape
    if rows == 0:
        return np.eye(0), np.empty(0), np.eye(columns, columns if full else 0)
    sizes = np.abs(F).max(axis=0)
    order = np.argsort(-sizes, kind="stable")
    F, restore = F[:, order], np.argsort(order)
    if sizes.max() <= _MAX_SPREAD * sizes[sizes > 0].min():
        W, values, Ut = linalg.svd(F.T, full_matrices=full, check_finite=False)
        if values[-1] > EPS * values[0]:
            return Ut.T, values, W[restore]
    if rows == columns:
        values, U, W, work, _, info = linalg.lapack.dgejsv(F, joba=0, jobr=0, jobp=0)
    else:  # the routine takes only tall matrices
        values, W, U, work, _, info = linalg.lapack.dgejsv(
            F.T, joba=0, jobu=int(full), jobr=0, jobp=0
        )
    if info != 0:
        raise np.linalg.LinAlgError("the Jacobi SVD did not converge")
    return U, values * (work[0] / work[1]), W[restore]
