"""The rows that can be set beside an earlier version. The two take turns in each."""

import random
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.programs import SUITES, Run
from benchmarks.sweep import SUBJECTS, sweep
from benchmarks.versions import Version, agreed, show
from wordtree import Game
from wordtree.batch.table import read_table
from wordtree.model.words import named_lists

ROWS = ["plain", "families", "net", "first", "lock", "deep", "card"]
ROWS += [f"sweep-{name}" for name in SUBJECTS]

_OLD_LISTS = "nyt-2026"  # Every commit has these.
_ONE_THREAD = "--threads", "1"
_TIMED = "Attempt", "Crew", "Batch"
_WINNERS = 6
_CANDIDATES = 200  # About one opener in fourteen wins the real game in hard mode.


class Against:
    def __init__(self, versions: Sequence[Version]) -> None:
        self._versions = versions

    def run(self, row: str) -> None:
        name, _, subject = row.partition("-")
        if subject:
            sweep(self._versions, subject)
        else:
            getattr(self, name)()

    def plain(self) -> None:
        """The suites' searches, each the median of three."""
        for mode, openers in SUITES.items():
            times = []
            for opener in openers:
                args = "solve", opener, "--lists", "nyt-2022", "--mode", mode, *_ONE_THREAD
                turns = [self._each(*args) for _ in range(3)]
                total = agreed(opener, [run.result["total"] for run in turns[0]])
                searches = ([run.result["search_seconds"] for run in runs] for runs in turns)
                times.append([*map(statistics.median, zip(*searches, strict=True))])
                show(f"search s, nyt-2022 {mode} {opener}: {total}", times[-1])
            show("  geometric mean", [*map(statistics.geometric_mean, zip(*times, strict=True))])

    def families(self) -> None:
        """Batches of openers that share many letters, on the plain game."""
        guesses = named_lists(_OLD_LISTS)[1].words
        openers = [word for word in guesses if word[0] in "cst" and {"a", "e"} <= set(word)]
        for mode in SUITES:
            for args in (["--mode", mode], ["--mode", mode, "--any"]):
                batches = [_Batch(version, openers) for version in self._versions]
                runs = [b.version.run(*b.args, "--lists", _OLD_LISTS, *args) for b in batches]
                agreed("the batch", [batch.table() for batch in batches])
                name = f"CPU s, batch of {len(openers)}, {_OLD_LISTS} {' '.join(args[1:])}"
                show(name, [run.cpu for run in runs])

    def net(self) -> None:
        """The optima of random winners on the real game, with the time of a whole process each."""
        for mode in SUITES:
            searches, processes = [], []
            for opener in self._random_winners(mode):
                runs = self._each("solve", opener, "--mode", mode, *_ONE_THREAD, is_real=True)
                total = agreed(opener, [run.result["total"] for run in runs])
                searches.append([run.result["search_seconds"] for run in runs])
                processes.append([run.cpu for run in runs])
                show(f"search s, the real game {mode} {opener}: {total}", searches[-1])
            show("  all the searches", [*map(sum, zip(*searches, strict=True))])
            show("  all the whole processes, CPU s", [*map(sum, zip(*processes, strict=True))])

    def first(self) -> None:
        """A newcomer's first search, which compiles the engine, and the second."""
        with tempfile.TemporaryDirectory() as cache:
            for name in ("first", "second"):
                runs = [
                    v.run("next", "raise:y..yG", *v.real("next"), cache=Path(cache, v.folder.name))
                    for v in self._versions
                ]
                show(f"wall s, the {name} next raise:y..yG", [run.checked().wall for run in runs])
                show("  CPU s", [run.cpu for run in runs])

    def lock(self) -> None:
        """The time outside the kernels for each tree of a batch. See `lock.py`."""
        threads, own = [], []
        for version in self._versions:
            args = *_Batch(version, _random_openers(400)).args, *version.real("batch")
            run = version.script("lock.py", *args, "--any", "--json", *_ONE_THREAD).checked()
            attempts, kernels, batch = (run.find(rf"{n}: ([\d.]+)") for n in _TIMED)
            threads.append(1000 * (attempts - kernels) / (run.result["wins"] - 1))
            own.append(1000 * batch / run.result["wins"])
        show("ms to build, replay and lay out a tree of the real game", threads)
        show("  ms to store it, on the batch's own thread", own)

    def deep(self) -> None:
        """LANTS, with every guess of `original` as an answer."""
        for version in self._versions:
            (version.folder / "all.txt").write_text("\n".join(named_lists("original")[1].words))
        args = "--lists", "original", "--answers", "all.txt", *_ONE_THREAD
        runs = self._each("solve", "lants", *args)
        total = agreed("lants", [run.result["total"] for run in runs])
        show(f"CPU s, lants on 12,972 answers: {total}", [run.cpu for run in runs])

    def card(self) -> None:
        """Verifying CRANE's card with no entries. Both read the file of the earlier version."""
        maker = self._versions[0]
        path = str(maker.folder / "crane.sheet.json")
        maker.run("sheet", "crane", "--entries", "0", "--lists", "nyt-2026b", "-o", path).checked()
        runs = self._each("verify", path)
        risk = agreed("the card", [round(run.result["risk"], 8) for run in runs])
        show(f"wall s, verify CRANE's card: risk {risk}", [run.wall for run in runs])
        show("  CPU s", [run.cpu for run in runs])

    def _each(self, *args: str, is_real: bool = False) -> list[Run]:
        return [
            v.run(*args, *(v.real(args[0]) if is_real else ())).checked() for v in self._versions
        ]

    def _random_winners(self, mode: str) -> list[str]:
        """Return the first winners of a seeded sample. In normal mode those are its first words."""
        openers = _random_openers(_CANDIDATES if mode == "hard" else _WINNERS)
        batch = _Batch(self._versions[-1], openers)
        batch.version.run(*batch.args, "--mode", mode, "--any").checked()
        table = batch.table()
        return [opener for opener in openers if table[opener] == "wins"][:_WINNERS]


class _Batch:
    """The arguments of a batch of these openers in a new folder, and the table that it makes."""

    def __init__(self, version: Version, openers: Sequence[str]) -> None:
        self.version, self._folder = version, Path(tempfile.mkdtemp(dir=version.folder))
        (sample := self._folder / "openers.txt").write_text("\n".join(openers))
        self.args = "batch", "--out", str(self._folder / "out"), "--openers", str(sample)

    def table(self) -> dict[str, object]:
        """Return each opener's optimum, or else its verdict, since first trees may differ."""
        rows = read_table(self._folder / "out" / "openers.csv")
        return {row.opener: row.total if row.optimal else row.verdict for row in rows}


def _random_openers(count: int) -> list[str]:
    words = list(Game().suggestible.words)
    random.Random(2026).shuffle(words)
    return words[:count]
