"""What every later release must keep: the files that users stored."""

import argparse
import shlex

import pytest

import wordtree
from tests.conftest import ROOT
from wordtree.cli.main import make_parser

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


def test_a_stored_tree_of_version_3_opens_alone(cli):
    path = STORED / "batch-3" / "climb.json"
    report = cli("verify", path, "--json").json
    assert (report["valid"], report["total"], report["weight"]) == (True, 465, 186)
    assert cli("show", path).code == cli("page", path, "-o", "page.html").code == 0


@pytest.mark.parametrize(
    ("name", "total"), [("strategies-2/batch.proof.json", None), ("proof-2/best.proof.json", 99)]
)
def test_a_stored_proof_holds(cli, name, total):
    report = cli("verify", STORED / name, "--json").json
    assert (report["valid"], report["claim"]["total"]) == (True, total)


def test_a_stored_sheet_that_stops_early_and_can_lose(cli):
    path = STORED / "strategies-3" / "blunt-fuzzy.sheet.json"
    report, sheet = cli("verify", path, "--json").json, wordtree.load_sheet(path)
    assert (report["valid"], report["wins"], sheet.stop_at) == (True, False, 1)
    assert report["risk"] == pytest.approx(sheet.risk) == sheet.curve[1]
    assert cli("show", path).code == cli("page", path, "-o", "page.html").code == 0


def commands():
    [choice] = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return choice.choices


@pytest.mark.parametrize("name", commands())
def test_the_example_in_each_help_can_be_parsed(name):
    example = commands()[name].format_help().partition("example: wordtree")[2]
    assert make_parser().parse_args(shlex.split(example)).run
