"""The page's verifier and its risk against Python's, on true files and on forged ones."""

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.games import ALPHABETS, invented_game, with_random_weights, with_sets
from tests.page.files import TREES, content_of, first_fit_tree, saved
from tests.page.steps import open_files
from tests.verifier.test_sheets import random_sheet
from wordtree import Game, InputError, Sheet, verify
from wordtree.model.rules import MODES, Move
from wordtree.model.tree import Pin
from wordtree.model.weights import WeightsId
from wordtree.model.words import WordList, named_set

TRAP = ["batch", "catch", "hatch", "latch"]
CLIMB = Pin((Move("batch", ".GGGG"),), "climb")


def is_taken(notice):
    return bool(re.match(r"\S+ (is valid|can be played)", notice))


def is_playable(text):
    Path("judged.json").write_text(text, encoding="utf-8")
    try:
        return verify("judged.json").is_playable
    except InputError:
        return False


def assert_figures(notice, mean, worst):
    said = re.search(r"mean ([\d.]+), worst (\d+)", notice)
    assert (float(said[1]), int(said[2])) == (pytest.approx(mean, abs=1e-4), worst)


def test_every_shipped_file(visit, default_page):
    """A card is valid only if the page finds the risk that Python has written in it."""
    held = content_of(default_page)["strategies"]
    assert {own["file"] for own in held} == {path.name for path in TREES.glob("*.json")}
    page = visit("open")
    for own in held:  # Under its own name, the page would show the copy that it has.
        [notice] = open_files(page, {f"my-{own['file']}": (TREES / own["file"]).read_bytes()})
        assert f"my-{own['file']} is valid" in notice
        assert "wins all" in notice or "risk" in own
        if unwon := own.get("unwon"):
            assert_figures(notice, own["figures"]["total"] / unwon[0], len([*filter(None, unwon)]))
        else:
            assert_figures(notice, *map(own["stats"].get, ("mean", "worst")))


def random_game(rng):
    answers, mode, limit = rng.randint(6, 18), rng.choice(MODES), rng.randint(2, 4)
    shape = rng.choice([3, 4, 5, 8, 11, 15]), rng.choice(ALPHABETS)
    game = invented_game(rng, answers, answers + rng.randint(0, 8), mode, limit, *shape)
    game = with_random_weights(rng, with_sets(rng, game) if rng.random() < 0.6 else game)
    return game.changed(slips=rng.choice([0, 0, 0.01, 0.3]), habit=rng.random() < 0.5)


def test_random_small_games_with_weights(visit, cli):
    rng, cases = random.Random(27), []
    for _ in range(40):
        game = random_game(rng)
        sheet = random_sheet(rng, game)
        risk = verify(sheet, game).risk
        cases += [replace(sheet, risk=stated) for stated in (None, risk, abs(risk - 1e-7))]
        cases.append(first_fit_tree(game.changed(free="answers", slips=0, habit=False)))
    reports = list(map(verify, cases))
    notices = open_files(visit("open"), {f"{n}.json": saved(c) for n, c in enumerate(cases)})
    for report, notice in zip(reports, notices, strict=True):
        assert (is_taken(notice), "wins all" in notice) == (report.is_playable, report.wins)
        if report.is_playable:
            assert_figures(notice, report.total / report.weight, report.worst)
    assert sum(report.valid and 0 < (report.risk or 0) < 1 for report in reports) > 10
    assert sum(report.wins for report in reports) > 20


def single_changes(value):
    """Copies of a JSON value, each with one part changed or left out."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: change} for change in single_changes(part))
    elif isinstance(value, list):
        yield value[1:]
        yield from ([change, *value[1:]] for first in value[:1] for change in single_changes(first))
    elif isinstance(value, str):
        yield from ("climb", "accepted") if value.startswith("own") else ("climb",)
    else:
        yield not value if isinstance(value, bool) else value + 1


def test_any_one_change_gets_pythons_verdict(visit, cli):
    game = Game(
        answers=TRAP,
        guesses=["climb", "match", "natch", "whelm"],
        max_guesses=3,
        net=["match"],
        vocabulary=["climb"],
        ban=["latch"],
        weights=dict(zip(TRAP, [1, 2, 3, 4], strict=True)),
    )
    free = game.changed(free=["natch"])
    sheet = Sheet(free.id, ("batch", "whelm"), (CLIMB,), stop_at=2)
    risk = verify(sheet, free).risk
    strategies = first_fit_tree(game), replace(sheet, risk=risk, curve=(0.5, risk))
    documents = [json.loads(saved(strategy)) for strategy in strategies]
    texts = [json.dumps(changed) for true in documents for changed in (true, *single_changes(true))]
    verdicts = list(map(is_playable, texts))
    notices = open_files(visit("open"), {f"{n}.json": text for n, text in enumerate(texts)})
    for text, verdict, notice in zip(texts, verdicts, notices, strict=True):
        # Of a file with no words, the page takes the lists from the true one, by their sha256.
        game = json.loads(text).get("game", {})
        if all("words" in game.get(kind, ["words"]) for kind in ("answers", "guesses")):
            assert is_taken(notice) == verdict, text
    assert 10 < sum(verdicts) < len(verdicts) / 3


def forged(strategy, **records):
    """Its file, with these lists carried under these names."""
    document = json.loads(saved(strategy))
    for kind, (name, words) in records.items():
        document["game"][kind] = vars(WordList("own", words).id) | {"name": name}
    return json.dumps(document)


def test_a_name_of_ours_means_our_words_whatever_the_file_carries(visit, cli):
    game = Game(answers=TRAP, max_guesses=4)
    tree, sheet = first_fit_tree(game), Sheet(game.id, ("batch",), ())
    few = [*TRAP, "climb"]
    forgeries = {
        "answers": forged(tree, answers=("nyt-2026b", TRAP)),
        "guesses": forged(tree, guesses=("nyt-2026b", TRAP)),
        "net": forged(tree, net=("accepted", TRAP)),
        "vocabulary": forged(tree, vocabulary=("common", few)),
        "free set": forged(sheet, free=("dictionary", few)),
    }
    notices = open_files(visit("open"), {f"{kind}.json": text for kind, text in forgeries.items()})
    for kind, notice in zip(forgeries, notices, strict=True):
        assert f"{kind}.json is not valid" in notice
        assert f"sha256 of its {kind} is not that of" in notice


def test_no_claim_goes_unchecked(visit, cli):
    game = Game(answers=TRAP, max_guesses=3)
    tree, banning = first_fit_tree(game), game.changed(max_guesses=6, ban=["catch"])
    optimal = replace(tree.request, strategy="optimal"), replace(tree.stats, optimal=True)
    likely = game.changed(weights="likely")
    common = json.loads(saved(first_fit_tree(game.changed(vocabulary="common"))))
    common["game"]["vocabulary"]["words"] = named_set("common").words[:9]
    claims = {
        "optimal, but it loses games": replace(tree, request=optimal[0], stats=optimal[1]),
        "catch is banned": Sheet(banning.id, ("batch",), (replace(CLIMB, play="catch"),)),
    }
    texts = {cause: saved(strategy).decode() for cause, strategy in claims.items()}
    texts["are not those of common"] = json.dumps(common)
    true = [first_fit_tree(likely), first_fit_tree(banning)]
    files = [*texts.values(), *map(saved, true)]
    notices = open_files(visit("open"), {f"{n}.json": file for n, file in enumerate(files)})
    assert list(map(is_taken, notices)) == [False] * len(texts) + [True] * len(true)
    for (cause, text), notice in zip(texts.items(), notices, strict=False):
        assert (cause in notice, is_playable(text)) == (True, False)


def test_a_name_of_ours_is_shown_only_for_what_equals_it(visit, cli):
    game = Game(answers=TRAP, guesses=TRAP, weights="likely")
    tree, other = (
        first_fit_tree(game),
        game.changed(weights=dict(zip(TRAP, [4, 3, 2, 1], strict=True))),
    )
    false_id = replace(other.id, weights=WeightsId.of("likely", other.id.weights.values))
    files = {
        "true.json": saved(tree),
        "weights.json": saved(replace(first_fit_tree(other), game=false_id)),
        "list.json": forged(tree, answers=("nyt-2026b ", TRAP), guesses=("nyt-2026b ", TRAP)),
    }
    true, weights, lists = notices = open_files(visit("open"), files)
    assert all(map(is_taken, notices))
    assert ("likely answers first" in true, "likely" in weights) == (True, False)
    assert ("its own 4 answers" in lists, "nyt" in lists) == (True, False)
