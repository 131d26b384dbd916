import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
settings.load_profile("seeded")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def ida_file():
    if not (path := os.environ.get("SRMLIB_TEST_IDA")):
        pytest.skip("SRMLIB_TEST_IDA does not name a benchmarks.mat")
    return path


@pytest.fixture(scope="session")
def tables_folder():
    if not (path := os.environ.get("SRMLIB_TEST_TABLES")):
        pytest.skip("SRMLIB_TEST_TABLES does not name a folder of regression tables")
    return path
