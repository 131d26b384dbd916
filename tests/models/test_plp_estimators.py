import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_wine, make_friedman1, make_moons
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from srmlib import PLPClassifier, PLPRegressor
from srmlib.models import plp

RNG = np.random.default_rng(0)
X, NEW = RNG.uniform(-2, 2, (2, 60, 3))
Y = np.sin(X[:, 0] * X[:, 1]) + X[:, 2] + 0.1 * RNG.standard_normal(60)
Z = (X - X.mean(axis=0)) / X.std(axis=0)
N = RNG.standard_normal((3, 4))

# Many tables here have no noise, or no signal. test_plp_default.py checks the warning.
pytestmark = pytest.mark.filterwarnings("ignore::srmlib.SelectionWarning")
both = pytest.mark.parametrize("kind", [PLPRegressor, PLPClassifier])


def fit(kind, inputs=X, targets=Y, sample_weight=None, **options):
    targets = targets if kind is PLPRegressor else np.digitize(targets, [-1, 1])
    return kind(**{"random_state": 0} | options).fit(inputs, targets, sample_weight)


def f(model, inputs=NEW):
    return getattr(model, "decision_function", model.predict)(inputs)


@pytest.mark.parametrize("activation", ["logistic", "tanh"])
def test_given_gates_and_lambda_give_the_closed_form(activation):
    model = fit(PLPRegressor, gates=N, lam=0.2, floor=0, activation=activation)
    A, Q = plp.design_matrix(Z, N, activation), plp.gradient_gram(Z, N, activation)
    w = np.linalg.solve(A.T @ A + 0.2 * Q, A.T @ Y)
    assert_allclose(model.network_.L.ravel(), w, atol=1e-8)
    assert_allclose(
        sum(model.filter_factors_),
        np.trace(np.linalg.solve(A.T @ A + 0.2 * Q, A.T @ A)),
    )


def test_no_penalty_is_least_squares():
    model = fit(PLPRegressor, neurons=3, gates="trained", penalty=None)
    A = plp.design_matrix(Z, model.network_.N)
    assert model.lam_ == 0
    assert_allclose(model.predict(X), A @ np.linalg.lstsq(A, Y)[0], atol=1e-7)


def test_the_ridge_penalty_is_ridge_regression_on_the_neurons():
    model = fit(PLPRegressor, neurons=4, gates="random", penalty="ridge", lam=0.7)
    A = plp.design_matrix(Z, model.network_.N)[:, 1:]
    assert_allclose(model.predict(X), Ridge(0.7).fit(A, Y).predict(A), atol=1e-9)


def test_on_the_linear_model_the_gradient_penalty_is_ridge():
    model = fit(PLPRegressor, gates="open", lam=0.5)
    assert_allclose(model.predict(X), Ridge(0.5 * 60).fit(Z, Y).predict(Z))


def test_the_published_rule_finds_the_least_validation_error():
    y = Y + np.random.default_rng(1).standard_normal(60)
    model = fit(PLPRegressor, targets=y, gates=N, lam="holdout", floor=0)
    held, rest = np.split(
        np.argsort(X[:, 0])[np.random.RandomState(0).permutation(60)], [15]
    )
    A, Q = plp.design_matrix(Z, N), plp.gradient_gram(Z[rest], N)
    problem = plp.q_norm_problem(A[rest], y[rest], Q)
    expected = problem.choose("holdout", validation=(A[held], y[held])).lam
    assert_allclose(model.lam_, expected, rtol=1e-3)


def test_the_front_passes_through_the_fit_even_with_repeated_rows():
    inputs, labels = np.round(X), np.sign(Y)
    model = PLPClassifier(5, gates="random", floor=0, random_state=0).fit(
        inputs, labels
    )
    (at,) = np.flatnonzero(model.front_.lam == model.lam_)
    misfit = np.sum((model.decision_function(inputs) - labels) ** 2)
    complexity = np.sum((model.input_gradient(inputs) * model.scale_) ** 2)
    assert_allclose(model.front_.residual_norm[at] ** 2, misfit)
    assert_allclose(model.solution_.residual_norm**2, misfit)
    assert_allclose(model.front_.penalty_norm[at] ** 2, complexity, rtol=1e-5)


@both
def test_input_gradients_match_finite_differences(kind):
    model = fit(kind, X * [1, 10, 0.1])
    numeric = [(f(model, NEW + h) - f(model, NEW - h)) / 2e-6 for h in 1e-6 * np.eye(3)]
    assert_allclose(model.input_gradient(NEW), np.moveaxis(numeric, 0, -1), 1e-4, 1e-5)


@both
@pytest.mark.parametrize("lam", ["cv", "holdout"])
def test_a_weight_is_so_many_copies_in_any_order(kind, lam):
    counts = np.arange(60) % 4
    rows = np.random.default_rng(1).permutation(np.repeat(np.arange(60), counts))
    expected = f(fit(kind, X[rows], Y[rows], lam=lam))
    assert_allclose(f(fit(kind, sample_weight=counts, lam=lam)), expected, atol=1e-6)
    assert_allclose(
        f(fit(kind, sample_weight=counts * 1e-30, lam=lam)), expected, atol=1e-6
    )


@both
def test_copying_the_whole_table_does_not_invite_interpolation(kind):
    assert_allclose(
        f(fit(kind, np.tile(X, (3, 1)), np.tile(Y, 3))), f(fit(kind)), atol=1e-6
    )


@both
def test_units_and_origins_of_the_inputs_change_nothing(kind):
    def moved(inputs):
        return (inputs + np.array([0, 100, -7])) * [1e-200, 1, 1e200]

    assert_allclose(f(fit(kind, moved(X)), moved(NEW)), f(fit(kind)), atol=1e-6)


def test_each_output_keeps_its_own_units():
    targets, units = np.c_[Y, X[:, 0] ** 2, np.full(60, 0.1)], [1e-150, 1e150, 1]
    expected = f(fit(PLPRegressor, targets=targets))
    scaled = f(fit(PLPRegressor, targets=(targets + 100) * units))
    assert_allclose(scaled / units - 100, expected, atol=1e-6)
    assert_array_equal(expected[:, 2], 0.1)


@both
@pytest.mark.parametrize("column", [np.full(60, 0.1), np.tile([0.3, 0.1 + 0.2], 30)])
def test_a_constant_column_has_no_effect_even_if_it_changes(kind, column):
    model = fit(kind, np.c_[column, X])
    assert_allclose(f(model, np.c_[1e9 * Y, NEW]), f(fit(kind)), atol=1e-9)
    assert not model.input_gradient(np.c_[column, NEW])[..., 0].any()


@pytest.mark.parametrize("options", [{}, {"lam": "holdout"}, {"penalty": None}])
@pytest.mark.parametrize("inputs", [[[5]], [[5]] * 3, [[1], [2]], [[1], [2], [4]]])
def test_the_smallest_tables(inputs, options):
    model = PLPRegressor(random_state=0, **options).fit(inputs, [7] * len(inputs))
    assert_allclose(model.predict([[3]]), 7)


def test_inputs_that_never_vary_give_the_weighted_mean():
    model = PLPRegressor().fit(np.ones((3, 2)), [0, 3, 6], [4, 1, 1])
    assert_allclose(model.predict([[9, 9]]), 1.5)


@pytest.mark.parametrize(
    "levels", [np.arange(5)[:, None], np.eye(5)], ids=["dose", "one-hot"]
)
def test_replicates_at_a_few_levels_are_believed(rng, levels):
    means = np.array([0, 5, 1, 3, 9])
    y = np.tile(means, 40) + rng.standard_normal(200)
    model = PLPRegressor(random_state=0).fit(np.tile(levels, (40, 1)), y)
    assert_allclose(model.predict(levels), means, atol=0.5)


@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [0, 1, 1, 0], [1, 1, 0, 1]])
def test_a_replicated_truth_table_is_learnt(labels):
    square, model = [[0, 0], [0, 1], [1, 0], [1, 1]], PLPClassifier(random_state=0)
    assert list(model.fit(square * 10, labels * 10).predict(square)) == labels
    assert list(model.fit(square, labels, [10] * 4).predict(square)) == labels


def test_the_floor_stops_steep_neurons_from_hiding_between_samples():
    x, between = np.linspace(-1, 1, 12)[:, None], np.linspace(-1, 1, 1000)[:, None]
    y, centres = np.tile([1, -1], 6), (x[1:] + x[:-1]) / 2 / x.std()
    steps = np.r_[[[40, 0]], 200 * np.c_[-centres, np.ones(11)]]
    bare = PLPRegressor(gates=steps, lam=100, floor=0).fit(x, y)
    guarded = PLPRegressor(gates=steps, lam=100).fit(x, y)
    assert_allclose(bare.predict(x), y, atol=0.01)  # although λ is large
    steepest = [np.abs(m.input_gradient(between)).max() for m in (bare, guarded)]
    assert steepest[1] < 0.05 * steepest[0]


def test_noise_is_not_mistaken_for_signal(rng):
    inputs, noise = rng.standard_normal((200, 5)), rng.standard_normal(200)
    model = PLPRegressor(random_state=0).fit(inputs, noise)
    assert model.predict(rng.standard_normal((500, 5))).std() < 0.25
    assert min(member.held_out_error for member in model.members_) > 0.95
    assert_allclose(sum(member.share for member in model.members_), 1)


def test_the_defaults_approach_the_noise_level():
    train, (inputs, truth) = (
        make_friedman1(400, noise=1, random_state=0),
        make_friedman1(random_state=1),
    )
    assert (
        np.mean((PLPRegressor(random_state=0).fit(*train).predict(inputs) - truth) ** 2)
        < 1.5
    )
    train, test = (make_moons(n, noise=0.2, random_state=n) for n in (200, 2000))
    assert PLPClassifier(random_state=0).fit(*train).score(*test) > 0.955


def test_repeated_columns_and_more_columns_than_rows(rng):
    inputs = np.tile(rng.standard_normal((140, 2)), 60)
    model = PLPRegressor(random_state=0).fit(inputs[:40], inputs[:40, :2] @ [1, -2])
    assert_allclose(model.predict(inputs[40:]), inputs[40:, :2] @ [1, -2], atol=1e-4)


def test_pipelines_searches_pickles_and_named_labels():
    wine = load_wine(as_frame=True)
    names = pd.Series(wine.target_names[wine.target], dtype="category")
    steps = make_pipeline(
        StandardScaler(), PolynomialFeatures(1), PLPClassifier(3, random_state=0)
    )
    grid = {"plpclassifier__penalty": ["gradient", "ridge"]}
    search = GridSearchCV(steps, grid, cv=3).fit(wine.data, names)
    assert search.best_score_ > 0.93
    assert (
        np.mean(pickle.loads(pickle.dumps(search)).predict(wine.data) == names) > 0.98
    )


@both
def test_the_seed_fixes_the_fit(kind):
    assert_array_equal(f(fit(kind)), f(fit(kind)))
    assert not np.allclose(f(fit(kind)), f(fit(kind, random_state=1)))


@both
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"neurons": 0}, "neurons must be"),
        ({"neurons": 1501, "gates": "random"}, "limit is 6,000"),
        ({"neurons": 20_001}, "limit of 20,000"),
        ({"inputs": sparse.csr_array((60, 10**7))}, "X is too large"),
        ({"gates": "additive", "neurons": 5}, "neurons cannot be set"),
        ({"gates": "fixed"}, "gates must be"),
        ({"gates": N[:, 1:]}, "the bias and then the inputs"),
        ({"gates": N, "neurons": 5}, "a row for each neuron"),
        ({"activation": "relu"}, "activation must be"),
        ({"penalty": "none"}, "penalty must be"),
        ({"lam": "gcv"}, "lam must be"),
        ({"lam": -1}, "lam must be"),
        ({"floor": -1}, "floor must be"),
        ({"steepness": 0}, "steepness must be"),
        ({"validation_fraction": 25}, "validation_fraction must be"),
        ({"sample_weight": -np.ones(60)}, "sample_weight must be"),
        ({"sample_weight": np.ones(5)}, "sample_weight has 5"),
    ],
)
def test_bad_options_are_named(kind, options, message):
    with pytest.raises(ValueError, match=message):
        fit(kind, **options)
