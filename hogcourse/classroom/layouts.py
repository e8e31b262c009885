"""Whose is each file of a download? One layout is chosen for the download as a whole."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import PurePosixPath

import dateutil.parser

_PLATFORMS = {
    "Moodle": r"(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_.+",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/]*?\d[^/]*?)(?:/| - ).+",
    # The name still starts with the assignment's title, which `_usernames` takes off.
    "Blackboard": r"(?P<name>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|\.txt)",
    "Canvas": r"(?:(?=(?:LATE_)?anon_)|(?P<name>[^/]+?)_)(?P<late>LATE_|late_)?"
    r"(?P<id>anon_[^\W_]+|\d+)_(?:(?P<upload>\d+)_[^/]+|text\.html|link\.html)",
}
# A name that is made of these words, digits and punctuation alone is nobody's name.
_COMMON_WORDS = re.compile(
    r"assignments?|submissions?|submitted|notebooks?|homework|hw|work|solutions?|answers?|drafts?"
    r"|final|copy|untitled|scratch|old|new|late|my|version|v(?=\d)|class|ipynb_checkpoints",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Claim:
    """What a file's path says about it."""

    name: str = ""
    id: str = ""  # The platform's number for the student, which never changes.
    number: str = ""  # Moodle's number for the student, which changes with each assignment.
    attempt: str = ""  # The time of the attempt as it is written, whether or not we can read it.
    time: datetime | None = None
    upload: int = 0  # Canvas numbers its files in the order in which they arrive.
    late: bool = False
    is_guess: bool = False


def is_notebook(path: str) -> bool:
    """Whether a file is named like a notebook. Some browsers add an ending as they save one."""
    return bool(re.search(r"\.ipynb(\.txt|\.json)?$", path, re.IGNORECASE))


def is_receipt(path: str) -> bool:
    """Whether a file is the text that Blackboard adds to each attempt."""
    return bool(re.search(r"_attempt_[\d-]+\.txt$", path))


def copy_number(name: str) -> tuple[str, int]:
    """Split the name that a browser gives to a second copy.

    Examples
    --------
    >>> [copy_number(name) for name in ["work.zip", "work (2).zip", "work-1.ipynb"]]
    [('work', 0), ('work', 2), ('work', 1)]
    """
    stem = name.rpartition(".")[0] or name
    match = re.fullmatch(r"(.+?)(?: ?\((\d+)\)|-(\d{1,2}))", stem)
    return (match[1], int(match[2] or match[3])) if match else (stem, 0)


def read_layout(
    paths: list[str],
    assignment: str,
    known: Collection[str] = (),
    receipts: Iterable[str] = (),
    pattern: str = "",
) -> dict[str, Claim]:
    """Find the student behind each path of one download. A path that names nobody is left out.

    Parameters
    ----------
    paths : list of str
        The files' paths inside the download.
    assignment : str
        The assignment's name, which is never a student's.
    known : collection of str
        The students of earlier downloads, who settle doubtful cases.
    receipts : iterable of str
        The text of Blackboard's receipts, which give the usernames.
    pattern : str
        The instructor's own layout, with a group named ``student_id``.

    Examples
    --------
    >>> claims = read_layout(["class/alee/hog/a.ipynb", "class/bchen/hog/a.ipynb"], "hog")
    >>> [claim.name for claim in claims.values()]
    ['alee', 'bchen']
    """
    work = [path for path in paths if is_notebook(path) or path.lower().endswith(".zip")] or paths
    own = {"your pattern": pattern.replace("?P<student_id>", "?P<name>")} if pattern else {}
    for layout, ending in (own | _PLATFORMS).items():
        matches = ((path, re.search(f"(?:^|/)(?:{ending})$", path)) for path in paths)
        claims = {path: _claim(match.groupdict("")) for path, match in matches if match}
        if not claims or 2 * sum(path in claims for path in work) < len(work):
            continue
        if layout == "Blackboard":
            return _usernames(claims, assignment, known, receipts)
        if layout != "Canvas" or _is_canvas(claims):
            return claims
    return _by_file_name(paths, work, assignment, known) or _by_folder(
        paths, work, assignment, known
    )


def _claim(facts: dict[str, str]) -> Claim:
    written, time = facts.get("time") or facts.get("timestamp", ""), None
    # Blackboard writes 2027-01-30-15-10-20, and Brightspace writes Jan 30, 2027 310 PM.
    usual = re.sub(r"^(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)$", r"\1 \2:\3:\4", written)
    usual = re.sub(r"(\d{4}) (\d{1,2})(\d\d)\b", r"\1 \2:\3", usual)
    with suppress(ValueError, OverflowError):
        time = dateutil.parser.parse(usual, ignoretz=True)
    return Claim(
        facts.get("name", ""),
        id=facts.get("id", ""),
        number=facts.get("number", ""),
        attempt=written,
        time=time,
        upload=int(facts.get("upload") or 0),
        late=bool(facts.get("late")),
    )


def _is_canvas(claims: dict[str, Claim]) -> bool:
    """Tell Canvas's names from ones that only look like them, as ``hw_1_2027_final`` does."""
    students: dict[PurePosixPath, set[str]] = defaultdict(set)
    meanings: dict[tuple, set] = defaultdict(set)
    for path, claim in claims.items():
        folder = PurePosixPath(path).parent
        students[folder].add(claim.id)
        meanings[claim.id, 0].add((folder, claim.name))
        if claim.upload:
            meanings[claim.id, claim.upload].add(copy_number(path)[0])
    # A real number stands for one student or one file, and real students share a folder.
    return all(len(group) == 1 for group in meanings.values()) and any(
        len(group) > 1 or not folder.name or "submissions" in folder.name.lower()
        for folder, group in students.items()
    )


def _usernames(
    claims: dict[str, Claim], assignment: str, known: Collection[str], receipts: Iterable[str]
) -> dict[str, Claim]:
    """Part Blackboard's ``title_username``, though both halves may hold underscores."""
    stated = set(re.findall(r"^Name: .*\((.+)\)\s*$", "\n".join(receipts), re.MULTILINE))
    heads = list({claim.name for claim in claims.values()})
    if len(heads) > 1:
        columns = zip(*(head.split("_")[:-1] for head in heads), strict=False)
        title = "_".join(words[0] for words in takewhile(lambda c: len(set(c)) == 1, columns))
    else:
        ours = re.match(f".*?{re.escape(assignment)}[^_]*(?=_)", heads[0])
        title = ours[0] if ours else ""

    named = {}
    for path, claim in claims.items():
        words = claim.name.split("_")
        endings = ["_".join(words[start:]) for start in range(1, len(words))]
        likely = [name for name in endings if name in stated]
        likely += [claim.name.removeprefix(f"{title}_")] if title else []
        # A student who has been collected before keeps their name, and with it their marks.
        names = [name for name in endings if name in known or name in likely[:1]]
        name = (names or words[-1:])[0]
        named[path] = replace(claim, name=name, is_guess=not names and len(endings) > 1)
    return named


def _personal(name: str, assignment: str) -> str:
    """`name` without the assignment's name, or nothing if the rest cannot be a student's."""
    rest = re.sub(re.escape(assignment), "", name, flags=re.IGNORECASE).strip("_-. ")
    is_number = rest.isdigit() and (rest == name or len(rest) > 3)
    return rest if is_number or re.search(r"[^\W\d_]", _COMMON_WORDS.sub("", rest)) else ""


def _by_file_name(
    paths: list[str], work: list[str], assignment: str, known: Collection[str]
) -> dict[str, Claim]:
    """Read a flat folder of ``work - Ann Lee.ipynb`` or ``alee.ipynb``, if that is what it is."""
    folders = {PurePosixPath(path).parent for path in work}
    if len(folders) != 1:
        return {}
    owners = [part for part in folders.pop().parts if _personal(part, assignment)]
    stems = {path: re.sub(r"(\.ipynb)?\.\w+$", "", PurePosixPath(path).name) for path in paths}
    stems = {path: re.sub(r" ?\(\d+\)$", "", stem) for path, stem in stems.items()}
    halves = {path: stem.rsplit(" - ", 1) for path, stem in stems.items() if " - " in stem}
    is_dashed = 2 * sum(path in halves for path in work) > len(work)
    is_name_first = is_dashed and _names_come_first(halves.values(), assignment, known)
    if is_dashed:
        stems = {path: pair[0 if is_name_first else 1] for path, pair in halves.items()}
    names = {path: _personal(stem, assignment) for path, stem in stems.items()}
    students = {names.get(path, "") for path in work} - {""}
    if 2 * sum(bool(names.get(path)) for path in work) <= len(work):
        return {}
    if len(students) == 1 and not any(n in known or (is_dashed and " " in n) for n in students):
        return {}
    # Plain file names in a folder that has a name of its own may be one student's notebooks.
    is_doubtful = (bool(owners) and not is_dashed) or is_name_first
    if is_doubtful and any(owner in known for owner in owners):
        return {}
    return {
        path: Claim(name, is_guess=is_doubtful and len(students) < 5 and name not in known)
        for path, name in names.items()
        if name in students or (name and is_dashed)
    }


def _names_come_first(halves: Iterable[list[str]], assignment: str, known: Collection[str]) -> bool:
    """Tell ``Ann Lee - work`` from the more usual ``work - Ann Lee``, by the side that varies."""
    first, last = (
        {_personal(text, assignment) for text in side} - {""} for side in zip(*halves, strict=True)
    )
    return len(first) > len(last) and last.isdisjoint(known)


def _by_folder(
    paths: list[str], work: list[str], assignment: str, known: Collection[str]
) -> dict[str, Claim]:
    """Read a folder for each student, which may lie inside folders for the class or its groups."""
    chains = {
        path: [part for part in path.split("/")[:-1] if _personal(part, assignment)]
        for path in paths
    }
    depth = 0
    while True:
        inner = defaultdict(set)
        for chain in (chains[path] for path in work if len(chains[path]) > depth):
            inner[tuple(chain[: depth + 1])].update(chain[depth + 1 : depth + 2])
        subfolders = [name for names in inner.values() for name in names]
        if len(inner) == 1:
            is_above_students = bool(subfolders)
        else:
            # Students' own subfolders are few, and their names recur from one to the next.
            is_above_students = 2 * sum(len(names) > 1 for names in inner.values()) > len(inner)
            is_above_students &= len(set(subfolders)) == len(subfolders)
        if not is_above_students or any(chain[-1] in known for chain in inner):
            break
        depth += 1

    names = {path: chain[depth] for path, chain in chains.items() if len(chain) > depth}
    # With one student only, nothing shows which of several nested folders bears their name.
    is_guess = depth > 0 and len(inner) == 1
    claims = {
        path: Claim(name, is_guess=is_guess and name not in known) for path, name in names.items()
    }

    # A folder that stands beside the students' is a student's too, even one called My or New.
    levels = {path.split("/").index(name) for path, name in names.items()}
    for path in set(paths) - set(names):
        *folders, file = path.split("/")
        beside = folders[min(levels) :] if levels else folders[::-1]
        if name := next((folder for folder in beside if folder != assignment), None):
            is_doubtful = not levels or bool(_personal(copy_number(file)[0], assignment))
            claims[path] = Claim(name, is_guess=is_doubtful and name not in known)
    return claims
