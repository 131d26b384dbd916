"""The study on UCI tables: its protocol, and that the code still gives its record."""

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor

from srmlib.datasets import load_uci, uci_tables
from srmlib.experiments import tables
from srmlib.experiments.__main__ import main

RECORD = tables.recorded().query("rows <= 800")


def test_every_method_has_every_table_and_split():
    counts = RECORD.pivot_table("split", "set", "method", aggfunc="count")
    assert set(counts.index) == set(uci_tables().index)
    assert set(counts.columns) == {*tables.METHODS, "xrfm"}
    assert counts.eq(3).all(axis=None)


@pytest.mark.parametrize("method", tables.METHODS)
def test_a_sample_of_the_record_is_reproduced(tables_folder, tmp_path, method):
    options = {"sets": "autompg", "methods": method, "splits": 1, "progress": False}
    (error,) = tables.run(tmp_path / "out.csv", folder=tables_folder, **options).error
    (recorded,) = RECORD.query(
        "set == 'autompg' and split == 0 and method == @method"
    ).error
    # The MLP's training magnifies the rounding of each BLAS build.
    assert error == pytest.approx(recorded, rel=0.1 if method == "mlp" else 0.01)


def test_a_method_sees_standardised_training_rows_and_no_others(
    tables_folder, tmp_path
):
    seen = []

    def mean(X, y, labels, seed):
        seen.append((X, y))
        return DummyRegressor().fit(X, y), {}

    options = {"sets": "airfoil", "methods": {"mean": mean}, "progress": False}
    for _ in range(2):  # the second time, from the file
        results = tables.run(tmp_path / "out.csv", folder=tables_folder, **options)
    table = load_uci("airfoil", tables_folder)
    for (X, y), (train, test), error in zip(
        seen, table.splits[:3], results.error, strict=True
    ):
        assert np.array_equal(y, table.target[train[:800]])
        assert np.allclose([X.mean(axis=0), X.std(axis=0) - 1], 0)
        assert error == pytest.approx(
            np.mean((table.target[test] - y.mean()) ** 2) ** 0.5, 1e-5
        )


def test_the_command_prints_the_errors(tables_folder, tmp_path, capsys):
    options = "--sets yacht --methods matern --splits 1 --jobs 1 --folder"
    main(["tables", str(tmp_path / "out.csv"), *options.split(), str(tables_folder)])
    (error,) = pd.read_csv(tmp_path / "out.csv").error
    assert capsys.readouterr().out.split()[-2:] == ["yacht", str(round(error, 2))]


def test_ratios_add_a_hundredth_to_rates_only_and_refuse_gaps():
    rows = [
        (name, method, 100, split, error)
        for name in ("crx", "yacht")
        for method, errors in [("gaussian", (0.02, 0.04)), ("plp", (0.0, 0.02))]
        for split, error in enumerate(errors)
    ]
    results = pd.DataFrame(rows, columns=["set", "method", "rows", "split", "error"])
    assert tables.ratios(results).plp.tolist() == pytest.approx([1 / 2, 1 / 3])
    with pytest.raises(ValueError, match="the same splits"):
        tables.ratios(results[1:])
    with pytest.raises(ValueError, match="several numbers of rows"):
        tables.ratios(tables.recorded())
