"""Model files: named arrays in an ``.npz`` with a kind and a format version, and no pickle."""

import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .storage import atomic_path, user_path

SHIPPED_WEIGHTS = Path(__file__).parents[1] / "pretrained"


def save_weights(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    arrays: Mapping[str, ArrayLike],
    *,
    overwrite: bool = True,
) -> None:
    """Write `arrays` to exactly `path`, atomically, marked with their `kind` and `version`."""
    contents = {**arrays, "kind": kind, "format_version": version}
    with atomic_path(path, overwrite=overwrite) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **contents)


def load_weights(path: str | os.PathLike[str], kind: str, version: int) -> dict[str, np.ndarray]:
    """Read a file written by :func:`save_weights`.

    Parameters
    ----------
    path : path
        The model file.
    kind : str
        What the file must hold, such as ``"classifier"``.
    version : int
        The newest format that the caller understands.

    Returns
    -------
    dict of ndarray
        The saved arrays, and the file's own ``format_version``.

    Raises
    ------
    ValueError
        If the file is damaged, holds something else, or comes from a newer release.
    """
    with user_path(path).open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                arrays = dict(archive)
            found_kind, found_version = str(arrays.pop("kind")), int(arrays["format_version"])
        except (zipfile.BadZipFile, zlib.error, OSError, EOFError, NotImplementedError) as error:
            raise ValueError(
                f"{path} is damaged, or is not a model file; copy it or train it again."
            ) from error
        except (KeyError, ValueError, TypeError) as error:
            raise ValueError(
                f"{path} is not a hogcourse model file; use one that hogcourse saved."
            ) from error
    if found_kind != kind:
        raise ValueError(f"{path} holds a {found_kind}, not a {kind}; choose another file.")
    if found_version > version:
        raise ValueError(
            f"{path} has format {found_version}, from a newer hogcourse than this one, "
            f"which reads up to format {version}; upgrade hogcourse."
        )
    return arrays
