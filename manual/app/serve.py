"""`manual serve`: the HTML manual on loopback, rebuilt and reloaded on every save."""

import json
import mimetypes
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from manual.app import panel, pipeline
from manual.app.config import Config
from manual.app.failures import failure
from manual.app.run import Run
from manual.app.sources import find_sources
from manual.app.watch import next_change, stamps, watched
from manual.cache.recent import Recent
from manual.model.document import InputError, Message
from manual.report import Report, text
from manual.report.terminal import Style

HOST = "127.0.0.1"
HOLD_SECONDS = 2  # a browser has only six connections to us, so none is held for long
EMPTY_PAGE = b'<!doctype html><meta charset="utf-8"><title>No manual yet</title><body></body>'
_KINDS = mimetypes.MimeTypes()  # Python's own table: that of Windows can call a script plain text


class Shown(NamedTuple):
    """What the browser is shown. A page reloads when `build` changes."""

    build: str
    files: dict[str, bytes]
    messages: list[panel.Row]


@dataclass
class Site:
    configured: Callable[[], Run]  # reads the settings afresh, since they can be edited too
    config: Config  # the last that could be read
    shown: Shown = field(default_factory=lambda: Shown("", {}, []))
    news: threading.Condition = field(default_factory=threading.Condition)  # of another `shown`
    recent: Recent = field(default_factory=Recent)
    inputs: Iterable[str] = ()  # what the last build read or looked for, wherever in the project it lies

    def files(self) -> Iterable[Path]:
        with suppress(InputError):  # A new folder or manual.toml can change the settings.
            self.config = self.configured().config
        return watched(self.config, map(Path, self.inputs))


def serve(configured: Callable[[], Run], port: int) -> None:
    """Serve until interrupted."""
    site = Site(configured, configured().config)
    find_sources(site.config)  # A wrong path is refused at once, as by the other commands.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(site, port) as server:
        seen = stamps(site.files())
        _rebuild(site, first=True)
        import_module("manual.app.file_check")  # The first edit should not wait for the checker to load.
        seen = stamps(map(Path, site.inputs)) | seen
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving http://{HOST}:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        while True:
            before, seen = seen, next_change(seen, site.files)
            _rebuild(site)
            # Files that it is the first to read are watched from now on. One that came back meanwhile is a change.
            seen = stamps(file for file in map(Path, site.inputs) if file not in before) | seen


def _listen(site: Site, port: int) -> ThreadingHTTPServer:
    try:
        return _Server((HOST, port), partial(_Handler, site))
    except OSError as error:
        message = Message(f"{HOST}:{port}", 0, f"cannot listen: {error.strerror}", "choose another with --port")
        raise InputError(message) from None


def _rebuild(site: Site, first: bool = False) -> None:
    """Build, or keep the last good pages and say why not."""
    try:
        run = site.configured()
        site.config = run.config
        # Later builds re-check little, and forking is unsafe once the server's threads run.
        report, made = pipeline.preview(replace(run, jobs=run.jobs if first else 1), site.recent)
    except Exception as error:
        report, made = Report((), (failure("manual", error),)), None
    messages = panel.rows(report, made.book if made else None, site.config)
    with site.news:
        site.shown = Shown(str(time.time_ns()), made.files if made else site.shown.files, messages)
        site.news.notify_all()
    site.inputs = [file for checked in report.texts for file in checked.document.inputs] or site.inputs
    if not first:
        print(f"\nRebuilt at {time.strftime('%H:%M:%S')}" if made else "\nNot rebuilt")
    print("\n".join(text.findings(report, Style.of(sys.stdout))), flush=True)
    if made:
        made.save()


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reloading browser drops its connections.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, site: Site, *arguments: Any) -> None:
        self.site = site
        super().__init__(*arguments)

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site can point a name of its own at loopback, to read the manual from the author's browser.
        local = self.headers.get("Host", "").partition(":")[0] in (HOST, "localhost")
        if not local:
            self.send_error(HTTPStatus.FORBIDDEN, "Only loopback names are served")
        return local

    def do_GET(self) -> None:
        route, _, query = self.path.partition("?")
        name, shown = unquote(route).removeprefix("/") or "index.html", self.site.shown
        if name == "_status":
            self._send_status(after=query)
        elif name == "_reload.js":
            self._send((files("manual.templates") / "reload.js").read_bytes(), "text/javascript")
        elif name == "index.html" or (name.endswith(".html") and name in shown.files):
            self._send_page(shown.files.get(name), shown.build)
        elif name in shown.files:
            self._send(shown.files[name], _KINDS.guess_type(name)[0] or "application/octet-stream")
        elif name.endswith(".html") or "text/html" in self.headers.get("Accept", ""):
            self._lead_home()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def _send_status(self, after: str) -> None:
        """A page that names its build is answered when there is another, so that it need not keep asking."""
        with self.site.news:
            self.site.news.wait_for(lambda: self.site.shown.build != after, HOLD_SECONDS * bool(after))
        shown = self.site.shown
        errors = [row["text"] for row in shown.messages if row["severity"] == "error"]
        status = {"build": shown.build, "errors": errors, "messages": shown.messages}
        self._send(json.dumps(status).encode(), "application/json")

    def _lead_home(self) -> None:
        """The browser keeps the anchor, by which the first page finds an exercise that has moved."""
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", "/")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _send_page(self, page: bytes | None, build: str) -> None:
        script = f'<script src="/_reload.js" data-build="{build}"></script>'.encode()
        # The pages' own policy forbids every request, and so the one that asks for news.
        content = re.sub(rb'(?i)<meta http-equiv="Content-Security-Policy"[^>]*>', b"", page or EMPTY_PAGE, count=1)
        self._send(content + script, "text/html", HTTPStatus.OK if page else HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body * (self.command != "HEAD"))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "default-src 'self' data:; style-src 'self' 'unsafe-inline'")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is for findings."""
