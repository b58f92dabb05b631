"""Finding and opening the files that a page shows."""

from collections.abc import Sequence
from pathlib import Path

from wordtree.batch import claim, folder
from wordtree.batch.opened_table import OpenedTable, is_table
from wordtree.batch.table import TableGame
from wordtree.errors import InputError, Note
from wordtree.formats.opened import open_for_reading
from wordtree.model.game import Game
from wordtree.model.options import GameOptions
from wordtree.model.rules import MODES
from wordtree.model.sheet import Sheet
from wordtree.model.shipped import TREES, or_shipped
from wordtree.model.weights import LIKELY
from wordtree.page.content import PageFile, StrategyFile, TableFile
from wordtree.verifier import Report, check
from wordtree.verifier.sheets import SheetReport
from wordtree.views.terminal import printable

DEFAULT_FOLDER = Path("trees")
_MOST_FILES = 200  # Some 15 MB of trees. A batch has thousands.


class UnplayableError(InputError):
    def __init__(self, path: Path, game: Game, report: Report) -> None:
        super().__init__(f"{path} is not valid: {report.errors[0]}")
        self.path, self.game, self.report = path, game, report


def open_all(paths: Sequence[Path], given: GameOptions, note: Note) -> list[PageFile]:
    """Return each file once, in the order given, and under a name of its own."""
    _check_count(paths)
    opened: dict[Path, PageFile] = {}
    if not paths:
        own = {source.name: source for source in _sources_in(DEFAULT_FOLDER)}
        shipped = {source.name: source for source in _sources_in(TREES)}
        opened = _open_each(sorted((shipped | own).values()), given, note)
    for path in map(or_shipped, paths):
        is_folder = path.is_dir()
        found = _open_folder(path, given, note) if is_folder else {path: _open(path, given, note)}
        opened |= {source.resolve(): file for source, file in found.items()}
    named: dict[str, PageFile] = {}
    for file in opened.values():
        name, copy = file.name, 1
        while name in named:
            copy += 1
            name = f"{file.name} ({copy})"
        named[name] = file._replace(name=name)
    return list(named.values())


def _open_folder(path: Path, given: GameOptions, note: Note) -> dict[Path, PageFile]:
    """Return the table of a batch's folder, or of any other, all files that can be shown."""
    if (path / folder.MANIFEST).exists():
        return {path / folder.TABLE: _open_table(path / folder.TABLE, given, note)}
    if not (opened := _open_each(_sources_in(path), given, note)):
        raise InputError(
            f"there is no tree, sheet or table to show in {path}: "
            "name a file, or make one with `wordtree solve raise`"
        )
    return opened


def _sources_in(path: Path) -> list[Path]:
    return sorted(source for ending in ("json", "csv") for source in path.glob(f"*.{ending}"))


def _open_each(sources: list[Path], given: GameOptions, note: Note) -> dict[Path, PageFile]:
    """Return the files that can be shown, with the best normal-mode tree first."""
    _check_count(sources)
    opened = {}
    for source in sources:
        try:
            opened[source] = _open(source, given, note)
        except InputError as error:
            note(f"left out: {error}")
    return dict(sorted(opened.items(), key=lambda item: _merit(item[1])))


def _merit(file: PageFile) -> tuple[bool, int, float]:
    if isinstance(file, TableFile):
        return True, bool(file.game.net), 0
    mode = MODES.index(file.game.mode)
    if isinstance(file.strategy, Sheet):
        return True, mode, len(file.strategy.entries)
    return False, mode, file.strategy.stats.mean


def _open(path: Path, given: GameOptions, note: Note) -> PageFile:
    if is_table(path):
        return _open_table(path, given, note)
    strategy, _, game = opened = open_for_reading(path, given, note)
    report = check(opened)
    if not report.is_playable:
        raise UnplayableError(path, game, report)
    if report.lost:
        note(f"{path} loses {len(report.lost):,} of {len(game.answers):,} games")
    figures = report if isinstance(report, SheetReport) else None
    return StrategyFile(printable(path.name), strategy, game, figures)


def _open_table(path: Path, given: GameOptions, note: Note) -> TableFile:
    """Return the table with its game: from its rows, its batch's manifest, or else the options."""
    table = OpenedTable(path)
    rows, game = list(table.rows.values()), table.columns
    if game and game.weights == LIKELY and not table.game():  # They are not today's forecast.
        game = game._replace(weights="its own figures")
    is_a_batchs = path.name == folder.TABLE and path.with_name(folder.MANIFEST).exists()
    if not rows:
        raise InputError(f"{path} has no openers")
    if not game and is_a_batchs:
        game = TableGame.of(claim.recorded_game(path.parent))
    if not game:
        mode = given.get("mode", "")
        if not mode:
            note(f"{path} does not say which mode it is for: give --mode to show it")
        game = TableGame(given.get("lists") or "", mode, str(given.get("max_guesses", "")))
    # Every batch's table has the same name, so its folder's tells it from the others.
    return TableFile(
        printable(path.resolve().parent.name if is_a_batchs else path.name), rows, game
    )


def _check_count(paths: Sequence[Path]) -> None:
    if len(paths) > _MOST_FILES:
        raise InputError(
            f"a page takes {_MOST_FILES} files at most, not {len(paths):,}: name the ones you want"
        )
