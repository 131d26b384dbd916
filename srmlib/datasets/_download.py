"""Fetch a file that may not be bundled, once, and check it against its SHA-256."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any


def download(
    url: str,
    sha256: str,
    name: str,
    advice: str,
    downloader: Callable[[str, str, Any], None] | None = None,
) -> Path:
    """Return the file's path in the user's cache, or in the folder SRMLIB_DATA."""
    import pooch  # slow to import, and needed only here

    folder = os.environ.get("SRMLIB_DATA") or pooch.os_cache("srmlib")
    try:
        return Path(pooch.retrieve(url, sha256, name, folder, downloader=downloader))
    except (OSError, ValueError) as error:  # no connection, or the wrong hash
        raise OSError(f"could not fetch {name} ({error}). {advice}") from error
