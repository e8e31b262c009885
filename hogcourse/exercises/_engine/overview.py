"""What a learner has done so far, and what comes next."""

import json
from pathlib import Path
from urllib.parse import quote

from ..._support.storage import notebooks_folder
from ..._support.syllabus import course_notebooks, key_of
from ..._support.workspace import newest_copy, saved_notebooks
from .catalogue import lesson_module
from .markup import Html, card, text
from .record import is_recording, passed


def progress() -> Html:
    """Show which exercises you have passed in this folder, and link to the next lesson."""
    folder = Path.cwd()
    if not is_recording(folder):
        notice = "Progress is recorded only in a folder of lessons that `hogcourse lab` made."
        return Html(card(text(notice), "#8A8F98"))
    lessons, done = course_notebooks(notebooks_folder()), passed(folder)
    names = {key: [each.name for each in lesson_module(key).EXERCISES] for key in lessons}
    ticks = {key: [(key, name) in done for name in names[key]] for key in lessons}
    saved, links = {key_of(path.name): path for path in saved_notebooks(folder)}, {}
    for key, lesson in lessons.items():
        # A copy that was saved before an upgrade may lack an exercise that is still to be done.
        to_do = [name for name in names[key] if (key, name) not in done]
        will_do = key in saved and all(name.encode() in saved[key].read_bytes() for name in to_do)
        copy = saved[key] if will_do else newest_copy(folder, lesson)
        links[key] = f"<a href='{quote(copy.name)}'>{text(_title(lesson))}</a>"
    # Go on from the latest pass, and only then return to anything that was skipped.
    keys = list(lessons)
    start = next((keys.index(key) for key, _ in reversed(done) if key in keys), 0)
    unfinished = [key for key in keys[start:] + keys[:start] if not all(ticks[key])]
    ahead = f"Next: {links[unfinished[0]]}." if unfinished else "You have finished the course."
    count, total = sum(map(sum, ticks.values())), sum(map(len, ticks.values()))
    rows = "".join(f"<div>{links[key]} {_ticks(ticks[key])}</div>" for key in keys)
    heading = f"<b>You have passed {count} of {total} exercises. {ahead}</b>"
    return Html(card(f"{heading}<div style='columns:17em;margin-top:6px'>{rows}</div>", "#009E73"))


def _title(notebook: Path) -> str:
    opening = "".join(json.loads(notebook.read_bytes())["cells"][0]["source"])
    return opening.splitlines()[0].removeprefix("# ")


def _ticks(ticks: list[bool]) -> str:
    marks = "".join("<b style='color:#009E73'>✓</b>" if tick else "○" for tick in ticks)
    return f"<span role='img' aria-label='{sum(ticks)} of {len(ticks)} passed'>{marks}</span>"
