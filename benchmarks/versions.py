"""This checkout beside an earlier version, on the same machine and in the same run."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import real_game
from benchmarks.programs import HERE, ROOT, Install, Run, compile_engine, run_python


class Version(NamedTuple):
    install: Install
    folder: Path  # Its working folder.

    @property
    def knows_real_game(self) -> bool:
        return (self.install[0] / "wordlists" / "plausible.txt").exists()

    def real(self, command: str) -> list[str]:
        """Return the options with which this command plays the real game."""
        return [] if self.knows_real_game else real_game.options(command, self.folder)

    def run(self, *args: str, seconds: int | None = None, cache: Path | None = None) -> Run:
        """Run a command. With `cache`, the compiled engine is kept in that folder."""
        command = "-m", "benchmarks.counted", *args, "--json"
        return run_python(self.folder, command, self.install, seconds, cache)

    def script(self, name: str, *args: str, seconds: int | None = None) -> Run:
        """Run one of this checkout's scripts on this version's library."""
        command = "-P", str(ROOT / "benchmarks" / name), *args
        return run_python(self.folder, command, self.install, seconds)


def versions_for(against: str | None, folder: Path) -> list[Version]:
    """Return the earlier version, if one is named, and this one. Both have compiled engines."""
    installs = [_install(against, folder), HERE] if against else [HERE]
    versions = [Version(install, folder / str(n)) for n, install in enumerate(installs)]
    for version in versions:
        version.folder.mkdir()
        compile_engine(version.folder, version.install)
    print(f"{'':56}{'then' if against else '':>10}{'now':>10}{'now/then' if against else '':>10}")
    return versions


def _install(commit: str, folder: Path) -> Install:
    """Install a commit with the libraries that it asks for. A checkout is used as it is."""
    if (Path(commit) / "wordtree").is_dir():
        return (Path(commit).resolve(),)
    source, libraries, archive = folder / "source", folder / "libraries", folder / "source.zip"
    if subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT).returncode:
        sys.exit(f"error: git has no commit {commit}")
    shutil.unpack_archive(archive, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(libraries)]
    if subprocess.run([*pip, source]).returncode:
        sys.exit(f"error: {commit} can't be installed")
    return source, libraries


def agreed(name: str, results: Sequence[object]) -> object:
    """Return the result that the versions share. If they differ, the benchmark stops."""
    if results[0] != results[-1]:
        sys.exit(f"error: the result of {name} was {results[0]!r:.80}, and is {results[-1]!r:.80}")
    return results[0]


def show(name: str, figures: Sequence[float], marks: Sequence[str] = ("", "")) -> None:
    """Print each version's figure, and their ratio."""
    cells = [f"{mark}{figure:.3f}" for figure, mark in zip(figures, marks, strict=False)]
    ratio = (
        [f"{'~' * any(marks)}{figures[1] / figures[0]:.2f}"] if figures[1:] and figures[0] else []
    )
    columns = [*cells, *ratio] if figures[1:] else ["", *cells]
    print(f"{name:56}" + "".join(f"{column:>10}" for column in columns), flush=True)
