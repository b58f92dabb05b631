import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from tests.games import ANSWERS, GUESSES
from wordtree.cli.main import main

ROOT = Path(__file__).parent.parent

# A script's background job ignores SIGINT, and so would each process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refuses(self, cause):
        """Was it turned down with exit code 2 and one line that names the cause?"""
        errors = [line for line in self.err.splitlines() if not line.startswith("note: ")]
        return (self.code, self.out, len(errors)) == (2, "", 1) and cause in errors[0]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        code = main([str(arg) for arg in args])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def small(tmp_path):
    """The options of a small game, whose lists are in that folder."""
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    (tmp_path / "guesses.txt").write_text("\n".join(GUESSES))
    return ["--answers", "answers.txt", "--guesses", "guesses.txt", "--memory", "1"]


@pytest.fixture
def tight(small):
    """The small game, under rules in which most openers lose."""
    return [*small, "--hard", "--max-guesses", "4"]


@pytest.fixture
def batch(cli, tight):
    return lambda *args: cli("batch", "--out", "out", *tight, *args)


def start_python(*args, cwd=ROOT, **variables):
    return subprocess.Popen(
        [sys.executable, *map(str, args)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
