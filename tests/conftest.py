import pytest

from hogcourse._support.storage import data_folder


def _real_data(name):
    folder = data_folder() / name
    if not folder.is_dir():
        pytest.skip(f"needs the real {name} data: run `hogcourse data`, or set HOGCOURSE_DATA")
    return folder


@pytest.fixture(scope="session")
def real_flowers():
    return _real_data("flowers17")


@pytest.fixture(scope="session")
def real_faces():
    return _real_data("faces")


@pytest.fixture(scope="session")
def real_pedestrians():
    return _real_data("pedestrians")


@pytest.fixture(scope="session")
def real_blood_cells():
    return _real_data("blood_cells")
