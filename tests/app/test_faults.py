"""Commands that are killed or run side by side, and systems that lack something."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import manual
from manual.app import limits
from manual.app.config import configure
from manual.app.run import Run
from manual.check.decide import backstop
from manual.model import pandoc
from manual.render import output

# Its workers say that they are at work, and then stay so for longer than any test waits.
BUSY = """
import multiprocessing, signal, sys, time
from manual.app.workers import process_pool

def work():
    print("at work", flush=True)
    time.sleep(100)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job inherits it ignored.
    multiprocessing.set_start_method(sys.argv[1])
    with process_pool(2) as pool:
        [future.result() for future in [pool.submit(work) for _ in range(6)]]
"""
STAGING = """
import sys
from pathlib import Path
from manual.render.output import publishing

with publishing(Path("out")) as stage:
    stage("md", [("manual.md", b"theirs")])
    print("staged", flush=True)
    sys.stdin.read()
"""


def start(project, script, *arguments):
    command = [sys.executable, project.write("script.py", script), *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=project.folder, text=True, **pipes)


@pytest.mark.skipif(sys.platform == "win32", reason="sends Unix signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGINT"])
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_end_with_their_parent(project, name, method):
    parent = start(project, BUSY, method)
    assert "at work" in parent.stdout.readline()
    parent.send_signal(getattr(signal, name))
    parent.communicate(timeout=50)  # Every worker holds these pipes open.
    assert parent.returncode == -getattr(signal, name)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, workers import the script again")
def test_a_script_without_a_main_guard_may_use_workers(project):
    for name in "ab":
        project.write(f"{name}.md", "So $1+1=2$.\n\n" + "Some words. " * 2000)
    script = "import manual\nprint('once')\nprint(manual.check_files('.', jobs=2).ok)"
    assert start(project, script).communicate(timeout=50) == ("once\nTrue\n", "")


def test_a_killed_builds_leftovers_are_cleared_by_the_next(project):
    project.write("a.md", "So $1+1=2$.\n")
    project.run("build", "a.md", "--to", "md", "--out", "clean", status=0)
    with start(project, STAGING) as killed:
        assert killed.stdout.readline() == "staged\n"
        killed.kill()
    assert (project.folder / "out" / output.STAGING).exists()
    project.run("build", "a.md", "--to", "md", "--out", "out", status=0)
    assert sorted(os.listdir(project.folder / "out")) == sorted(os.listdir(project.folder / "clean"))


def test_a_build_waits_for_another_into_the_same_folder(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write("a.md", "So $1+1=2$.\n")
    with ThreadPoolExecutor() as threads, start(project, STAGING) as first:
        assert first.stdout.readline() == "staged\n"
        with monkeypatch.context() as patch, pytest.raises(manual.InputError, match="another build"):
            patch.setattr(output, "WAIT_SECONDS", 0)
            manual.build("a.md", to="md", out="out")
        second = threads.submit(manual.build, "a.md", to="md", out="out")
        time.sleep(0.5)
        assert not second.done()
        first.communicate()
        assert first.returncode == 0
        assert "1+1" in second.result().outputs[0].read_text("utf-8")


def test_windows_gets_no_more_workers_than_it_allows(project, monkeypatch):
    config = configure([project.folder])
    monkeypatch.setattr(os, "process_cpu_count", lambda: 128)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [Run(config, jobs=jobs).workers() for jobs in (None, 100, 4)] == [61, 61, 4]


def test_a_pandoc_in_the_current_folder_or_on_the_path_is_not_run(project, monkeypatch):
    bundled = project.write("package/files/pandoc.exe", "")
    for name in ("pandoc", "pandoc.exe"):
        project.write(name, "").chmod(0o755)
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("PATH", str(project.folder))
    monkeypatch.setattr(pandoc, "package_folder", lambda _: project.folder / "package")
    monkeypatch.setattr(sys, "platform", "win32")
    assert pandoc.pandoc.__wrapped__() == Path(bundled)
    bundled.unlink()
    with pytest.raises(manual.InputError, match="not found"):
        pandoc.pandoc.__wrapped__()


@pytest.mark.parametrize("lacks", ["signals", "the main thread"])
def test_the_clock_stops_a_step_without_signals(monkeypatch, lacks):
    def endless():
        while True:
            pass

    def steps():
        return [backstop.guarded(step, lambda stopped: stopped.is_cut_short) for step in (endless, str, endless, str)]

    monkeypatch.setattr(backstop, "SECONDS", 0.01)
    if lacks == "signals":
        monkeypatch.delattr(signal, "setitimer", raising=False)
    with ThreadPoolExecutor() as threads:
        assert (steps() if lacks == "signals" else threads.submit(steps).result()) == [True, "", True, ""]


@pytest.mark.parametrize(("limit", "most"), [("MAX_PDF_TEXTS", 2), ("MAX_PDF_CELLS", 4)])
def test_a_pdf_past_a_limit_is_refused_and_the_html_is_not(project, monkeypatch, limit, most):
    monkeypatch.chdir(project.folder)
    project.write("a.md", "So $1+1=2$.\n")
    project.write("b.md", "- A table:\n\n  | a | b |\n  |-|-|\n  | 1 | 2 |\n")
    monkeypatch.setattr(limits, limit, most)
    (pdf,) = manual.build(".", to="pdf").outputs
    before = pdf.read_bytes()
    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(manual.InputError, match=f"{most} .* the limit of {most - 1}"):
        manual.build(".", to="pdf")
    assert pdf.read_bytes() == before
    assert manual.build(".", to="html").outputs[0].exists()
