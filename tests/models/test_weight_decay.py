import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from sklearn.exceptions import ConvergenceWarning

from srmlib import WeightDecayRegressor
from srmlib.models._weight_decay._training import Training

X = np.random.default_rng(0).uniform(-1, 1, (40, 2))
Y = np.sin(3 * X[:, 0]) + X[:, 1] + 2


def fit(inputs=X, targets=Y, **options):
    options = {"neurons": 3, "tol": 1e-15, "random_state": 0} | options
    return WeightDecayRegressor(**options).fit(inputs, targets)


def flat(net):
    return np.concatenate([a.ravel() for a in net.coefs_ + net.intercepts_])


def misfit(w):
    """The summed squared error of three neurons, written out afresh."""
    return np.sum(
        (np.tanh(X @ w[:6].reshape(2, 3) + w[9:12]) @ w[6:9] + w[12] - Y) ** 2
    )


@given(
    st.integers(0, 999),
    st.sampled_from([(0.0, np.inf), (0.3, np.inf), (0.0, 1.5)]),
    st.booleans(),
)
def test_the_gradient_matches_finite_differences(seed, penalty, biases):
    training = Training(X, Y, 3, *penalty, biases)
    z = training.random_start(np.random.RandomState(seed))
    numeric = approx_fprime(z, lambda z: training.objective(z)[0], 1e-7)
    assert_allclose(training.objective(z)[1], numeric, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("biases", "count"), [(False, 9), (True, 13)])
def test_the_fit_is_a_minimum_of_the_stated_objective(biases, count):
    net = fit(lam=0.2, penalise_biases=biases)
    w = flat(net)
    assert_allclose([net.misfit_, net.complexity_], [misfit(w), w[:count] @ w[:count]])
    assert_allclose(net.misfit_, np.sum((net.predict(X) - Y) ** 2))
    polished = minimize(lambda w: misfit(w) + 0.2 * w[:count] @ w[:count], w + 1e-3)
    assert_allclose(polished.fun, net.misfit_ + 0.2 * net.complexity_, rtol=1e-7)


def test_the_constrained_fit_agrees_with_slsqp():
    net = fit(radius=2)
    ball = {"type": "ineq", "fun": lambda w: 4 - w[:9] @ w[:9]}
    polished = minimize(misfit, flat(net) + 1e-3, constraints=ball, tol=1e-12)
    assert 4 - 1e-8 < net.complexity_ <= 4 + 1e-12
    assert_allclose(net.misfit_, polished.fun, rtol=1e-6)


def test_the_multiplier_of_the_matching_radius_is_lambda():
    net = fit(lam=0.2, warm_start=True)
    before = net.misfit_
    net.set_params(lam=None, radius=net.complexity_**0.5, restarts=0).fit(X, Y)
    assert_allclose([net.misfit_, net.lam_], [before, 0.2], rtol=1e-4)


def test_a_bound_that_does_not_bind_is_not_filled():
    net = fit(X[:, :1], 2 * np.tanh(X[:, 0]), neurons=1, radius=10)
    assert_allclose([net.complexity_, net.misfit_, net.lam_], [5, 0, 0], atol=1e-4)


@pytest.mark.parametrize("options", [{"radius": 0}, {"lam": 1e12}])
def test_no_weights_leave_the_mean(options):
    assert_allclose(fit(**options).predict(X), Y.mean(), atol=1e-6)


def test_a_constant_column_has_no_effect():
    net = fit(np.c_[X, np.full(40, 0.1)])
    assert_allclose(
        net.predict(np.c_[X, 1e6 * Y]), net.predict(np.c_[X, np.full(40, 0.1)])
    )


def test_without_a_penalty_units_and_origins_change_nothing():
    inputs, targets = 1e40 * (X[:, :1] + 1e3), 1e-40 * (np.tanh(2 * X[:, 0]) + 1e3)
    net = fit(inputs, targets, neurons=1, lam=0)
    assert_allclose(net.predict(inputs), targets, rtol=1e-8)


def test_an_unfinished_fit_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        fit(max_iter=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lam": 1, "radius": 1}, "not both"),
        ({"lam": -1}, "lam must be"),
        ({"neurons": 0}, "neurons must be"),
        ({"restarts": 0}, "restarts must be"),
        ({"neurons": 10**6}, "number of weights"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        fit(**options)
