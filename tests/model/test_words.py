from itertools import repeat

import pytest

from wordtree import Game, InputError
from wordtree.model.words import named_lists

NYT_GUESSES = (14855, "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320")
NAMED = {
    "original": [
        (2315, "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee"),
        (12972, "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579"),
    ],
    "nyt-2022": [
        (2309, "c495f6cbc36475358a89e30ac16bd5c0c05073c8c7647bb6c35dd01f7bae6e32"),
        NYT_GUESSES,
    ],
    "nyt-2023": [
        (3158, "3e443482b78dee0f6f8de4f74dbb67537db781524279b1d40ca3353c592b03ce"),
        NYT_GUESSES,
    ],
    "nyt-2026": [
        (3169, "5a8668ce5be4f977191b6ea210695f8f8af6128bb2377b24ba811b2e45169f57"),
        NYT_GUESSES,
    ],
}


@pytest.mark.parametrize("name", NAMED)
def test_a_named_list_never_changes(name):
    answers, guesses = named_lists(name)
    assert [(len(words), words.id.sha256) for words in (answers, guesses)] == NAMED[name]
    assert set(answers.words) <= set(guesses.words)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answers": ["crane", "planet", "slate"]}, 'line 2: "planet" has 6 letters'),
        ({"answers": ["crane,slate"]}, "is not a word"),
        ({"answers": ["", " "]}, "has no words"),
        ({"answers": "crane"}, "not one string"),
        ({"answers": ["incomprehensible"]}, "16 letters, but a word must have from 3 to 15"),
        ({"answers": ["ox"]}, "must have from 3 to 15"),
        ({"add": ["planet"]}, 'add "planet"'),
        ({"answers": [chr(0x4E00 + i) * 3 for i in range(251)]}, "251 different letters"),
        ({"answers": map(str, range(100_000, 164_000))}, "matrix of 4.13 GB"),
        ({"answers": repeat("crane")}, "limit of 500,000 words"),
        ({"answers": ["cat"], "guesses": ["crane"]}, "have 3 letters"),
        ({"lists": "nyt"}, "no lists named"),
        ({"mode": "easy"}, "no mode"),
        ({"max_guesses": 0}, "guess limit"),
    ],
)
def test_bad_games(options, cause):
    with pytest.raises(InputError, match=cause):
        Game(**options)


def test_every_answer_is_a_guess():
    assert Game(answers=["crane"], guesses=["slate"]).guesses.words == ("crane", "slate")
    assert len(Game(answers=["zzzzz"]).guesses) == 14856
    assert Game(answers=["cat", "dog"]).guesses.words == ("cat", "dog")


def test_thirty_thousand_by_thirty_thousand_is_within_the_limits():
    assert len(Game(answers=map(str, range(10**7, 10**7 + 30_000))).guesses) == 30_000


def test_added_answers_make_a_list_with_a_new_name():
    game = Game("nyt-2022", add=["KEFIR", "capon", "raise"])
    assert (game.answers.name, len(game.answers)) == ("nyt-2022 + capon,kefir", 2311)
    assert Game(answers=game.answers, add="loris").answers.name == "nyt-2022 + capon,kefir,loris"
    assert Game(add="raise").answers.name == "nyt-2026c"
