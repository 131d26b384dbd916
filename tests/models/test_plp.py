"""The method as published, against finite differences and other solvers."""

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import eval_hermitenorm, expit
from sklearn.linear_model import Ridge

from srmlib import Tikhonov, gsvd
from srmlib.models import plp
from srmlib.models.plp._gates import GateTraining, additive_gates
from srmlib.models.plp._sample import Sample
from srmlib.models.plp._wiring import AdditiveWiring

ACTIVATIONS = st.sampled_from(["logistic", "tanh"])


@st.composite
def networks(draw):
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    n, d, m = (draw(st.integers(1, most)) for most in (8, 4, 4))
    N, L = rng.standard_normal((2, m, d + 1))
    return rng.standard_normal((n, d)), N, L, draw(ACTIVATIONS)


def differences(f, X, h=1e-6):
    return np.array([f(X + s) - f(X - s) for s in h * np.eye(X.shape[1])]) / (2 * h)


@pytest.fixture
def system(rng):
    X, N = rng.standard_normal((60, 2)), 2 * rng.standard_normal((3, 3))
    D = np.vstack(plp.derivative_matrices(X, N))
    return plp.design_matrix(X, N), np.sin(X @ [2, 1]), D, plp.gradient_gram(X, N)


@given(networks())
def test_three_forms_of_the_output_match_the_definition(network):
    X, N, L, activation = network
    phi = expit if activation == "logistic" else np.tanh
    rows = [np.r_[1, x] for x in X]
    f = [sum(L[j] @ x * phi(N[j] @ x) for j in range(len(N))) for x in rows]
    assert_allclose(plp.PLP(N, L, activation)(X), f, atol=1e-12)
    assert_allclose(plp.design_matrix(X, N, activation) @ L.ravel(), f, atol=1e-12)
    assert_allclose(
        plp.product_form(X, [L, N], ["identity", activation]), f, atol=1e-12
    )


def test_the_general_form_multiplies_any_number_of_layers():
    layers, activations = (
        [[[1, 2]], [[0, 1]], [[3, -1]]],
        ["identity", "tanh", "logistic"],
    )
    f = plp.product_form([[0.5]], layers, activations, output="tanh")
    assert_allclose(f, np.tanh(2 * np.tanh(0.5) * expit(2.5)))


@given(networks())
def test_the_derivative_matrices_match_finite_differences(network):
    X, N, _, activation = network
    numeric = differences(lambda X: plp.design_matrix(X, N, activation), X)
    assert_allclose(plp.derivative_matrices(X, N, activation), numeric, atol=1e-7)


@given(networks())
def test_q_gives_the_summed_squared_gradient(network):
    X, N, L, activation = network
    weights, D = np.arange(len(X)), plp.derivative_matrices(X, N, activation)
    Q = plp.gradient_gram(X, N, activation, weights=weights)
    gradients = differences(plp.PLP(N, L, activation), X)
    assert_allclose(
        L.ravel() @ Q @ L.ravel(), np.sum(weights * gradients**2), 1e-6, 1e-9
    )
    assert_allclose(Q, np.einsum("ksp,s,ksq->pq", D, weights, D), atol=1e-11)


@given(networks())
def test_the_gradient_of_several_outputs(network):
    X, N, L, activation = network
    f = plp.PLP(N, np.stack([L, N, L * N], axis=2), activation)
    assert_allclose(f.gradient(X), np.moveaxis(differences(f, X), 0, 2), atol=1e-6)


def test_blocks_of_rows_add_up(rng):
    X, N = rng.standard_normal((30_000, 1)), rng.standard_normal((150, 2))
    (D,) = plp.derivative_matrices(X, N)
    assert_allclose(plp.gradient_gram(X, N), D.T @ D, atol=1e-7)
    assert_allclose(plp.PLP(N, N).gradient(X)[:, 0], D @ N.ravel(), atol=1e-10)


@pytest.mark.parametrize("theta", [0.1, 0.5, 0.99])
def test_closed_form_gsvd_cvxpy_and_the_library_agree(system, theta):
    A, y, D, Q = system
    closed = np.linalg.solve(theta * A.T @ A + (1 - theta) * Q, theta * A.T @ y)
    pair = gsvd(A, D)
    gains = theta * pair.c**2 + (1 - theta) * pair.s**2
    w = cp.Variable(len(Q))
    objective = theta * cp.sum_squares(A @ w - y) + (1 - theta) * cp.sum_squares(D @ w)
    cp.Problem(cp.Minimize(objective)).solve(solver=cp.CLARABEL)
    fit = plp.q_norm_problem(A, y, Q).solve((1 - theta) / theta)
    for other in (pair.X @ (theta * pair.c / gains * (pair.U.T @ y)), w.value, fit.w):
        assert_allclose(other, closed, atol=1e-6)
    assert_allclose(fit.filter_factors, theta * pair.c**2 / gains, atol=1e-8)


def test_the_identity_gives_ridge(system):
    A, y, *_ = system
    fit = plp.q_norm_problem(A, y, np.eye(9)).solve(0.3)
    assert_allclose(fit.w, Ridge(0.3, fit_intercept=False).fit(A, y).coef_)


def test_a_norm_on_the_residual_too(system, rng):
    A, y, _, Q = system
    W = np.cov(rng.standard_normal((60, 90)))
    expected = np.linalg.solve(A.T @ W @ A + 2 * Q, A.T @ W @ y)
    assert_allclose(plp.q_norm_problem(A, y, Q, weights=W).solve(2).w, expected, 1e-8)


def test_a_singular_q_fits_like_the_stacked_derivatives(rng):
    X, N = rng.standard_normal((200, 2)), rng.standard_normal((40, 3))
    N[0, 1:], N[1] = 0, N[2]  # an open gate, and a repeated one
    A, y, Q = plp.design_matrix(X, N), np.sin(X @ [2, 1]), plp.gradient_gram(X, N)
    D = np.vstack(plp.derivative_matrices(X, N))
    exact = Tikhonov(A, y, D).solve(0.01)
    fit = plp.q_norm_problem(A, y, Q).solve(0.01)
    assert np.linalg.matrix_rank(Q) < 110
    assert fit.filter_factors[0] == 1
    assert np.linalg.norm(D @ fit.w) <= fit.penalty_norm  # nothing goes unpaid
    assert np.linalg.norm(A @ (fit.w - exact.w)) < 0.03 * np.linalg.norm(y)


def test_q_may_span_many_orders_of_magnitude():
    fit = plp.q_norm_problem(np.diag([1e50, 1e-50]), [2, 2], np.diag([1e100, 1e-100]))
    assert_allclose(fit.solve(1).w, [1e-50, 1e50])


@given(st.integers(0, 999), ACTIVATIONS)
def test_additive_matrices_are_parts_of_the_full_ones(seed, activation):
    rng = np.random.default_rng(seed)
    X, weights = rng.standard_normal((7, 3)), rng.random(7)
    wiring = AdditiveWiring(N := additive_gates(X, 2, 1.5), activation)
    kept = np.ravel_multi_index(wiring.positions(), N.shape)
    Q = plp.gradient_gram(X, N, activation, weights=weights)
    assert len(kept) == 4 + 2 * 6
    assert_allclose(wiring.design(X), plp.design_matrix(X, N, activation)[:, kept])
    assert_allclose(wiring.gram(X, weights), Q[np.ix_(kept, kept)], atol=1e-12)


@given(st.integers(0, 999), ACTIVATIONS, st.booleans())
def test_the_training_gradient_matches_finite_differences(seed, activation, hinge):
    rng = np.random.default_rng(seed)
    y = rng.choice([-1, 0.5, 1], (9, 2))
    sample = Sample(rng.standard_normal((9, 2)), y, rng.random(9))
    objective = GateTraining(sample, 3, activation, 0.1, hinge).objective
    z = rng.standard_normal((1, 3 * (2 + 2 * 3)))
    numeric = differences(lambda z: objective(z[0])[0], z)
    assert_allclose(objective(z[0])[1], numeric, atol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plp.design_matrix([[1, 2]], [[1, 2]]), "one for the bias"),
        (lambda: plp.design_matrix([[1]], [[1, 2]], "relu"), "activation must"),
        (lambda: plp.gradient_gram([[1]], [[1, 2]], weights=[-1]), "weights must"),
        (lambda: plp.PLP([[1, 2]], [[1, 2, 3]]), "L has shape"),
        (lambda: plp.product_form([[1]], [[[1, 2]]], []), "an activation for each"),
        (lambda: plp.q_norm_problem([[1, 2]], [1], [[1]]), "Q must have shape"),
        (lambda: plp.q_norm_problem([[1, 2]], [1], [[1, 1], [0, 1]]), "not symmetric"),
        (lambda: plp.q_norm_problem([[1, 2]], [1], [[1, 2], [2, 1]]), "semidefinite"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("order", [2, 4])
def test_the_pulses_are_hermite_functions(order):
    t = np.linspace(-20, 20, 81)
    f, bell = plp.PLP([[0, 1]], [[1, 0]], f"hermite{order}"), np.exp(-(t**2) / 2)
    values, slopes = (eval_hermitenorm(k, t) * bell for k in (order, order + 1))
    assert_allclose(f(t[:, None]), values, atol=1e-14)
    assert_allclose(f.gradient(t[:, None])[:, 0], -slopes, atol=1e-14)
