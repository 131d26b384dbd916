"""A CSV file of results that grows a row at a time, so that a run can be resumed."""

import csv
import io
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits
from tqdm.auto import tqdm

from srmlib import __version__
from srmlib.inverse import SelectionWarning


def as_names(names: Iterable[str], kind: str, known: Sequence[str]) -> list[str]:
    """Return one name or several as a list, or say which is not known."""
    chosen = [names] if isinstance(names, str) else list(dict.fromkeys(names))
    if not chosen:
        raise ValueError(f"{kind}s must name at least one")
    for name in chosen:
        if name not in known:
            raise ValueError(
                f"there is no {kind} {name!r}; they are {', '.join(known)}"
            )
    return chosen


class Ledger:
    """Rows with fixed columns and types; the first `keys` columns name a result."""

    def __init__(
        self, path: str | os.PathLike[str], columns: Mapping[str, type], keys: int
    ) -> None:
        self.path, self.columns = Path(path).expanduser(), {**columns, "versions": str}
        self.keys = list(columns)[:keys]

    def read(self) -> pd.DataFrame:
        """Return each result once, without a last row that a kill has cut short."""
        header = ",".join(self.columns)
        try:
            text = self.path.read_text("utf-8-sig") if self.path.exists() else ""
            text = text or header + "\n"
            if text.partition("\n")[0] != header:
                raise ValueError(f"its first line is not {header}")
            # The last column, and so every whole row, ends with a bracket.
            whole = text if text.endswith(")") else text[: text.rfind("\n") + 1] or text
            table = pd.read_csv(
                io.StringIO(whole), dtype=self.columns, na_filter=False, index_col=False
            )
        except ValueError as error:
            raise ValueError(
                f"{self.path} is not a file of these results: {error}"
            ) from None
        return table.drop_duplicates(self.keys, ignore_index=True)

    def complete(
        self,
        tasks: Mapping[tuple[Any, ...], Sequence[Any]],
        measure: Callable[..., Sequence[Any]],
        n_jobs: int | None,
        label: str | None,
    ) -> pd.DataFrame:
        """Add ``measure(*arguments)`` for each key that is missing; return all rows."""
        table = self.read()
        done = set(table[self.keys].itertuples(index=False, name=None))
        missing = [key for key in tasks if key not in done]
        if not missing:
            return table
        # Start from whole rows only. A rename cannot be interrupted half way.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(self.path.name + ".part")
        table.to_csv(draft, index=False, lineterminator="\n")
        draft.replace(self.path)
        calls = (delayed(_call)(measure, key, tasks[key]) for key in missing)
        rows = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)(calls)
        with self.path.open("a", encoding="utf-8", newline="", buffering=1) as file:
            bar = tqdm(rows, label, len(missing), disable=label is None, smoothing=0)
            csv.writer(file, lineterminator="\n").writerows(bar)
        return self.read()


def _call(
    measure: Callable[..., Sequence[Any]],
    key: tuple[Any, ...],
    arguments: Sequence[Any],
) -> list[Any]:
    # One thread, so that times compare and workers do not compete. A limit on steps or
    # on λ is part of a method, and no cause for a warning.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", SelectionWarning)
        values = measure(*arguments)
    others = "; ".join(
        f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn")
    )
    return [*key, *values, f"srmlib {__version__} ({others})"]
