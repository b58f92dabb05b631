import pytest

from wordtree import Game, InputError
from wordtree.words import named_lists, read_list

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_untidy_list(tmp_path, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes("# mine\r\n SLATE \r\n\r\ncrane # best\rslate".encode(encoding))
    assert read_list(path).words == ("crane", "slate")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answers": ["crane", "planet"]}, 'line 2: "planet" has 6 letters'),
        ({"answers": ["crane,slate"]}, "one word on each line"),
        ({"answers": ["", "# none"]}, "has no words"),
        ({"answers": "crane"}, "not one string"),
        ({"answers": ["planet"]}, "5 at most"),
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
