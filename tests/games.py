"""Small games that are rich in traps and repeated letters."""

import random
import re
from itertools import product

from hypothesis import strategies as st

from wordtree import Game
from wordtree.model.rules import MODES
from wordtree.model.words import WordList

# A trap of five, some words that break it, and some repeated letters.
ANSWERS = "batch catch hatch latch match eerie elder error essay shore snore store".split()
GUESSES = [*ANSWERS, "climb", "blunt", "knelt", "sease", "fuzzy"]


ALPHABETS = [
    "abcdefghij",
    "añßöüéøçłž",
    "жёяюйщъыэф",
    "=+-*/01248",
    "0123456789",
    "あ𠀋いうえおかきくけ",
]


def invented_game(rng, answer_count, guess_count, mode, max_guesses, length, letters):
    """Words of a few letters, most of them one letter away from an earlier one."""
    alphabet = letters[: rng.randint(5, 10)]
    words = ["".join(rng.choices(alphabet, k=length))]
    while len(words) < min(guess_count, len(alphabet) ** length):
        word = list(rng.choice(words[:answer_count]))
        for place in rng.sample(range(length), rng.choice([1, 1, 1, 2, length])):
            word[place] = rng.choice(alphabet)
        if "".join(word) not in words:
            words.append("".join(word))
    return Game(answers=words[:answer_count], guesses=words, mode=mode, max_guesses=max_guesses)


def with_sets(rng, game):
    """The game with fewer answers, and some of a net, a free set, a vocabulary and a ban."""

    def some(words, share):
        return [word for word in words if rng.random() < share] or "answers"

    old, guesses = game.answers.words, game.guesses.words
    answers = rng.sample(old, rng.randint(1, len(old)))
    game = game.changed(
        answers=WordList("counted", answers),
        net=some(old, rng.choice([0, 0.6, 1])),
        free=some(guesses, rng.choice([0, 0.3, 1])),
        vocabulary=some(guesses, rng.choice([0, 0.4, 1])),
        ban=rng.sample(guesses, min(len(guesses) - 1, rng.choice([0, 0, 2]))),
    )
    return game if len(game.vocabulary) else game.changed(ban=())  # Some word must be left to open.


def with_random_weights(rng, game):
    """Weights in a few classes, or all different, or all the same; from 1 to 100,000."""
    highest = min(10**5, 10**6 // len(game.answers))
    draw = rng.choice(
        [
            lambda: rng.choice([1, 1, 1, 5, 20]),
            lambda: rng.randint(1, 3),
            lambda: rng.randint(highest - 3, highest),
            lambda: int(highest ** rng.random()),
            lambda: rng.choice([1, highest]),
            lambda: 7,
        ]
    )
    return game.changed(weights={word: draw() for word in game.answers.words})


def english_game(seed, shape, answer_count, guess_count, mode, max_guesses):
    """Real answers of one shape, such as `.a.e.`, and random real guesses."""
    rng, full = random.Random(seed), Game()
    answers = [word for word in full.answers.words if re.fullmatch(shape, word)]
    answers = rng.sample(answers, answer_count)
    guesses = ["qajaq", *rng.sample(full.guesses.words, guess_count)]
    return Game(answers=answers, guesses=guesses, mode=mode, max_guesses=max_guesses)


def crowded_game(length, mode, max_guesses, count=1200, seed=None):
    """So many long words that a guess makes more buckets than a byte can label.

    They come in clusters, so that even the smallest buckets often hold several.
    """
    rng, words = random.Random(seed or length), set()
    while len(words) < count:
        word = rng.choices("abcdeñßж", k=length)
        word[rng.randrange(length)] = "_"
        words |= {"".join(word).replace("_", letter) for letter in rng.sample("qrstuvw", 3)}
    return Game(answers=words, mode=mode, max_guesses=max_guesses)


def every_word(letters, length):
    return ["".join(word) for word in product(letters, repeat=length)]


@st.composite
def small_games(draw):
    rng = random.Random(draw(st.integers(0, 2**32)))
    answers = draw(st.sampled_from([1, 2, 4, 7, 9, 11, 13, 15, 18]))
    limit = draw(st.sampled_from([1, 2, 3, 3, 3, 4, 4, 4, 5, 6]))
    mode = draw(st.sampled_from(MODES))
    length, letters = draw(st.integers(3, 15)), draw(st.sampled_from(ALPHABETS))
    return invented_game(rng, answers, answers + rng.randint(0, 14), mode, limit, length, letters)


def some_openers(rng, game, count):
    return rng.sample(game.guesses.words, min(count, len(game.guesses)))
