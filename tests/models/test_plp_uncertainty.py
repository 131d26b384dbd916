"""Probabilities, class weights and intervals."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax

from srmlib import PLPClassifier, PLPRegressor
from srmlib.models.plp._uncertainty import Residuals

OPTIONS = [{}, {"gates": "additive"}, {"gates": "trained", "neurons": 3}]


def problem(rng, classes, n=2600):
    """Return inputs, labels and their true probabilities."""
    X = rng.standard_normal((n, 3))
    truth = softmax(np.c_[2 * X[:, 0], X[:, 1] ** 2, -X[:, 2]][:, :classes], axis=1)
    return X, np.sum(rng.random((n, 1)) > truth.cumsum(axis=1), axis=1), truth


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("classes", [2, 3])
def test_probabilities_are_near_the_true_ones_and_agree_with_predict(
    rng, classes, options
):
    X, y, truth = problem(rng, classes)
    names = np.array(["a", "b", "c"])
    model = PLPClassifier(random_state=0, **options).fit(X[:600], names[y[:600]])
    p = model.predict_proba(X[600:])
    assert np.abs(p - truth[600:]).mean() < 0.07
    assert abs(p.max(axis=1).mean() - np.mean(p.argmax(axis=1) == y[600:])) < 0.04
    assert_allclose(p.sum(axis=1), 1)
    assert_array_equal(names[p.argmax(axis=1)], model.predict(X[600:]))


def test_class_weights_are_sample_weights(rng):
    X, y, _ = problem(rng, 3, 200)
    sizes = np.bincount(y)
    for given_, weights in [("balanced", 200 / 3 / sizes), ({0: 5}, np.r_[5, 1, 1])]:
        model = PLPClassifier(class_weight=given_, random_state=0).fit(X, y)
        same = PLPClassifier(random_state=0).fit(X, y, weights[y])
        assert_allclose(model.predict_proba(X), same.predict_proba(X), atol=1e-5)
    assert np.mean(model.predict(X) == 0) > 1.2 * np.mean(y == 0)


@pytest.mark.parametrize("weights", ["equal", {"0": 2}, {0: -1}, {0: 0}, [1, 2]])
def test_bad_class_weights_are_refused(rng, weights):
    with pytest.raises(ValueError, match="class_weight"):
        PLPClassifier(class_weight=weights).fit(*problem(rng, 2, 30)[:2])


@settings(max_examples=50)
@given(st.integers(1, 60), st.integers(1, 99))
def test_the_half_width_is_the_conformal_order_statistic(n, per_cent):
    sizes = np.random.default_rng(n).permutation(n)[:, None] + 1.0
    rank = -(-(n + 1) * per_cent // 100)
    half = Residuals(sizes, np.full(n, 1 / n)).quantile(per_cent / 100)
    assert half == (rank if rank <= n else np.inf)


@pytest.mark.parametrize("options", [*OPTIONS, {"lam": "holdout"}, {"lam": 0.01}])
def test_intervals_cover_each_output_in_its_own_units(rng, options):
    X = rng.standard_normal((3600, 3))
    y = (np.sin(X[:, :2]) + 0.3 * rng.standard_t(3, (3600, 2))) * [1, 1e6]
    model = PLPRegressor(random_state=0, **options).fit(X[:600], y[:600])
    for coverage, slack in (0.5, 0.09), (0.9, 0.05):
        lower, upper = model.predict_interval(X[600:], coverage)
        inside = (lower <= y[600:]) & (y[600:] <= upper)
        assert_allclose(inside.mean(axis=0), coverage, atol=slack)


@pytest.mark.parametrize("coverage", [0, 1, 90, "high"])
def test_coverage_is_a_fraction(coverage):
    model = PLPRegressor(lam=1).fit([[0], [1], [2]], [0, 1, 3])
    with pytest.raises(ValueError, match="coverage"):
        model.predict_interval([[1]], coverage)
