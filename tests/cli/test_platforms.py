"""Signals, closed streams, code pages and an old Python."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT, start_python

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")

INTERRUPTED = 130, "", "Interrupted.\n"


def ended(script, *args, **options):
    """How the program ends after this script."""
    script += "\nfrom wordtree.cli.main import run\nrun()"
    with start_python("-c", script, *args, **options) as process:
        out, err = process.communicate(timeout=200)
    return process.returncode, out, err


@needs_posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_second_signal_does_not_cut_the_ending_short(name):
    script = f"""if True:
        from signal import {name}, raise_signal
        from wordtree.cli import verify
        from wordtree.views import terminal
        def working(args):
            try:
                raise_signal({name})
            finally:
                raise_signal({name})
                print("saved")
        note, verify.run = terminal.note, working
        terminal.note = lambda text: (raise_signal({name}), note(text))"""
    assert ended(script, "verify", "tree") == (130, "saved\n", "Interrupted.\n")


@needs_posix
@pytest.mark.parametrize(
    "module", ["argparse", "wordtree.errors", "wordtree.model.game", "uuid", "numba"]
)
def test_ctrl_c_while_the_program_loads(module, tmp_path):
    script = f"""if True:
        import runpy, signal, sys
        def hook(event, args):
            if event == "import" and args[0] == "{module}":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(hook)
        runpy.run_module("wordtree", run_name="__main__")"""
    assert ended(script, "solve", "raise", "--lists", "original", cwd=tmp_path) in [
        (130, "", ""),
        INTERRUPTED,
    ]


@needs_posix
@pytest.mark.parametrize("closed", [">&-", "2>&-", ">&- 2>&-"])
@pytest.mark.parametrize(("file", "code"), [("trees/raise.json", 0), ("none.json", 2)])
def test_a_closed_stream_changes_nothing_else(closed, file, code):
    command = ["sh", "-c", f'"$0" -m wordtree verify {file} {closed}', sys.executable]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr, "error" in done.stdout) == (code, 0, 0)


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "ёж.txt").write_text("ёжики,ножик\nёжики", "utf-8")
    script = "import sys\nfor s in sys.stdout, sys.stderr: s.reconfigure(encoding='cp1252')"
    code, out, err = ended(script, "show", "ёж.txt", cwd=tmp_path, PYTHONIOENCODING="")
    assert (code, "ЁЖИКИ" in out, "ёж.txt" in err) == (0, True, True)


@needs_posix
@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_refuses_an_old_python_before_it_makes_anything(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9)")
    command = ["make", "solve", f"PYTHON=PYTHONPATH=. {sys.executable}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "make PYTHON=python3.12" in done.stderr) == (2, True)
    assert not (tmp_path / ".venv").exists()
