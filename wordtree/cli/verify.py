"""`wordtree verify`."""

import argparse
from pathlib import Path
from typing import Any

from wordtree.cli import options
from wordtree.errors import InputError
from wordtree.formats.tree_json import load_tree
from wordtree.game import Game
from wordtree.tree import MEAN_DECIMALS, Tree
from wordtree.verifier import Report, is_on_other_lists, verify
from wordtree.views.terminal import note, printable
from wordtree.words import NAMED_LISTS, ListId, WordList, named_lists, read_list

SUMMARY = "check a tree by replaying every answer"
EXAMPLE = "trees/raise.json"

_ERRORS_SHOWN = 10
_CAVEAT = "This checks the tree and its figures, not the claim that it is optimal."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="tree files")
    options.add_game_options(parser, from_tree=True)


def run(args: argparse.Namespace) -> int:
    given, code = options.game_options(args), options.YES
    results = []
    for path in args.files:
        try:
            tree = load_tree(path)
            game = _game_of(tree, path, given)
        except InputError as error:
            if len(args.files) == 1:
                raise
            note(f"error: {error}")
            report, code = Report((str(error),), 0, 0, ()), options.BAD_INPUT
        else:
            report = verify(tree, game)
            code = max(code, options.YES if report.valid else options.NO)
            if not args.json:
                print("\n".join(map(printable, _lines(path, tree, game, report))))
        results.append({"file": str(path), "valid": report.valid, **vars(report)})
    if args.json:
        options.print_json(results if len(results) > 1 else results[0])
    elif any(result["valid"] for result in results):
        print(_CAVEAT)
    return code


def _game_of(tree: Tree, path: Path, given: dict[str, Any]) -> Game:
    """The tree's own game, but for the options that were given."""
    own: dict[str, Any] = {"mode": tree.game.mode, "max_guesses": tree.game.max_guesses}
    if "lists" not in given:
        answers = given.get("answers") or _find_list(tree.game.answers, "answers", path)
        if "guesses" not in given:
            is_one_list = tree.game.guesses == tree.game.answers and "answers" in given
            own["guesses"] = (
                answers if is_one_list else _find_list(tree.game.guesses, "guesses", path)
            )
        own["answers"] = answers
    return Game(**own | given)


def _find_list(wanted: ListId, kind: str, tree_path: Path) -> WordList:
    """A named list, or else a file of that name beside the tree or in the working folder."""
    if wanted.name in NAMED_LISTS:
        return named_lists(wanted.name)[kind == "guesses"]
    name = Path(wanted.name).name
    files = [file for file in (tree_path.parent / name, Path(name)) if file.is_file()]
    if not files:
        raise InputError(f'{tree_path} needs the list "{wanted.name}": name its file with --{kind}')
    found = [read_list(file) for file in files]
    return next((words for words in found if words.id.sha256 == wanted.sha256), found[0])


def _lines(path: Path, tree: Tree, game: Game, report: Report) -> list[str]:
    count = len(game.answers)
    tried = ", which are not its own lists" * is_on_other_lists(tree, game)
    if report.valid:
        mean = f"{report.total / count:.{MEAN_DECIMALS}f}"
        return [
            f"{path} is valid: it wins all {count:,} games ({game.id}{tried}).",
            f"  total {report.total}, mean {mean}, worst {report.worst}",
        ]
    lines = [f"{path} is NOT valid ({game.id}{tried}):"]
    lines += [f"  {error}" for error in report.errors[:_ERRORS_SHOWN]]
    if (hidden := len(report.errors) - _ERRORS_SHOWN) > 0:
        lines.append(f"  and {hidden:,} more; --json lists them all")
    if report.missed:
        lines.append(
            f"It misses {len(report.missed):,} of {count:,} answers: {' '.join(report.missed)}"
        )
    return lines
