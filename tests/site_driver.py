"""A built site, served on loopback under a sub-path, as GitHub Pages serves it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bs4 import BeautifulSoup

PREFIX = "/some-course/"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(path.removeprefix(PREFIX[:-1]) if inside else "/outside")

    def send_head(self):
        if any(part in self.path for part in self.server.missing):
            return self.send_error(404)
        file = super().send_head()
        if file:  # a reply of "not modified" has none
            self.server.sent.append((self.path, Path(file.name).stat().st_size))
        return file

    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    """Yield a server with its address (`home`), the files that it has `sent` with their sizes, and
    a list of the parts of paths for which it reports a `missing` file."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.home = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        server.sent, server.missing = [], []
        server.handle_error = lambda *arguments: None  # a closed tab hangs up in mid-reply
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def read_pages(folder):
    """Every page, parsed, by its path in the site."""
    return {
        path.relative_to(folder).as_posix(): BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in sorted(folder.rglob("*.html"))
    }
