"""A write that fails names the user's own file, and leaves nothing behind."""

import errno
import subprocess
import sys

import pytest
from picture_folders import letters, save_folder

from hogcourse._support.storage import atomic_path
from hogcourse.cli import errors


@pytest.mark.parametrize("names_temporary", [False, True])
def test_the_error_names_the_target(tmp_path, names_temporary):
    with pytest.raises(OSError) as caught, atomic_path(tmp_path / "model.npz") as temporary:
        temporary.write_text("half")
        raise OSError(errno.ENOSPC, "No space", *([str(temporary)] if names_temporary else []))
    assert caught.value.filename == str(tmp_path / "model.npz")
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_folder_is_refused_before_the_training(tmp_path, monkeypatch):
    def refuse(dir):
        raise PermissionError(errno.EACCES, "Permission denied", f"{dir}/tmp1234")

    monkeypatch.setattr(errors, "TemporaryFile", refuse)  # root could write anywhere
    with pytest.raises(ValueError, match=r"Cannot write .*new.model\.npz \(Permission denied\)"):
        errors.check_model_path(tmp_path / "new" / "model.npz", force=False)


@pytest.mark.slow
def test_a_model_too_large_for_the_disk_gets_one_line_with_its_name(tmp_path):
    resource = pytest.importorskip("resource")
    folder, out = save_folder(tmp_path / "in", letters(9)), tmp_path / "model.npz"
    done = subprocess.run(
        [sys.executable, "-m", "hogcourse", "train", folder, "--out", out, "--recipe", "layout"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert (done.returncode, done.stderr) == (1, f"hogcourse: {out}: File too large.\n")
    assert list(tmp_path.iterdir()) == [folder]
