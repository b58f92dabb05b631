"""`wordtree page`."""

import argparse
from pathlib import Path

from wordtree.batch import claim, folder
from wordtree.batch.table import read_table
from wordtree.cli import options
from wordtree.cli.options import refuse_unplayable
from wordtree.errors import InputError
from wordtree.formats.files import check_writable, read_text, write_text
from wordtree.formats.opened import open_for_reading
from wordtree.model.game import GameOptions
from wordtree.model.rules import MODES
from wordtree.model.sheet import Sheet
from wordtree.model.words import NAMED_LISTS
from wordtree.page import StrategyFile, TableFile, is_page, page_html
from wordtree.verifier import Report, verify
from wordtree.views.terminal import printable, remark

SUMMARY = "write a web page to play, explore, drill and share strategies"
EXAMPLE = "trees/raise.json trees/raise.sheet.json -o raise.html"

_DEFAULT_FOLDER = Path("trees")
_MOST_FILES = 200  # Some 15 MB of trees. A batch has thousands.

_PageFile = StrategyFile | TableFile


class _UnplayableError(InputError):
    def __init__(self, path: Path, report: Report) -> None:
        super().__init__(f"{path} is not valid: {report.errors[0]}")
        self.path, self.report = path, report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    files = f"trees, sheets, tables of openers, or folders of them (default: {_DEFAULT_FOLDER}/)"
    add("files", nargs="*", type=Path, metavar="FILE", help=files)
    add("-o", "--out", type=Path, required=True, metavar="FILE.html", help="where to write")
    options.add_game_options(parser, from_file=True)


def run(args: argparse.Namespace) -> int:
    _check_output(args.out)
    if not args.files and not _DEFAULT_FOLDER.is_dir():
        raise _nothing_in(_DEFAULT_FOLDER)
    try:
        files = _open_all(args.files or [_DEFAULT_FOLDER], options.game_options(args))
    except _UnplayableError as error:
        return refuse_unplayable(error.path, error.report)
    strategies = [file for file in files if isinstance(file, StrategyFile)]
    tables = [file for file in files if isinstance(file, TableFile)]
    write_text(args.out, page_html(strategies, tables))
    size = args.out.stat().st_size
    names = {
        "trees": [file.name for file in strategies if not isinstance(file.strategy, Sheet)],
        "sheets": [file.name for file in strategies if isinstance(file.strategy, Sheet)],
        "tables": [table.name for table in tables],
    }
    if args.json:
        options.print_json({"file": printable(str(args.out)), "bytes": size, **names})
    else:
        counts = [f"{len(n)} {kind if len(n) > 1 else kind[:-1]}" for kind, n in names.items() if n]
        summary = f"Wrote {args.out}, {size / 1e6:.1f} MB: {', '.join(counts)}."
        print(printable(f"{summary} Open it in a browser."))
    return options.YES


def _check_output(path: Path) -> None:
    """Only a page is replaced: never an input, and never a site's own index.html."""
    check_writable(path)
    if path.exists() and path.stat().st_size > 0 and not is_page(path):
        raise InputError(f"{path} is not a page that wordtree made: move it, or name another file")


def _open_all(paths: list[Path], given: GameOptions) -> list[_PageFile]:
    """Each file once, in the order given, and under a name of its own."""
    _check_count(paths)
    opened: dict[Path, _PageFile] = {}
    for path in paths:
        found = _open_folder(path, given) if path.is_dir() else {path: _open(path, given)}
        opened |= {source.resolve(): file for source, file in found.items()}
    named: dict[str, _PageFile] = {}
    for file in opened.values():
        name, copy = file.name, 1
        while name in named:
            copy += 1
            name = f"{file.name} ({copy})"
        named[name] = file._replace(name=name)
    return list(named.values())


def _open_folder(path: Path, given: GameOptions) -> dict[Path, _PageFile]:
    """A batch's table; or else all that can be shown, with the best normal-mode tree first."""
    if (path / folder.MANIFEST).exists():
        return {path / folder.TABLE: _open_table(path / folder.TABLE, given)}
    sources = sorted(source for ending in ("json", "csv") for source in path.glob(f"*.{ending}"))
    _check_count(sources)
    opened = {}
    for source in sources:
        try:
            opened[source] = _open(source, given)
        except InputError as error:
            remark(f"left out: {error}")
    if not opened:
        raise _nothing_in(path)
    return dict(sorted(opened.items(), key=lambda item: _merit(item[1])))


def _merit(file: _PageFile) -> tuple[bool, int, float]:
    if isinstance(file, TableFile):
        return True, 0, 0
    mode = MODES.index(file.game.mode)
    if isinstance(file.strategy, Sheet):
        return True, mode, len(file.strategy.entries)
    return False, mode, file.strategy.stats.mean


def _open(path: Path, given: GameOptions) -> _PageFile:
    # Other solvers' trees may be called .csv too.
    if path.suffix.lower() == ".csv" and "verdict" in read_text(path)[:1000].lower():
        return _open_table(path, given)
    strategy, game = open_for_reading(path, given, remark)
    report = verify(strategy, game)
    if not report.is_playable:
        raise _UnplayableError(path, report)
    if report.lost:
        remark(f"{path} loses {len(report.lost):,} of {len(game.answers):,} games")
    return StrategyFile(printable(path.name), strategy, game)


def _open_table(path: Path, given: GameOptions) -> TableFile:
    """Its game is in its batch's manifest; or else in its name, as in openers.hard.csv."""
    name, rows = printable(path.name), read_table(path)
    if not rows:
        raise InputError(f"{path} has no openers")
    if path.name == folder.TABLE and path.with_name(folder.MANIFEST).exists():
        game = claim.recorded_game(path.parent)
        return TableFile(name, rows, game.mode, game.answers.name, game.max_guesses)
    parts = path.name.lower().split(".")
    mode = next((mode for mode in MODES if mode in parts), given.get("mode"))
    lists = next((lists for lists in NAMED_LISTS if lists in parts), given.get("lists"))
    if mode is None:
        remark(f"{path} does not say which mode it is for: give --mode to show it")
    return TableFile(name, rows, mode, lists, given.get("max_guesses"))


def _check_count(paths: list[Path]) -> None:
    if len(paths) > _MOST_FILES:
        raise InputError(
            f"a page takes {_MOST_FILES} files at most, not {len(paths):,}: name the ones you want"
        )


def _nothing_in(path: Path) -> InputError:
    return InputError(
        f"there is no tree, sheet or table to show in {path}: "
        "name a file, or make one with `wordtree solve raise`"
    )
