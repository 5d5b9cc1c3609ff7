"""`manual serve`: the HTML manual on loopback, rebuilt and reloaded on every save."""

from __future__ import annotations

import json
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from manual.app import panel, pipeline
from manual.app.config import Config
from manual.app.failures import failure
from manual.app.folders import walk
from manual.app.run import Run
from manual.app.sources import find_sources
from manual.model.document import InputError, Message
from manual.report import Report, text
from manual.report.terminal import Style

HOST = "127.0.0.1"
POLL_SECONDS = 0.2
EMPTY_PAGE = b'<!doctype html><meta charset="utf-8"><title>No manual yet</title><body></body>'


@dataclass
class Site:
    """What the browser is shown. A page reloads when `build` changes."""

    folder: Path
    build: str = ""
    messages: tuple[panel.Row, ...] = ()
    inputs: tuple[Path, ...] = ()  # what the last build read or looked for, wherever in the project it lies


def serve(configured: Callable[[], Run], port: int) -> None:
    """Serve until interrupted. `configured` reads the settings afresh, since they can be edited too."""
    config = configured().config
    find_sources(config)  # A wrong path is refused at once, as by the other commands.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="manual-") as scratch, suppress(KeyboardInterrupt):
        site = Site(Path(scratch))
        with _listen(site, port) as server:
            seen = _snapshot(config, site)
            config = _rebuild(site, configured, config, first=True)
            seen = _snapshot(config, site) | seen
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"Serving http://{HOST}:{server.server_port}/ (Ctrl-C stops it)", flush=True)
            while True:
                time.sleep(POLL_SECONDS)
                with suppress(InputError):  # A new folder or manual.toml can change the settings.
                    config = configured().config
                if (now := _snapshot(config, site)) != seen:
                    config = _rebuild(site, configured, config)
                    seen = _snapshot(config, site) | now


def _listen(site: Site, port: int) -> ThreadingHTTPServer:
    try:
        return _Server((HOST, port), partial(_Handler, site))
    except OSError as error:
        message = Message(f"{HOST}:{port}", 0, f"cannot listen: {error.strerror}", "choose another with --port")
        raise InputError(message) from None


def _snapshot(config: Config, site: Site) -> dict[Path, tuple[int, int]]:
    """Every file that a build can read, pictures included, with its time and size."""
    state = {}
    for top in (*config.sources, config.notes, config.templates, config.file, *site.inputs):
        with suppress(InputError):  # Editors remove a file for a moment as they save it.
            for path in walk(top, config, []) if top else ():
                with suppress(OSError):
                    status = os.stat(path)
                    state[path] = (status.st_mtime_ns, status.st_size)
    return state


def _rebuild(site: Site, configured: Callable[[], Run], config: Config, first: bool = False) -> Config:
    """Build, or keep the last good pages and say why not. Returns the settings now in force."""
    try:
        run = configured()
        config = run.config
        preview = replace(config, formats=("html",))
        # Later builds re-check little, and forking is unsafe once the server's threads run.
        report = pipeline.build(replace(run, config=preview, jobs=run.jobs if first else 1), site.folder)
    except Exception as error:
        report = Report((), (failure("manual", error),))
    site.messages = tuple(panel.rows(report, config))
    site.inputs = tuple(Path(file) for checked in report.texts for file in checked.document.inputs) or site.inputs
    site.build = str(time.time_ns())
    if not first:
        print(f"\nRebuilt at {time.strftime('%H:%M:%S')}" if report.outputs else "\nNot rebuilt")
    print("\n".join(text.findings(report, Style.of(sys.stdout))), flush=True)
    return config


class _Server(ThreadingHTTPServer):
    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reloading browser drops its connections.
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site: Site, *arguments: Any) -> None:
        self.site = site
        super().__init__(*arguments, directory=str(site.folder / "html"))

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site can point a name of its own at loopback, to read the manual from the author's browser.
        local = self.headers.get("Host", "").partition(":")[0] in (HOST, "localhost")
        if not local:
            self.send_error(HTTPStatus.FORBIDDEN, "Only loopback names are served")
        return local

    def do_GET(self) -> None:
        route = self.path.partition("?")[0]
        if route == "/_status":
            errors = [row["text"] for row in self.site.messages if row["severity"] == "error"]
            status = {"build": self.site.build, "errors": errors, "messages": self.site.messages}
            self._send(json.dumps(status).encode(), "application/json")
        elif route == "/_reload.js":
            self._send((files("manual.templates") / "reload.js").read_bytes(), "text/javascript")
        elif route == "/" or route.endswith(".html"):
            self._send_page("/index.html" if route == "/" else route)
        elif "text/html" in self.headers.get("Accept", "") and not os.path.isfile(self.translate_path(route)):
            self._lead_home()
        else:
            super().do_GET()

    def _lead_home(self) -> None:
        """The browser keeps the anchor, by which the first page finds an exercise that has moved."""
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", "/")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _send_page(self, route: str) -> None:
        script = f'<script src="/_reload.js" data-build="{self.site.build}"></script>'.encode()
        try:
            page, status = Path(self.translate_path(route)).read_bytes(), HTTPStatus.OK
        except (OSError, ValueError):
            if route != "/index.html":
                return self._lead_home()
            page, status = EMPTY_PAGE, HTTPStatus.NOT_FOUND
        # The pages' own policy forbids every request, and so the one that asks for news.
        page = re.sub(rb'(?i)<meta http-equiv="Content-Security-Policy"[^>]*>', b"", page, count=1)
        return self._send(page + script, "text/html", status)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "default-src 'self' data:; style-src 'self' 'unsafe-inline'")
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is for findings."""
