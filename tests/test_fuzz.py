from tests import fuzz_engine
from tests.fuzz import fuzz
from wordtree.model.rules import MODES


def test_damaged_input_is_read_or_refused(tmp_path):
    outcomes = set(fuzz(tmp_path, range(600)))
    assert outcomes >= {(kind, code) for kind in ("list", "move", "verify") for code in (0, 2)}
    assert ("verify", 1) in outcomes


def test_the_engine_agrees_with_brute_force_however_it_is_tuned():
    kinds = set().union(*fuzz_engine.fuzz(range(150)))
    games = [fuzz_engine.random_game, *fuzz_engine.LARGE_GAMES]
    assert kinds == {
        *MODES,
        "net",
        "vocabulary",
        "free",
        "weights",
        "plain",
        *(game.__name__ for game in games),
    }
