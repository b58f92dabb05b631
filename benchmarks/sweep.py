"""The processor time of every command and every library call, on three games."""

import shutil
from collections.abc import Callable, Sequence
from typing import NamedTuple

import orjson

from benchmarks import real_game
from benchmarks.other_lists import primel, random_words
from benchmarks.programs import Run
from benchmarks.versions import Version, show
from wordtree import pattern

_SECONDS = 15  # Each process is stopped after so much CPU time, and its figure is marked.

# Those that follow `solve` and `sheet` read their files.
_COMMANDS = (
    "solve {opener} -o tree.json",
    "solve {opener} --hard -o hard.json",
    "solve {opener} -o tree.json --proof proof.json",
    "next {move}",
    "next {move} --hard",
    "review {opener} {answer}",
    "best --among openers.txt",
    "best --hard",
    "batch --openers openers.txt --out batch",
    "sheet {opening} -o sheet.json --minutes 0.02",
    "sheet {opening} -o sized.json --minutes 0.02 --entries 10",
    "compare --opener {opener}",
    "rank",
    "lowscore {answer}",
    "verify tree.json",
    "verify proof.json",
    "verify sheet.json",
    "show tree.json",
    "convert tree.json --to games -o games.txt",
    "page tree.json -o page.html",
)
_READERS = ("verify", "show", "convert", "page")  # These take the game from the file.
_CALLS = (
    "Game(**keywords)",
    "game.fitting('{move}')",
    "solve('{opener}', game)",
    "advise('{move}', game)",
    "review(['{opener}', '{answer}'], game)",
    "best_openers(game, among='{openers}'.split())",
    "find_sheet('{opening}', game, minutes=0.02)",
    "find_openings(2, game, entries=5, minutes=0.02)",
    "follow_rule('entropy', game.changed(net='answers', ban=[]), opening='{opener}')",
    "save_tree(load_tree('tree.json'), 'again.json')",
    "save_sheet(load_sheet('sheet.json'), 'again.json')",
    "load_proof('proof.json')",
    "verify('tree.json')",
)


class Subject(NamedTuple):
    """A game, and the words that are played in it. With no `words` it is the real game."""

    words: Sequence[str]
    openers: Sequence[str]
    opening: str
    answer: str

    def filled(self, template: str) -> str:
        opener = self.openers[0]
        move, openers = f"{opener}:{pattern(opener, self.answer)}", " ".join(self.openers)
        fields = {"opening": self.opening, "answer": self.answer}
        return template.format(opener=opener, openers=openers, move=move, **fields)


def _of_own_words(words: Sequence[str]) -> Subject:
    openers = [word for word in words if len(set(word)) == len(word)][::37][:4]
    return Subject(words, openers, ",".join(openers[:3]), words[len(words) // 2])


SUBJECTS: dict[str, Callable[[], Subject]] = {
    "real": lambda: Subject(
        (), ["plast", "split", "clone", "grasp"], "torch,lambs,wedge,punky", "voice"
    ),
    "small": lambda: _of_own_words(random_words(400, 6)),
    "large": lambda: _of_own_words(primel()),
}


def sweep(versions: Sequence[Version], name: str) -> None:
    subject = SUBJECTS[name]()
    print(f"The {name} game, CPU seconds. > was stopped, and ! has failed.")
    for version in versions:
        _prepare(version, subject)
    for command in map(subject.filled, _COMMANDS):
        runs = [_run_command(version, subject, command.split()) for version in versions]
        show(f"  {command:.54}", [run.cpu for run in runs], [*map(_mark, runs)])
    for call in map(subject.filled, _CALLS):
        runs = [v.script("library_call.py", "game.json", call, seconds=_SECONDS) for v in versions]
        seconds = [run.cpu if run.code else run.find(r"call: ([\d.]+)") for run in runs]
        show(f"  {call:.54}", seconds, [*map(_mark, runs)])


def _prepare(version: Version, subject: Subject) -> None:
    shutil.rmtree(version.folder)
    version.folder.mkdir()
    keywords = {} if version.knows_real_game else real_game.keywords()
    if subject.words:
        keywords = {"answers": subject.words, "guesses": subject.words}
    (version.folder / "game.json").write_bytes(orjson.dumps(keywords))
    (version.folder / "words.txt").write_text("\n".join(subject.words))
    (version.folder / "openers.txt").write_text("\n".join(subject.openers))


def _run_command(version: Version, subject: Subject, args: list[str]) -> Run:
    if args[0] not in _READERS:
        own = ["--answers", "words.txt", "--guesses", "words.txt"]
        args = [*args, *(own if subject.words else version.real(args[0]))]
    return version.run(*args, seconds=_SECONDS)


def _mark(run: Run) -> str:
    return ">" if run.cut_short else "!" if run.has_failed else ""
