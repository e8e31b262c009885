"""From the paths in a download to the students."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hogcourse.classroom.layouts import read_layout

HOG = "1_build_hog"
ATTEMPT = "attempt_2027-01-30-15-10-20"


def students(paths, **facts):
    claims = read_layout(list(paths), HOG, **facts)
    return {
        path: "_".join(filter(None, [claims[path].name, claims[path].id]))
        if path in claims
        else None
        for path in paths
    }


@pytest.mark.parametrize(
    "expected",
    [
        {f"alee/{HOG}/{HOG}.ipynb": "alee", f"bchen/{HOG}/{HOG}.ipynb": "bchen"},
        {f"alee/{HOG}/{HOG}.ipynb": "alee"},
        {"alee/vision/a.ipynb": "alee", "bchen/vision/a.ipynb": "bchen", "bchen/b.pdf": "bchen"},
        {"class/alee/a.ipynb": "alee", "class/bchen/x/y/a.ipynb": "bchen", "class/a.ipynb": None},
        {"alee/draft/a.ipynb": "alee", "alee/final v2/a.ipynb": "alee"},
        {"alee/draft.ipynb": "alee", "alee/final.ipynb": "alee"},
        {f"alee/{HOG}.ipynb": "alee", "alee/gradients.ipynb": "alee"},
        {"20417/a.ipynb": "20417", "20418/a.ipynb": "20418", "Newell/a.ipynb": "Newell"},
        {
            "Mon/al/a.ipynb": "al",
            "Mon/bo/a.ipynb": "bo",
            "Tue/cy/a.ipynb": "cy",
            "Tue/di/a.ipynb": "di",
        },
        {"al/x/a.ipynb": "al", "al/y/a.ipynb": "al", "bo/x/a.ipynb": "bo", "bo/y/a.ipynb": "bo"},
        {"Week 3/work - Ann Lee.ipynb": "Ann Lee", "Week 3/work - Bo Chen(1).ipynb": "Bo Chen"},
        {"hw_1_2027_a - Ann Lee.ipynb": "Ann Lee", "hw_1_2027_a - Bo Chen.ipynb": "Bo Chen"},
        {"work - Ann Lee.ipynb": "Ann Lee"},
        {"Ann Lee - Build a HOG.ipynb": "Ann Lee", "Bo Chen - Build a HOG (1).ipynb": "Bo Chen"},
        {"alee/work - Copy.ipynb": "alee"},
        {f"class/{HOG}_alee.ipynb": "alee", "class/bchen.zip": "bchen", "class/list.csv": None},
        {"nameless.ipynb": None},
        {
            "submissions/My/a.ipynb": "My",
            "submissions/Bo/a.ipynb": "Bo",
            "submissions/a.ipynb": None,
        },
        {
            "dkim/assignment_1_2027_final.ipynb": "dkim",
            "efox/assignment_1_2027_final.ipynb": "efox",
        },
        {"dkim/assignment_1_2027_final.ipynb": "dkim", "efox/hw_2_2027_final.ipynb": "efox"},
        {"dkim/assignment_1_2027_final.ipynb": "dkim"},
        {"libo_4568_99013_final..ipynb": "libo_4568", "ng_LATE_7_99014_1_2_a.ipynb": "ng_7"},
        {"unzipped/libo_4568_99013_a.ipynb": "libo_4568", "unzipped/ng_7_text.html": "ng_7"},
        {"anon_aB3xZ_99013_a.ipynb": "anon_aB3xZ", "LATE_anon_12345_99014_a.ipynb": "anon_12345"},
        {"Ann Lee_1_assignsubmission_file/hw_1_2_a.ipynb": "Ann Lee", "stray.ipynb": None},
        {"Bo_2_assignsubmission_onlinetext/onlinetext.html": "Bo"},
        {
            "11-90 - Ann Lee - Jan 30, 2027 310 PM/a.ipynb": "Ann Lee_11",
            "11-90 - Ann Lee - Jan 31, 2027 1105 AM - a - b.ipynb": "Ann Lee_11",
            "12-90 - Ann Lee - 30 janv. 2027 1510/a.ipynb": "Ann Lee_12",
        },
        {
            f"HOG_week_3_c_diaz_{ATTEMPT}_a_b.ipynb": "c_diaz",
            f"HOG_week_3_c_diaz_{ATTEMPT}.txt": "c_diaz",
            f"HOG_week_3_dee_{ATTEMPT}_a.ipynb": "dee",
        },
        {f"{HOG}_c_diaz_{ATTEMPT}_a.ipynb": "c_diaz", f"{HOG}_c_diaz_{ATTEMPT}.txt": "c_diaz"},
    ],
)
def test_a_download_names_its_students(expected):
    assert students(expected) == expected


def test_blackboards_receipt_or_an_earlier_download_settles_a_lone_username():
    path = f"HOG_week_3_c_diaz_{ATTEMPT}_a.ipynb"
    assert read_layout([path], HOG)[path].is_guess
    assert students([path], receipts=["Name: Cy Diaz (c_diaz)\r\nAssignment: x"])[path] == "c_diaz"
    assert students([path], known={"c_diaz", "diaz"})[path] == "c_diaz"


def test_a_lone_student_in_nested_folders_is_a_guess_unless_known():
    path = "Monday/alee/vision/a.ipynb"
    assert read_layout([path], HOG)[path].is_guess
    assert students([path], known={"alee"})[path] == "alee"


def test_two_notebooks_in_one_named_folder_may_be_one_students():
    paths = ["alee/gradients.ipynb", "alee/blocks.ipynb"]
    assert all(claim.is_guess for claim in read_layout(paths, HOG).values())
    assert set(students(paths, known={"alee"}).values()) == {"alee"}


@pytest.mark.parametrize(
    "path",
    ["T_a_attempt_2027-01-30-15-10-00_a.ipynb", "1-2 - A - Jan 30, 2027 310 PM/a.ipynb"],
)
def test_the_time_of_an_attempt(path):
    assert read_layout([path], HOG)[path].time == datetime(2027, 1, 30, 15, 10)


@settings(max_examples=50)
@given(
    st.sets(st.sampled_from(["alee", "bchen2", "c_diaz", "Di Ng", "20417", "Zoë"]), min_size=2),
    st.sampled_from(["", "class/", f"term 2/{HOG}/"]),
    st.sampled_from(["", f"{HOG}/", "vision/week/"]),
    st.sampled_from([HOG, "hw_1_2027_final", "work - Copy", "a..b"]),
)
def test_folders_that_all_students_share_change_nothing(names, above, below, file):
    expected = {f"{above}{name}/{below}{file}.ipynb": name for name in names}
    assert students(expected) == expected
