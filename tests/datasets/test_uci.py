import shutil

import numpy as np
import pytest

from srmlib.datasets import load_uci, uci_tables


def test_the_catalogue_has_as_many_sealed_tables_as_others():
    assert uci_tables().value_counts().sort_index().tolist() == [12, 12, 8, 8]


def test_a_regression_table_has_its_published_size_and_disjoint_splits(tables_folder):
    table = load_uci("yacht", tables_folder)
    assert (table.data.shape, len(table.splits)) == ((308, 6), 5)
    for train, test in table.splits:
        assert (len(train), sorted([*train, *test])) == (205, list(range(308)))


@pytest.mark.usefixtures("tables_folder")  # the sign that downloads are allowed
def test_a_nominal_table_is_downloaded_and_encoded(tmp_path, monkeypatch):
    monkeypatch.setenv("SRMLIB_DATA", str(tmp_path))
    table = load_uci("tic-tac-toe")
    assert table.data.shape == (958, 9 * 3)
    assert np.all(table.data.sum(axis=1) == 9)
    assert np.bincount(table.target.astype(int)).tolist() == [332, 626]
    assert np.array_equal(load_uci("tic-tac-toe", tmp_path).data, table.data)


def test_another_file_under_the_name_is_refused(tmp_path):
    shutil.copy(__file__, tmp_path / "yacht.csv.gz")
    with pytest.raises(ValueError, match="SHA-256 differs"):
        load_uci("yacht", tmp_path)
