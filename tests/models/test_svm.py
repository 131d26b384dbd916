import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from srmlib import SVMClassifier
from srmlib.models._svm import _estimator

X, Y = make_moons(80, noise=0.3, random_state=0)
NEW = make_moons(30, noise=0.5, random_state=1)[0]
SIGNS = 2 * Y - 1

both_forms = pytest.mark.parametrize("form", ["dual", "primal"])


def assert_optimal(svm, K, y, tol=1e-6):
    """Check the Karush–Kuhn–Tucker conditions from the public attributes alone."""
    alpha = svm.alpha_
    margins = y * (K @ (alpha * y) + svm.intercept_)
    assert 0 <= alpha.min() <= alpha.max() <= svm.C
    assert abs(alpha @ y) <= 1e-9 * alpha.sum()
    assert np.all(margins[alpha < svm.C] > 1 - tol)
    assert np.all(margins[alpha > 0] < 1 + tol)
    assert_allclose(svm.slack_, np.maximum(1 - margins, 0), atol=tol)
    assert abs(svm.duality_gap_) <= tol * svm.objective_


@both_forms
@pytest.mark.parametrize(
    ("x", "C", "w", "b"),
    [
        ([-1100, -1100, 1300, 2700], 10, 1 / 1200, -1 / 12),
        ([0, 1, 3, 6], 0.1, 1 / 3, -1),
        ([0, 1, 3, 6], 0.01, 0.08, -0.24),  # no free vector: b is the middle
        ([0, 1, 3, 6], math.inf, 1, -2),
    ],
)
def test_problems_solved_by_hand(form, x, C, w, b):
    svm = SVMClassifier(C, "linear", form=form).fit(np.c_[x], [-1, -1, 1, 1])
    assert_allclose(
        [svm.coef_[0, 0], svm.intercept_[0], svm.margin_], [w, b, 1 / w], 1e-9
    )


def test_labels_may_be_words():
    svm = SVMClassifier(10, "linear").fit([[0], [2]], ["no", "yes"])
    assert_allclose([svm.coef_[0, 0], svm.intercept_[0]], [1, -1])
    assert list(svm.predict([[3], [-1]])) == ["yes", "no"]


@both_forms
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"C": 0.5, "gamma": "auto"},
        {"C": 2, "gamma": 3.0},
        {"kernel": "linear"},
        {"kernel": "poly"},
        {"kernel": "poly", "degree": 2, "coef0": 1.5, "gamma": 0.7},
        {"kernel": laplacian_kernel},
    ],
)
def test_agrees_with_libsvm(form, options):
    ours = SVMClassifier(form=form, **options).fit(X, Y)
    theirs = SVC(tol=1e-10, **options).fit(X, Y)
    assert_allclose(
        ours.decision_function(NEW), theirs.decision_function(NEW), atol=1e-4
    )
    assert_array_equal(ours.support_, theirs.support_)
    assert_array_equal(ours.n_support_, theirs.n_support_)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-3)


def test_a_precomputed_kernel_is_split_by_rows_and_columns():
    given, named = SVMClassifier(kernel="precomputed"), SVMClassifier(gamma=2)
    K = rbf_kernel(X, gamma=2)
    assert_allclose(
        given.fit(K, Y).decision_function(rbf_kernel(NEW, X, gamma=2)),
        named.fit(X, Y).decision_function(NEW),
        atol=1e-8,
    )
    assert_array_equal(cross_val_score(given, K, Y), cross_val_score(named, X, Y))


def test_several_classes_vote_as_in_libsvm():
    inputs, labels = load_iris(return_X_y=True)
    theirs = SVC(tol=1e-10).fit(inputs, labels).decision_function(inputs)
    assert_allclose(
        SVMClassifier().fit(inputs, labels).decision_function(inputs), theirs, atol=1e-4
    )
    K = rbf_kernel(inputs, gamma=1 / (4 * inputs.var()))
    ours = SVMClassifier(kernel="precomputed").fit(K, labels).decision_function(K)
    assert_allclose(ours, theirs, atol=1e-4)


@both_forms
@pytest.mark.parametrize("C", [1e-6, 1e3, 1e6, math.inf])
def test_is_optimal_at_extreme_prices(form, C):
    svm = SVMClassifier(C, gamma=5, form=form).fit(X, Y)
    assert_optimal(svm, rbf_kernel(X, gamma=5), SIGNS)


@settings(max_examples=30)
@given(st.integers(0, 999), st.integers(2, 15), st.integers(1, 5), st.integers(-3, 3))
def test_primal_and_dual_meet_on_tied_and_repeated_points(seed, n, d, exponent):
    rng = np.random.default_rng(seed)
    inputs, y = rng.integers(-2, 3, (n, d)), np.r_[-1, 1, rng.choice([-1, 1], n - 2)]
    dual, primal = (
        SVMClassifier(10.0**exponent, "linear", form=form).fit(inputs, y)
        for form in ("dual", "primal")
    )
    for svm in (dual, primal):
        assert_optimal(svm, inputs @ inputs.T, y)
    assert_allclose(dual.coef_, primal.coef_, atol=1e-7)


def test_unscaled_real_data_are_solved():
    inputs, labels = load_breast_cancer(return_X_y=True)
    svm = SVMClassifier(kernel="linear").fit(inputs, labels)
    assert_optimal(svm, inputs @ inputs.T, 2 * labels - 1, tol=1e-5)


@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_units_of_the_inputs_trade_against_c(scale):
    expected = SVMClassifier(1, "linear").fit(X, Y).decision_function(NEW)
    svm = SVMClassifier(scale**-2, "linear").fit(X * scale, Y)
    assert_allclose(svm.decision_function(NEW * scale), expected, atol=1e-9)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_origin_is_immaterial_and_two_copies_double_c(kernel):
    expected = SVMClassifier(2, kernel, 1).fit(X, Y).decision_function(NEW)
    svm = SVMClassifier(1, kernel, 1).fit(np.vstack([X, X]) + 1e7, np.r_[Y, Y])
    assert_allclose(svm.decision_function(NEW + 1e7), expected, atol=1e-6)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_identical_inputs_give_the_majority(kernel):
    svm = SVMClassifier(kernel=kernel).fit(np.full((5, 2), 0.1), [0, 1, 1, 1, 0])
    assert_allclose(svm.decision_function([[0.1, 0.1]]), 1)
    assert svm.margin_ == math.inf


def test_an_inaccurate_solve_is_reported(monkeypatch):
    exact = _estimator.maximise_margin

    def sloppy(*problem):
        w, alpha = exact(*problem)
        return 1.001 * w, alpha

    monkeypatch.setattr(_estimator, "maximise_margin", sloppy)
    with pytest.warns(ConvergenceWarning, match="inaccurate"):
        SVMClassifier(kernel="linear").fit(X, Y)


@pytest.mark.parametrize(
    ("options", "inputs", "labels", "message"),
    [
        ({"C": math.inf, "kernel": "linear"}, X, Y, "not separable"),
        ({"C": math.inf, "kernel": "linear", "form": "primal"}, X, Y, "not separable"),
        ({"C": math.inf}, [[0], [1], [1]], [0, 0, 1], "not separable"),
        ({}, X, 0 * Y, "one class"),
        ({}, np.zeros((5001, 1)), np.arange(5001) % 2, "limit is 5,000.*SVC"),
        ({"C": 0}, X, Y, "C must be above 0"),
        ({"form": "both"}, X, Y, "form must be"),
        ({"kernel": "sigmoid"}, X, Y, "kernel must be"),
        ({"gamma": "big"}, X, Y, "gamma must be"),
        ({"kernel": "precomputed"}, X, Y, "square"),
        ({"kernel": "precomputed"}, [[1, 2], [2, 1]], [0, 1], "semidefinite"),
        ({"kernel": "precomputed"}, [[1, 0], [0.5, 1]], [0, 1], "symmetric"),
        ({"kernel": lambda a, b: a}, X, Y, "kernel returned shape"),
    ],
)
def test_a_problem_with_no_answer_says_why(options, inputs, labels, message):
    with pytest.raises(ValueError, match=message):
        SVMClassifier(**options).fit(inputs, labels)
