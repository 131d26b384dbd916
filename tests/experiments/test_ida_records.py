"""The recorded results are whole, and the code still gives them."""

import json

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from srmlib.datasets import IDA_NAMES, load_ida
from srmlib.experiments import ida

# As in the study itself, a λ at the edge of its range is part of the result.
pytestmark = pytest.mark.filterwarnings("ignore::srmlib.SelectionWarning")

RECORDS = {source: ida.recorded(source) for source in ("bundled", "rebuilt")}

# In points of error. Training and boosting magnify the rounding of each BLAS build.
TRAINED = [
    "mgm_published",
    "mgm_default",
    "ridge_default",
    "mgm_trained",
    "ridge_trained",
]
TOLERANCES = {"plp": 0.5, "abr": 0.3} | dict.fromkeys(TRAINED, 0.1)


@pytest.fixture(params=RECORDS)
def source(request):
    """The records of a source, and what to pass to load_ida for its data."""
    bundled = request.param == "bundled"
    return RECORDS[request.param], "bundled" if bundled else request.getfixturevalue(
        "ida_file"
    )


def recompute(row, data):
    table = load_ida(row.set, data)
    settings = json.loads(row.settings) if row.tuning == "median" else None
    split = table.splits[row.realisation]
    with threadpool_limits(1):
        return ida._measure(
            row.method, table.data, table.target, *split, row.seed, settings
        )


@pytest.mark.parametrize("name", RECORDS)
def test_every_method_has_every_realisation(name):
    counts = ida.errors(RECORDS[name]).groupby("set", sort=False).count()
    assert (tuple(counts.index), tuple(counts.columns)) == (IDA_NAMES, ida.METHODS)
    assert counts.eq(
        [20 if name == "image" else 100 for name in IDA_NAMES], axis=0
    ).all(axis=None)
    assert RECORDS[name].source.nunique() == 1


@pytest.mark.parametrize("method", ida.METHODS)
def test_a_sample_of_the_errors_is_reproduced(source, method):
    records, data = source
    # The two sets with thousands of test rows notice the smallest change.
    rows = records.query(
        "method == @method and set in ['banana', 'twonorm'] and 5 <= realisation < 7"
    )
    assert len(rows) == 4
    gaps = [
        abs(recompute(r, data)[1] - r.mistakes) / r.tested for r in rows.itertuples()
    ]
    assert 100 * np.mean(gaps) <= TOLERANCES.get(method, 0.02)


@pytest.mark.parametrize("method", ["svm", "kfd", "boosting"])
def test_tuning_chooses_the_recorded_settings(source, method):
    records, data = source
    (row,) = records.query(
        "method == @method and set == 'heart' and tuning == 'own' and realisation == 0"
    ).itertuples()
    assert json.loads(recompute(row, data)[-1]) == pytest.approx(
        json.loads(row.settings), rel=2e-3
    )
