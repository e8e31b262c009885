"""What the folders above a picture say about it: its class, and its part of a ready-made split."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

TRAIN, VALIDATION, TEST = range(3)

_PARTS = {TRAIN: "train(ing)?", VALIDATION: "val|valid|validation|dev|eval", TEST: "test(ing)?"}

# What Windows, macOS, Linux, Jupyter and a NAS leave among photos.
_LITTER = re.compile(
    r"(eh)?thumbs\.db|desktop\.ini|\.ds_store|\._.*|__macosx|icon\r|\.localized"
    r"|\.directory|\.thumbnails|\.ipynb_checkpoints|@eadir",
    re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or was left by an operating system."""
    return name.startswith(".") or bool(_LITTER.fullmatch(name))


def walk(folder: Path, notes: list[str], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Yield the files at any depth in a fixed order, and add to `notes` whatever is passed over."""
    above = (*above, folder.resolve())
    entries = [path for path in sorted(folder.iterdir()) if not _LITTER.fullmatch(path.name)]
    if not entries:
        notes.append(f"Skipped {folder}: the folder is empty.")
    for path in entries:
        try:
            if path.name.startswith("."):
                notes.append(f"Skipped {path}: it is hidden.")
            elif not path.is_dir():
                yield path
            elif any(each.is_relative_to(path.resolve()) for each in above):
                notes.append(f"Skipped {path}: it is a link to a folder that contains it.")
            else:
                yield from walk(path, notes, above)
        except OSError as error:
            notes.append(f"Skipped {path}: {error.strerror}.")


def part_named(name: str) -> int | None:
    """The part of a split that a folder's name stands for, if any.

    Examples
    --------
    >>> [part_named(name) for name in ("Training set", "val2017", "seg_test", "valley")]
    [0, 1, 2, None]
    """
    for part, words in _PARTS.items():
        if re.fullmatch(
            rf"(.*[_-])?({words})[ _-]?(set|data|dataset|dir|folder|images|\d+)?", name.lower()
        ):
            return part
    return None


def place_files(files: Sequence[Path]) -> list[tuple[str | None, int]]:
    """Give each file its class, or None, and its part: `TRAIN`, `VALIDATION` or `TEST`.

    The paths are relative to the user's folder. They may be ``class/…``, ``part/class/…`` or
    ``class/part/…``, and all may lie inside one more folder, as after unpacking an archive.

    Examples
    --------
    >>> place_files([Path("train/cat/1.jpg"), Path("test/cat/2.jpg"), Path("test/3.jpg")])
    [('cat', 0), ('cat', 2), (None, 2)]
    >>> place_files([Path("train/steam/1.jpg"), Path("car/2.jpg")])
    [('train', 0), ('car', 0)]
    """
    # macOS stores "é" as two characters; both spellings must give one name.
    chains = [Path(unicodedata.normalize("NFC", str(file))).parts[:-1] for file in files]
    while len({chain[0] for chain in chains if chain}) == 1 and max(map(len, chains)) > 1:
        chains = [chain[1:] for chain in chains]
    if _is_split(chains):
        return [_part_then_class(chain) for chain in chains]
    if _is_split([(chain[1], chain[0]) for chain in chains if len(chain) > 1]):
        return [_class_then_part(chain) for chain in chains]
    return [(chain[0] if chain else None, TRAIN) for chain in chains]


def _is_split(chains: Sequence[tuple[str, ...]]) -> bool:
    """Whether the first folders are the parts of a split. "Train" can also be a class."""
    parts = {name: part_named(name) for name in {chain[0] for chain in chains if chain}}
    others = sum(part is None for part in parts.values())
    learnt, tested = (
        {chain[1] for chain in chains if len(chain) > 1 and parts[chain[0]] in wanted}
        for wanted in ([TRAIN], [VALIDATION, TEST])
    )
    return TRAIN in parts.values() and (others < len(parts) / 2 or bool(learnt & tested))


def _part_then_class(chain: tuple[str, ...]) -> tuple[str | None, int]:
    part = part_named(chain[0]) if chain else None
    if part is None:
        return None, TRAIN
    # An archive of "train" often unpacks to "train/train".
    below = chain[2:] if len(chain) > 2 and chain[1] == chain[0] else chain[1:]
    return (below[0] if below else None), part


def _class_then_part(chain: tuple[str, ...]) -> tuple[str | None, int]:
    part = part_named(chain[1]) if len(chain) > 1 else None
    return (chain[0] if chain else None), (TRAIN if part is None else part)
