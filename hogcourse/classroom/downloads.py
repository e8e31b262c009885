"""The files in an instructor's downloads, and the choice of the notebook to grade among them."""

import codecs
import hashlib
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .layouts import Claim, copy_number, is_notebook
from .mending import grade_id

LARGEST_FILE = 100 * 2**20
"""Bytes. A larger file is left in its download, with a note."""

_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.git/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")


@dataclass(frozen=True)
class File:
    """One file that was handed in. Its content lies in `store`, under its digest."""

    path: str
    download: Path
    modified: datetime
    store: Path
    digest: str
    problem: str = ""
    claim: Claim = field(default_factory=Claim)

    @property
    def name(self) -> str:
        """The last part of the path."""
        return self.path.rpartition("/")[2]

    @property
    def content(self) -> Path:
        """Where the file's bytes can be read."""
        return self.store / self.digest


def is_zip(download: Path) -> bool:
    """Whether a download is a zip, and not a folder or a loose file."""
    return download.is_file() and download.suffix.lower() == ".zip"


def read_download(download: Path, store: Path) -> list[File]:
    """The files of a zip or a folder, or a single file, without the clutter that computers add.

    Nothing is written under a name from a zip, so no name can be too long or lead elsewhere.
    """
    if is_zip(download):
        try:
            files = list(_unzip(download, download, store))
        except zipfile.BadZipFile:
            raise ValueError(f"{download} is not a whole zip file. Download it again.") from None
    else:
        files = []
        for path in sorted(download.rglob("*")) if download.is_dir() else [download]:
            if path.is_file():
                name, facts = path.relative_to(download.parent).as_posix(), path.stat()
                file = File(name, download, datetime.fromtimestamp(facts.st_mtime), store, "")
                files.append(
                    _stored(file, None if facts.st_size > LARGEST_FILE else path.read_bytes())
                )
    return _without_clutter(files)


def opened(file: File) -> list[File]:
    """A student's file and, if it is a zip, the notebooks inside it."""
    inside = []
    if file.name.lower().endswith(".zip"):
        with suppress(zipfile.BadZipFile):  # The student is then noted as having no notebook.
            inside = _without_clutter(list(_unzip(file.content, file.download, file.store, True)))
    return [file] + [
        replace(inner, path=f"{file.path}/{inner.path}", modified=file.modified, claim=file.claim)
        for inner in inside
    ]


def _unzip(
    zipped: Path, download: Path, store: Path, only_notebooks: bool = False
) -> Iterator[File]:
    with zipfile.ZipFile(zipped) as archive:
        for member in archive.infolist():
            name, modified = member.filename.replace("\\", "/"), datetime.min
            if name.endswith("/") or (only_notebooks and not is_notebook(name)):
                continue
            if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so.
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            with suppress(ValueError):
                modified = datetime(*member.date_time)
            file = File(name, download, modified, store, "")
            try:
                content = None if member.file_size > LARGEST_FILE else archive.read(member)
            except Exception:  # Each kind of compression and encryption raises its own error.
                yield replace(_stored(file, b""), problem="is damaged or needs a password")
            else:
                yield _stored(file, content)


def _stored(file: File, content: bytes | None) -> File:
    problem = f"is larger than {LARGEST_FILE >> 20} MB" if content is None else ""
    content = content or b""
    if is_notebook(file.path):  # Notepad adds a byte order mark, which nbformat refuses.
        content = content.removeprefix(codecs.BOM_UTF8)
    file = replace(file, digest=hashlib.sha256(content).hexdigest(), problem=problem)
    file.content.write_bytes(content)
    return file


def _without_clutter(files: list[File]) -> list[File]:
    files = [file for file in files if not _CLUTTER.search(file.path)]
    # Jupyter's checkpoint is clutter only where there is a notebook beside it.
    folders = {file.path.removesuffix(file.name) for file in files if is_notebook(file.path)}
    backups = {f"{folder}.ipynb_checkpoints/" for folder in folders}
    return [file for file in files if file.path.removesuffix(file.name) not in backups]


def choose_notebook(
    files: list[File], released: dict[str, NotebookNode], name: str
) -> tuple[File | None, list[str]]:
    """Of one student's files, choose the newest answer to the released notebook called `name`.

    Returns
    -------
    file : File or None
        None if there is no notebook.
    notes : list of str
        Whatever makes the choice doubtful.
    """
    attempts: dict[tuple[Path, str], list[File]] = {}
    others = tuple(other for other in released if other != name)
    for file in files:
        if is_notebook(file.path) and not file.name.endswith(others):
            attempts.setdefault((file.download, file.claim.attempt), []).append(file)
    notebooks = [file for attempt in attempts.values() for file in attempt]
    if not notebooks:
        return None, []
    answers = {file.digest: _answers(file.content, released[name]) for file in notebooks}

    def merit(file: File) -> tuple:
        stem, copy = copy_number(file.name)
        is_damaged, count = answers[file.digest] is None, answers[file.digest] or 0
        if file.claim.upload:
            return count > 0, is_damaged, file.claim.upload, copy, count
        return count > 0, is_damaged, count, name.endswith(f"{stem}.ipynb"), copy

    best = {key: max(attempt, key=merit) for key, attempt in attempts.items()}
    # The platform's own order is used wherever every attempt has one.
    has_times = all(file.claim.time for file in best.values())
    has_uploads = all(file.claim.upload for file in best.values())

    def recency(file: File) -> tuple:
        order = file.claim.time if has_times else file.claim.upload if has_uploads else 0
        return order, file.modified, copy_number(file.download.name)[1], _saved(file)

    newest = max(best.values(), key=recency)
    # An unreadable file counts as an answer: its student must hear of it, not get an older mark.
    answered = [file for file in best.values() if answers[file.digest] not in (-1, 0)]
    chosen = max(answered, key=recency, default=newest)
    older = [file for file in best.values() if file.digest != chosen.digest]

    notes = []
    if newest.digest != chosen.digest:
        notes.append("the newest notebook answers none of the tasks, so an earlier one was graded")
    elif not (has_times or has_uploads) and any(_may_be_newer(file, chosen) for file in older):
        notes.append(f"several versions, of which the one in {chosen.download.name} was graded")
    if any(
        file.digest != chosen.digest
        # Canvas adds -1, -2 and so on to a file that is handed in again.
        and not (file.claim.upload and _own_name(file) == _own_name(chosen))
        for file in attempts[chosen.download, chosen.claim.attempt]
    ):
        notes.append(f"further notebooks beside {chosen.name} were not graded")
    return chosen, notes


def _answers(path: Path, released: NotebookNode) -> int | None:
    """How many answer cells are filled in: -1 for an unrelated notebook, None for a damaged one."""
    blanks = {
        grade_id(cell): cell.source.split()
        for cell in released.cells
        if grade_id(cell) and cell.metadata.nbgrader.solution
    }
    try:
        cells = [
            cell for cell in nbformat.read(path, as_version=4).cells if grade_id(cell) in blanks
        ]
    except Exception:  # nbformat raises many kinds, depending on the damage.
        return None
    return sum(cell.source.split() != blanks[grade_id(cell)] for cell in cells) if cells else -1


def _may_be_newer(rival: File, chosen: File) -> bool:
    """Whether anything suggests that `rival` came later, or is the work of a namesake."""
    if rival.download == chosen.download or not (rival.claim.number and chosen.claim.number):
        return True
    stem, copy = copy_number(rival.download.name)
    chosen_stem, chosen_copy = copy_number(chosen.download.name)
    return copy > chosen_copy if stem == chosen_stem else _saved(rival) > _saved(chosen)


def _saved(file: File) -> float:
    return file.download.stat().st_mtime


def _own_name(file: File) -> str:
    return copy_number(file.name.partition(f"_{file.claim.upload}_")[2])[0]
