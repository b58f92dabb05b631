"""What a losing opener gets: a reason, the fewest lost and a proof. The fuzzer has the searches."""

import json
import random
import shlex
from dataclasses import replace
from math import inf
from pathlib import Path

import pytest

from tests import oracle
from tests.fuzz_engine import random_game
from tests.games import with_sets
from tests.oracle import Oracle
from wordtree import Game, Solver, advise, load_proof, solve, verify
from wordtree.model.proof import facts_of
from wordtree.model.rules import Move


@pytest.mark.parametrize(
    ("lists", "opener", "lost"),
    [
        ("nyt-2026", "raise", 4),
        ("nyt-2026", "salet", 3),
        ("nyt-2026", "crane", 1),
        ("original", "raise", 1),
    ],
)
def test_the_popular_openers_in_hard_mode(tmp_path, lists, opener, lost):
    game, file = Game(lists, mode="hard"), tmp_path / "proof.json"
    solution = solve(opener, game, optimal=False, fewest_lost=True, minutes=inf, proof=file)
    assert (len(solution.lost_answers), solution.fewest, solution.wins) == (lost, True, False)
    assert verify(solution.tree).lost == solution.lost_answers
    assert load_proof(file) == solution.proof
    assert verify(solution.proof).valid


def test_a_search_that_is_cut_short_gives_both_bounds():
    solution = solve(
        "adieu", Game("nyt-2026b", mode="hard"), optimal=False, fewest_lost=True, minutes=1e-9
    )
    assert 0 < solution.least_lost < len(solution.lost_answers)
    assert not solution.fewest


def test_the_least_common_answers_are_given_up():
    game = Game(
        answers=["bills", "fills", "cills", "kills", "zills"], guesses=["fuzzy"], max_guesses=4
    )
    assert solve("bills", game.changed(mode="hard"), fewest_lost=True, memory=1).lost_answers in {
        ("cills",),
        ("zills",),
    }
    assert advise("bills:.GGGG", game.changed(max_guesses=2), memory=1).gamble.guess == "fills"


def test_a_loss_ends_with_a_command_whose_tree_marks_its_lost_games(cli, tight):
    plain = cli("solve", "batch", *tight)
    assert "(the trap _ATCH)" in plain.out
    result = cli(*shlex.split(plain.out.splitlines()[-1])[3:], "--json")
    assert (result.code, result.json["lost"], result.json["fewest"]) == (1, 1, True)
    file, [lost] = result.json["file"], result.json["lost_answers"]
    assert file.endswith(".fewest-lost.json")
    checked = cli("verify", file)
    assert (checked.code, "LOSES 1 of" in checked.out, lost in checked.out) == (1, True, True)
    assert f"{lost.upper()}  LOST" in cli("show", file).out
    assert cli("show", file, "--answer", lost).out.count("  LOST") == 1
    assert lost in cli("convert", file, "--to", "games", "-o", "games.txt").err


def test_nothing_changes_for_an_opener_that_wins(cli, tight):
    plain = cli("solve", "climb", *tight, "--json").json
    result = cli("solve", "climb", *tight, "--fewest-lost", "--json")
    assert (result.code, result.json["lost"]) == (0, 0)
    assert [result.json[key] for key in ("file", "total", "optimal")] == [
        plain["file"],
        plain["total"],
        True,
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--proof", "answers.txt"], "one of the word lists"),
        (["--proof", "a.json", "-o", "a.json"], "the tree's file"),
        (["--proof", "answers.txt/a.json"], "not a folder"),
        (["--minutes", "1"], "--fewest-lost"),
        (["--fewest-lost", "--strategy", "entropy"], "need a search"),
    ],
)
def test_bad_requests(cli, tight, args, cause):
    assert cli("solve", "batch", *tight, *args).refuses(cause)


@pytest.mark.parametrize(
    ("damage", "code", "message"),
    [
        (lambda proof: None, 0, "holds"),
        (lambda proof: proof["lemmas"].clear(), 1, "no lemmas"),
        (lambda proof: proof["lemmas"][-1].update(by=[]), 1, "fails: nothing shows that"),
        (lambda proof: proof["lemmas"][0].update(by=[1]), 1, "lemma 1 fails: it cites lemma 1"),
        (lambda proof: proof["lemmas"][0].update(has=["q"]), 1, "facts are not true"),
        (lambda proof: proof["lemmas"][0]["answers"].append("zzz"), 1, "zzz is not an answer"),
        (lambda proof: proof["lemmas"][0].update(answers=["hatch"]), 1, "that hatch loses"),
        (lambda proof: proof["game"].update(mode="normal"), 1, "fails"),
        (lambda proof: proof["game"].update(max_guesses=5), 1, "4 guesses that are left"),
        (lambda proof: proof.update(after=["batch"]), 1, "not all left after"),
        (lambda proof: proof["lemmas"][1].update(guesses_left="2"), 2, "lemma 2/guesses_left"),
    ],
)
def test_a_damaged_proof(cli, tight, damage, code, message):
    assert cli("solve", "batch", *tight, "--proof", "p.json", "--json").json["proof"] == "p.json"
    proof = json.loads(Path("p.json").read_text())
    damage(proof)
    Path("p.json").write_text(json.dumps(proof))
    result = cli("verify", "p.json")
    assert (result.code, message in result.out + result.err) == (code, True)


def test_a_proof_is_no_strategy(cli, tight):
    cli("solve", "batch", *tight, "--proof", "p.json")
    assert cli("show", "p.json").refuses("is a proof")


def mutated(rng, proof, game):
    """A proof and a game, with one change that may well make the position a win."""
    lemmas, words, kind = list(proof.lemmas), game.guesses.words, rng.randrange(9)
    place = rng.choice([-1, rng.randrange(len(lemmas))])
    lemma, answer = lemmas[place], rng.choice(proof.lemmas[-1].answers or words)
    if kind == 0:
        lemmas = [
            replace(old, answers=tuple(a for a in old.answers if a != answer)) for old in lemmas
        ]
    elif kind == 1:
        lemmas = [replace(old, guesses_left=old.guesses_left + 1) for old in lemmas]
        game = game.changed(max_guesses=game.max_guesses + 1)
    elif kind == 2:
        game = game.changed(mode=rng.choice(["normal", "hard"]), vocabulary="accepted", ban=[])
    elif kind in (3, 4):
        guess = rng.choice(words) if kind == 3 else answer
        proof = replace(proof, after=(Move(guess, oracle.pattern(guess, answer)),))
    elif kind == 5:
        game = game.changed(max_guesses=game.max_guesses + 1)
        lemmas[-1] = replace(lemmas[-1], guesses_left=lemmas[-1].guesses_left + rng.randrange(2))
    elif kind == 6:
        lemmas[place] = replace(lemma, by=(*lemma.by, rng.randint(-1, len(lemmas))))
    elif kind == 7:
        has, lacks = (tuple(rng.sample(facts_of(w), 3)) for w in (answer, rng.choice(words)))
        lemmas[place] = replace(lemma, **rng.choice([{"has": has}, {"lacks": lacks}]))
    else:
        lemmas = lemmas[: rng.randint(1, len(lemmas))]
    return replace(proof, game=game.id, lemmas=tuple(lemmas)), game


def test_no_changed_proof_holds_for_a_position_that_wins(tmp_path):
    verdicts = []
    for rng in map(random.Random, range(200)):
        game = random_game(rng)
        game = with_sets(rng, game) if rng.random() < 0.3 else game
        with Solver(game, threads=1, memory=1) as solver:
            proof = solver.solve(
                rng.choice(game.guesses.words), optimal=False, proof=tmp_path / "p"
            ).proof
        for _ in range(25 if proof else 0):
            changed, played = proof, game
            for _ in range(rng.randint(1, 3)):
                changed, played = mutated(rng, changed, played)
            truth, [(guess, colours)] = Oracle(played), changed.after
            left = oracle.buckets(guess, truth.answers).get(colours)
            wins = not left or truth.total(left, *truth.position(changed.after)) < inf
            verdicts.append((wins, verify(changed, played).valid))
    assert (True, True) not in verdicts
    assert min(verdicts.count((True, False)), verdicts.count((False, True))) > 50


def test_a_proof_cannot_redefine_a_named_list(cli):
    game = Game("nyt-2026b", guesses=Game("nyt-2026b").answers, mode="hard")
    assert solve("raise", game, proof="p.json").loss
    assert "among its own 3,242 words" in cli("verify", "p.json").out
    Path("p.json").write_text(Path("p.json").read_text().replace("./nyt", "nyt"))
    result = cli("verify", "p.json")
    assert (result.code, "sha256 of its guesses" in result.out) == (1, True)


def test_every_counted_answer_may_be_given_up():
    words = ["batch", "catch", "hatch"]
    game = Game(answers=["batch"], guesses=words, net="accepted", max_guesses=1)
    assert solve("catch", game, fewest_lost=True, memory=1).lost_answers == ("batch", "hatch")


def test_the_command_after_a_loss_drops_keep(cli, tight):
    cli("solve", "batch", *tight, "--max-guesses", "6", "-o", "old.json")
    command = cli("solve", "batch", "--keep", "old.json", *tight).out.splitlines()[-1]
    assert cli(*shlex.split(command)[3:], "--json").json["lost"] == 1


def test_a_shorter_search_leaves_a_better_tree_alone(cli):
    args = "solve", "salet", "--lists", "nyt-2026b", "--hard", "--any", "--fewest-lost", "--json"
    path = Path(cli(*args).json["file"])
    before, hasty = path.read_bytes(), cli(*args, "--minutes", "1e-9").json
    assert (hasty["lost"] > 3, hasty["file"], path.read_bytes()) == (True, None, before)
