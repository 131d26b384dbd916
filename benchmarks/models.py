"""Time the estimators beside scikit-learn's, on one thread."""

from functools import partial

import numpy as np
from sklearn.datasets import make_classification, make_friedman1
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale
from sklearn.svm import SVC
from timing import alone, race

from srmlib import PLPClassifier, PLPRegressor, SVMClassifier
from srmlib.datasets import IDA_NAMES, load_ida
from srmlib.models import plp


def plp_fit(n: int, d: int) -> None:
    data = make_friedman1(n, d, noise=1, random_state=0)
    PLPRegressor(progress=False, random_state=0).fit(*data)


def svm() -> None:
    data = make_classification(1000, 20, flip_y=0.05, random_state=0)
    models = SVMClassifier(), SVMClassifier(form="primal"), SVC()
    dual, primal, theirs = race(*(partial(m.fit, *data) for m in models), rounds=2)
    print("SVMClassifier, 1,000 × 20, Gaussian kernel (target: < 10 s)")
    print(f"  dual {dual:.1f} s, primal {primal:.1f} s, SVC {theirs:.3f} s")


def gram() -> None:
    rng = np.random.default_rng(0)
    X, N = rng.standard_normal((2000, 20)), rng.standard_normal((20, 21)) / 4

    def by_definition() -> object:
        return sum(D.T @ D for D in plp.derivative_matrices(X, N))

    ours, slow = race(partial(plp.gradient_gram, X, N), by_definition, rounds=5)
    print("Q for 2,000 × 20 and 20 neurons (target: 10 times faster than from the Dₖ)")
    print(f"  {ours:.4f} s against {slow:.3f} s, {slow / ours:.1f} times faster")


def default_fit() -> None:
    print(
        "PLPClassifier() beside a 5 × 5 grid search of SVC (target: 10 times as fast)"
    )
    totals = np.zeros(2)
    for name in IDA_NAMES:
        table = load_ida(name)
        train = table.splits[0][0]
        X, y = scale(table.data[train]), table.target[train]
        gammas = np.array([0.03, 0.1, 0.3, 1, 3]) / X.shape[1]
        search = GridSearchCV(
            SVC(), {"C": np.logspace(-1, 3, 5), "gamma": gammas}, cv=5
        )
        models = PLPClassifier(random_state=0), search
        totals += (times := race(*(partial(m.fit, X, y) for m in models), rounds=2))
        print(f"  {name}: {times[0]:.2f} s against {times[1]:.2f} s")
    (ours, theirs), ratio = totals, totals[1] / totals[0]
    print(f"  all ten: {ours:.1f} s against {theirs:.1f} s, {ratio:.1f} times faster")


if __name__ == "__main__":
    print("PLPRegressor() (target for 1,000,000 × 10: < 120 s and 2 GB)")
    for n, d in [(60, 500), (2000, 200), (10_000, 10), (100_000, 10), (1_000_000, 10)]:
        print(f"  {n:,} × {d}: {alone(partial(plp_fit, n, d))}")
    svm()
    gram()
    default_fit()
