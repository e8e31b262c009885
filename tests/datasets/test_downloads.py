"""Fetching, importing and verifying data, with miniature sets and a server on loopback."""

import dataclasses
import hashlib
import io
import os
import runpy
import shutil
import ssl
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from hogcourse.cli.data import app
from hogcourse.datasets import contents, download
from hogcourse.datasets.catalogue import DATASETS, FACES, FLOWERS, Download
from hogcourse.datasets.download import DataUnavailableError, dataset_folder, fault, import_dataset

FILES = {
    "flowers17": {
        "jpg/image_0001.jpg": b"daffodil" * 999,
        "jpg/image_0002.jpg": b"tulip",
        "datasplits.mat": b"splits",
    },
    "faces": {
        "caltech_faces/Caltech_CropFaces/a.jpg": b"one face",
        "caltech_faces/Caltech_CropFaces/b.jpg": b"another",
        "train_non_face_scenes/a.jpg": b"a beach",
        "train_non_face_scenes/c d.jpg": b"a street",
        "test_scenes/test_jpg/e.jpg": b"a team",
        "test_scenes/test_jpg/f.jpg": b"a class",
        "test_scenes/ground_truth_bboxes.txt": b"e.jpg 1 1 9 9\nf.jpg 2 2 8 8\n",
    },
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, links=()):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def under(prefix, files):
    return {f"{prefix}/{name}": content for name, content in files.items()}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != ".digest"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


PICTURES = {name: data for name, data in FILES["flowers17"].items() if name.startswith("jpg")}
SERVED = {
    "17flowers.tgz": tarred(PICTURES | {"jpg/files.txt": b"a list"}),
    "datasplits.mat": b"splits",
    "faces.zip": zipped(under("repo-1/data", FILES["faces"]) | {"repo-1/code/a.jpg": b"not ours"}),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        _, mirror, name = self.path.split("/")
        self.server.requests.append(self.path)
        behaviour, body = self.server.behaviour.get(mirror), SERVED[name]
        if callable(behaviour):
            behaviour()
        if behaviour == "absent":
            return self.send_error(404)
        self.send_response(200)
        if behaviour not in ("unsized", "cut unsized"):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if behaviour in ("cut", "cut unsized"):
            body = body[: len(body) // 2]
        if behaviour == "corrupt":
            body = body.replace(b"a team", b"a t3am") if name == "faces.zip" else body[::-1]
        self.wfile.write(b"<html>".ljust(len(body)) if behaviour == "login page" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("HOGCOURSE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "data"


@pytest.fixture
def server(home, tmp_path, monkeypatch):
    """Replace both sets by miniatures with two addresses each, and only then allow downloads."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.behaviour = [], {}
    server.handle_error = lambda *arguments: None  # a client that has given up is no error
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for real, names in [(FLOWERS, ["datasplits.mat", "17flowers.tgz"]), (FACES, ["faces.zip"])]:
        mirrors = [
            [
                Download(
                    f"http://127.0.0.1:{server.server_port}/{mirror}/{name}",
                    hashlib.md5(SERVED[name]).hexdigest() if real is FLOWERS else None,
                )
                for name in names
            ]
            for mirror in ("first", "second")
        ]
        parts = [dataclasses.replace(part, count=min(part.count, 2)) for part in real.parts]
        digest = contents.digest(real, write(tmp_path / "true" / real.name, FILES[real.name]))
        miniature = dataclasses.replace(real, parts=parts, mirrors=mirrors, digest=digest)
        monkeypatch.setitem(DATASETS, real.name, miniature)
    for name in set(DATASETS) - set(FILES):
        monkeypatch.delitem(DATASETS, name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HOGCOURSE_OFFLINE", "0")
    yield server
    server.shutdown()
    server.server_close()


def command(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.mark.parametrize("name", FILES)
def test_a_set_is_downloaded_once_and_holds_only_the_wanted_files(server, home, name):
    assert read(dataset_folder(name)) == FILES[name]
    server.requests.clear()
    assert dataset_folder(name) == home / name
    assert not server.requests
    assert [path.name for path in home.iterdir()] == [name]


@pytest.mark.parametrize("behaviour", [None, "unsized"])
def test_progress_counts_bytes_even_if_the_size_is_unknown(server, monkeypatch, behaviour):
    counted = []
    monkeypatch.setattr("tqdm.tqdm.update", lambda self, count: counted.append(count))
    server.behaviour["first"] = behaviour
    dataset_folder("faces")
    assert sum(counted) >= len(SERVED["faces.zip"])


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("trouble", ["absent", "cut", "cut unsized", "corrupt", "login page"])
def test_trouble_leads_to_the_second_address_and_leaves_nothing(server, home, name, trouble):
    server.behaviour = {"first": trouble, "second": trouble}
    with pytest.raises(DataUnavailableError, match=r"first.*second.*hogcourse data import"):
        dataset_folder(name)
    assert not list(home.iterdir())
    server.behaviour["second"] = None
    assert read(dataset_folder(name)) == FILES[name]


def test_a_silent_server_is_given_up(server, monkeypatch):
    monkeypatch.setattr(download, "_PATIENCE", 1)
    released = threading.Event()
    server.behaviour["first"] = lambda: released.wait(20)
    assert read(dataset_folder("faces")) == FILES["faces"]
    assert server.requests == ["/first/faces.zip", "/second/faces.zip"]
    released.set()


def test_an_interruption_leaves_nothing(server, home, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(download, "digest", interrupt)
    with pytest.raises(KeyboardInterrupt):
        dataset_folder("faces")
    assert not list(home.iterdir())


def test_what_a_killed_process_left_is_ignored_and_later_removed(server, home):
    old, recent = (
        write(home / f".unfinished-faces-{n}", under("set", FILES["faces"])) for n in "ab"
    )
    os.utime(old, (0, 0))
    assert fault("faces") == "absent"
    dataset_folder("faces")
    assert recent.exists() and not old.exists()


def test_two_downloads_at_once_both_succeed(server, home):
    server.behaviour["first"] = threading.Barrier(2, timeout=20).wait
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(dataset_folder, ["faces"] * 2)) == [home / "faces"] * 2
    assert read(home) == under("faces", FILES["faces"])


def test_offline_asks_no_server_and_names_the_remedy(server, home, monkeypatch):
    monkeypatch.setenv("HOGCOURSE_OFFLINE", "1")
    with pytest.raises(DataUnavailableError, match=r"absent.*HOGCOURSE_OFFLINE.*`hogcourse data`"):
        dataset_folder("faces")
    assert not server.requests and not home.exists()
    write(home / "flowers17", {"jpg/image_0001.jpg": b""})
    with pytest.raises(DataUnavailableError, match=r"incomplete \(1 of 2"):
        dataset_folder("flowers17")


def test_a_set_that_is_present_is_neither_read_nor_written(server, home, monkeypatch):
    write(home / "faces", FILES["faces"])
    for name in ("digest", "_workshop"):
        monkeypatch.delattr(download, name)
    assert dataset_folder("faces") == home / "faces"


def test_a_data_folder_that_cannot_be_written_names_the_remedy(server, home):
    home.write_text("a file in the folder's place")
    with pytest.raises(DataUnavailableError, match="set HOGCOURSE_DATA"):
        dataset_folder("faces")
    assert not server.requests


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'cats'.*flowers17.*blood_cells"):
        dataset_folder("cats")


@pytest.mark.parametrize("pack", [None, zipped, tarred])
@pytest.mark.parametrize("name", FILES)
def test_import_finds_the_set_at_any_depth_among_clutter(server, tmp_path, name, pack):
    shadows = {str(Path(path).with_name(f"._{Path(path).name}")): b"x" for path in FILES[name]}
    files = under("Téléchargements/data", FILES[name] | shadows | {"jpg/Thumbs.db": b"x"})
    source = tmp_path / "mine"
    source.write_bytes(pack(files)) if pack else write(source, files)
    assert read(import_dataset(name, source)) == FILES[name]
    assert source.exists() and not server.requests


def test_import_accepts_windows_line_endings(server, tmp_path):
    files = {name: data.replace(b"\n", b"\r\n") for name, data in FILES["faces"].items()}
    import_dataset("faces", write(tmp_path / "mine", files))
    assert fault("faces", read_files=True) is None


def test_import_of_the_original_flower_files_needs_both(server, tmp_path):
    mine = write(tmp_path / "mine", SERVED)
    with pytest.raises(ValueError, match=r"datasplits\.mat is missing"):
        import_dataset("flowers", mine / "17flowers.tgz")
    result = command("import", "flowers", mine / "17flowers.tgz", mine / "datasplits.mat")
    assert result.exit_code == 0 and read(dataset_folder("flowers17")) == FILES["flowers17"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a whole"),
        (SERVED["faces.zip"][:300], "not a whole"),
        (tarred(FILES["faces"])[:-60], "not a whole"),
        (zipped(FILES["flowers17"]), "is missing"),
        (zipped(FILES["faces"] | {"test_scenes/test_jpg/e.jpg": b"edited"}), "differ"),
        (zipped(FILES["faces"] | {"test_scenes/test_jpg/e.jpg": bytes(2000)}), "far more"),
    ],
    ids=["empty", "half a zip", "half a tar", "another set", "edited", "too large"],
)
def test_a_bad_import_is_refused_and_harms_nothing(server, home, monkeypatch, content, message):
    monkeypatch.setattr(contents, "LARGEST_FILE", 1000)
    write(home / "faces", FILES["faces"])
    with pytest.raises(ValueError, match=message):
        import_dataset("faces", write(home.parent, {"mine": content}) / "mine")
    assert read(home) == under("faces", FILES["faces"])


def test_import_of_a_missing_path(server, tmp_path):
    with pytest.raises(FileNotFoundError):
        import_dataset("faces", tmp_path / "nowhere")


def test_an_archive_cannot_write_outside_the_set(server, home, tmp_path):
    strays = {"../../../stray.jpg": b"x", f"{tmp_path}/stray.jpg": b"x", "jpg/../stray": b"x"}
    links = [("jpg", str(tmp_path)), ("jpg/image_0003.jpg", str(tmp_path / "mine"))]
    write(tmp_path, {"mine": tarred(strays | under("../../..", FILES["flowers17"]), links)})
    before = read(tmp_path)
    import_dataset("flowers17", tmp_path / "mine")
    assert read(tmp_path) == before | under("data/flowers17", FILES["flowers17"])


def test_the_bare_command_fetches_both_and_one_failure_spares_the_other(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(SERVED, "17flowers.tgz", b"rubbish")
        result = command()
    assert result.exit_code == 1 and "faces is ready" in result.stdout
    assert "not a whole" in result.stderr
    assert "flowers17: absent" in command("list").stdout
    assert command().exit_code == command("verify").exit_code == 0
    assert command("list").stdout.count(": present") == 2


def test_verify_sees_a_changed_byte_and_fetch_repairs_it_without_deleting(server, home):
    write(dataset_folder("faces"), {"test_scenes/test_jpg/e.jpg": b"a tram", "notes.txt": b"mine"})
    result = command("verify", "faces")
    assert result.exit_code == 1 and "altered" in result.stderr
    with pytest.warns(UserWarning, match="faulty copy"):
        assert command("fetch", "faces").exit_code == 0
    assert read(home / "faces") == FILES["faces"]
    assert [path.read_text() for path in home.glob("faces-replaced-*/notes.txt")] == ["mine"]


def test_the_script_fetches(server, home, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["fetch_data.py", "faces"])
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(
            Path(__file__).parents[2] / "data_scripts/fetch_data.py", run_name="__main__"
        )
    assert not stop.value.code and read(home) == under("faces", FILES["faces"])


def test_clearing_the_cache_removes_only_the_results(home, tmp_path):
    cache = write(tmp_path / "cache", {"results/a/b.npy": b"x", "thesis.txt": b"mine"})
    assert command("clear-cache").exit_code == command("clear-cache").exit_code == 0
    assert read(cache) == {"thesis.txt": b"mine"}


def test_a_mistake_is_one_line_on_the_command_line(home):
    arguments = [sys.executable, "-m", "hogcourse", "data", "fetch", "faces"]
    offline = os.environ | {"HOGCOURSE_OFFLINE": "1"}
    result = subprocess.run(arguments, capture_output=True, text=True, env=offline)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1


def test_offline_fetch_says_that_a_cut_photo_is_altered(server, home, monkeypatch):
    write(dataset_folder("flowers17"), {"jpg/image_0001.jpg": b"daff"})
    monkeypatch.setenv("HOGCOURSE_OFFLINE", "1")
    result = command("fetch", "flowers17")
    assert result.exit_code == 1 and "is altered" in result.stderr


def test_the_right_files_in_a_repacked_archive_are_accepted(server, monkeypatch):
    monkeypatch.setitem(SERVED, "17flowers.tgz", tarred(under("repacked", PICTURES)))
    assert read(dataset_folder("flowers17")) == FILES["flowers17"]


def test_the_makers_own_archives_are_accepted_whatever_our_digest_says(server, monkeypatch):
    monkeypatch.setitem(
        DATASETS, "flowers17", dataclasses.replace(DATASETS["flowers17"], digest="")
    )
    assert read(dataset_folder("flowers17")) == FILES["flowers17"]
    assert fault("flowers17", read_files=True) is None


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("openssl"), reason="needs OpenSSL")
def test_a_certificate_is_trusted_only_if_the_system_trusts_it(server, tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext".split()  # noqa: SIM905
    names = ["subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request, *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    mirror = [Download(f"https://127.0.0.1:{server.server_port}/first/faces.zip")]
    monkeypatch.setitem(DATASETS, "faces", dataclasses.replace(DATASETS["faces"], mirrors=[mirror]))
    with pytest.raises(DataUnavailableError, match="certificate is not trusted"):
        dataset_folder("faces")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # the system's store; requests ignores it
    assert read(dataset_folder("faces")) == FILES["faces"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fixture"),
    [
        ("flowers17", "real_flowers"),
        ("faces", "real_faces"),
        ("pedestrians", "real_pedestrians"),
        ("blood_cells", "real_blood_cells"),
    ],
)
def test_a_real_set_matches_the_catalogue_and_can_be_imported(
    name, fixture, request, tmp_path, monkeypatch
):
    real = request.getfixturevalue(fixture)
    assert fault(name, read_files=True) is None
    monkeypatch.setenv("HOGCOURSE_DATA", str(tmp_path))
    assert import_dataset(name, real) == tmp_path / name
    assert fault(name, read_files=True) is None
