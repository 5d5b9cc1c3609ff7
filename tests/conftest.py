"""Fixtures that run the real command on small projects."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

MANUAL = str(Path(sys.executable).with_name("manual"))


@dataclass
class Project:
    """An empty folder in which to write files and run `manual`."""

    folder: Path

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def draw(self, name, width):
        Image.new("RGB", (width, 40)).save(content := BytesIO(), "PNG")
        self.write(name, content.getvalue())

    def replace(self, name, old, new):
        content = (self.folder / name).read_text("utf-8")
        assert old in content
        self.write(name, content.replace(old, new))

    def start(self, *arguments, **environment):
        return subprocess.Popen(
            [MANUAL, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | {"MANUAL_DEBUG": "1", "GITHUB_WORKSPACE": "", "GITHUB_STEP_SUMMARY": ""} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments, status=None, **environment):
        """Run `manual`, which must print no traceback, and must exit with `status` if that is given."""
        with self.start(*arguments, **environment) as process:
            stdout, stderr = process.communicate()
        assert "Traceback" not in stderr, stderr
        assert status in (None, process.returncode), stdout + stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def report(self, *arguments, status=None):
        return json.loads(self.run("check", "--format", "json", *arguments, status=status).stdout)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)  # ends the search for a manual.toml
    return Project(folder)
