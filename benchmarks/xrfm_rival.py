"""Add xrfm to a file of the study on UCI tables: xrfm_rival.py OUTPUT [FOLDER].

It needs PyTorch, so it is no dependency of srmlib: pip install xrfm==0.4.5
"""

import argparse
import contextlib
import io
import itertools
from typing import Any

import numpy as np
import torch
from sklearn.model_selection import KFold, StratifiedKFold
from xrfm import xRFM

from srmlib.experiments import tables

WIDTHS_AND_RIDGES = [
    (3, 1e-3),
    (10, 1e-3),
    (10, 0.03),
    (10, 0.3),
    (30, 1e-4),
    (30, 3e-3),
]


class Machine:
    """One recursive feature machine, on standardised targets."""

    def __init__(
        self, labels: bool, seed: int, diag: bool, width: float, **fit: Any
    ) -> None:
        kernel = {"kernel": "l2", "exponent": 1.0, "bandwidth": width, "diag": diag}
        self.labels = labels
        self.model = xRFM(
            {"model": kernel, "fit": fit | {"early_stop_rfm": False}},
            device=torch.device("cpu"),
            tuning_metric="brier" if labels else "mse",
            random_state=seed,
            verbose=False,
        )

    def fit(self, X: Any, y: Any, X_held: Any, y_held: Any) -> "Machine":
        self.mean, self.unit = y.mean(), y.std()
        data = X.astype("f4"), self.encode(y), X_held.astype("f4"), self.encode(y_held)
        with contextlib.redirect_stdout(io.StringIO()):
            self.model.fit(*data)
        return self

    def encode(self, y: Any) -> Any:
        if self.labels:
            return y.astype(int)
        return ((y - self.mean) / self.unit).astype("f4")

    def predict(self, X: Any) -> Any:
        f = self.model.predict(X.astype("f4")).ravel()
        return f if self.labels else self.mean + self.unit * f

    def loss(self, X: Any, y: Any) -> float:
        if not self.labels:
            return float(np.mean((self.predict(X) - y) ** 2))
        p = self.model.predict_proba(X.astype("f4"))
        return float(np.mean((p - (y[:, None] == np.arange(p.shape[1]))) ** 2))


def tuned(X: Any, y: Any, labels: bool, seed: int) -> tuple[Machine, dict[str, Any]]:
    """Choose among twelve settings by five folds, and refit to all the rows.

    Each fold stops at its best of up to five iterations; the refit takes the median.
    """
    torch.set_num_threads(1)
    splitter = (StratifiedKFold if labels else KFold)(
        5, shuffle=True, random_state=seed
    )
    trials: list[tuple[float, dict[str, Any]]] = []
    for diag, (width, reg) in itertools.product([False, True], WIDTHS_AND_RIDGES):
        grid: dict[str, Any] = {"diag": diag, "width": width, "reg": reg}
        loss, counts = 0.0, []
        for train, test in splitter.split(X, y):
            machine = Machine(labels, seed, **grid, iters=5, return_best_params=True)
            loss += machine.fit(X[train], y[train], X[test], y[test]).loss(
                X[test], y[test]
            )
            counts.append(machine.model.trees[0]["model"].best_iter)
        trials.append((loss, grid | {"iters": int(np.median(counts))}))
    settings = min(trials, key=lambda trial: trial[0])[1]
    final = Machine(labels, seed, **settings, return_best_params=False)
    return final.fit(X, y, X, y), settings


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output")
    parser.add_argument("folder", nargs="?")
    tables.run(**vars(parser.parse_args()), methods={"xrfm": tuned})
