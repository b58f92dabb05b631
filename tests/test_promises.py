"""What every later release must keep: the stored files, the public API and the commands' flags."""

import argparse
import dataclasses
import inspect
import re
import shlex
from operator import attrgetter

import pytest

import wordtree
from tests.conftest import ROOT
from wordtree.cli.main import make_parser

METHODS = """Game.fitting Tree.play Solver.advise Solver.best_openers Solver.close
    Solver.find_openings Solver.find_sheet Solver.review Solver.solve""".split()
STORED = ROOT / "tests" / "stored"


@pytest.mark.parametrize(
    ("name", "total", "load", "save"),
    [
        ("climb.json", 29, wordtree.load_tree, wordtree.save_tree),
        ("shore.sheet.json", 29, wordtree.load_sheet, wordtree.save_sheet),
    ],
)
def test_a_stored_file_of_version_1_opens_whole(cli, name, total, load, save):
    path = STORED / "strategies-1" / name
    assert cli("verify", path, "--json").json.items() >= {"valid": True, "total": total}.items()
    assert cli("show", path).code == cli("page", path, "-o", "page.html").code == 0
    save(load(path), "again.json")
    assert load("again.json") == load(path)


@pytest.mark.parametrize(
    ("name", "total", "lost", "load", "save"),
    [
        ("climb.json", 29, [], wordtree.load_tree, wordtree.save_tree),
        ("batch.fewest-lost.json", 32, ["match"], wordtree.load_tree, wordtree.save_tree),
        ("shore.sheet.json", 29, [], wordtree.load_sheet, wordtree.save_sheet),
    ],
)
def test_a_stored_file_of_version_2_opens_alone(cli, name, total, lost, load, save):
    path = STORED / "strategies-2" / name
    report = cli("verify", path, "--json").json
    assert (report["total"], report["lost"], len(report["errors"])) == (total, lost, len(lost))
    assert cli("show", path).code == cli("page", path, "-o", "page.html").code == 0
    save(load(path), "again.json")
    assert load("again.json") == load(path)


def test_a_stored_proof_holds(cli):
    assert cli("verify", STORED / "strategies-2" / "batch.proof.json").code == 0


def signature(function):
    """Names, kinds and defaults. Annotations are left out, as they break no caller."""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(bare)))


def library_lines():
    for name in wordtree.__all__:
        value = getattr(wordtree, name)
        if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
            properties = [key for key, item in vars(value).items() if isinstance(item, property)]
            yield f"{name}: {' '.join([*inspect.signature(value).parameters, *properties])}"
        elif inspect.isclass(value) and issubclass(value, Exception):
            yield f"{name}({value.__base__.__name__})"
        else:
            yield name + signature(value)
    for method in METHODS:
        yield method + signature(attrgetter(method)(wordtree))


def commands():
    [choice] = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return choice.choices


def command_lines():
    for name, parser in commands().items():
        for action in parser._actions[1:]:
            flags = " ".join(action.option_strings) or f"{action.metavar} {action.nargs or ''}"
            yield f"wordtree {name} {flags} {'|'.join(action.choices or [])}".strip()


def test_the_public_surface():
    """Add a line to the file for each addition, and never change or drop one.

    An old line must stand, or have grown: more choices, more keywords, or more fields at its end.
    """
    pinned = (STORED / "surface.txt").read_text().splitlines()
    current = [*library_lines(), *command_lines()]
    assert set(current) - set(pinned) == set()
    outgrown = set(pinned) - set(current)
    assert {old for old in outgrown if not any(extends(new, old) for new in current)} == set()


def extends(new, old):
    (new_order, new_rest), (old_order, old_rest) = ordered_and_rest(new), ordered_and_rest(old)
    return new_order[: len(old_order)] == old_order and old_rest <= new_rest


def ordered_and_rest(line):
    """The words that callers rely on in their order, and those that they give by name."""
    if line.startswith("wordtree "):
        *words, last = line.split()
        return (words, set(last.split("|"))) if "|" in last else ([*words, last], set())
    if "(" not in line:
        name, *fields = line.split()
        properties = {
            f for f in fields if isinstance(getattr(vars(wordtree)[name[:-1]], f, 0), property)
        }
        return [name, *(field for field in fields if field not in properties)], properties
    positional, _, keywords = line.removesuffix(")").partition(", *, ")
    return positional.split(", "), set(keywords.split(", ")) - {""}


@pytest.mark.parametrize("name", commands())
def test_the_example_in_each_help_can_be_parsed(name):
    example = commands()[name].format_help().partition("example: wordtree")[2]
    assert make_parser().parse_args(shlex.split(example)).run
