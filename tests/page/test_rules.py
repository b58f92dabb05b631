"""The page's rules against Python's."""

import json
import random

from wordtree.model.rules import MODES, Move, broken_rule, clean_word, pattern_of, without_accents
from wordtree.page.bundle import bundle

ALPHABETS = ["ab", "abc", "abcdef", "ñéж", "12+=/", "𐐨𐐩a"]


def sample(rng, words):
    """Words of one length. So few letters make many repeats."""
    letters, length = rng.choice(ALPHABETS), rng.randint(3, 8)
    return ["".join(rng.choices(letters, k=length)) for _ in range(words)]


def in_page(page, function, cases, module="game/rules.js"):
    """The cases travel as one string, which is far faster than as Playwright's own values."""
    code = f"text => JSON.stringify(JSON.parse(text).map(c => rules.{function}(...c)))"
    script = f"text => {{ const rules = {bundle(module)}; return ({code})(text); }}"
    return json.loads(page.evaluate(script, json.dumps(cases)))


def test_patterns_agree(visit):
    rng = random.Random(1)
    pairs = [sample(rng, 2) for _ in range(20_000)]
    assert sum(len(set(guess)) < len(guess) for guess, _ in pairs) > 18_000
    assert in_page(visit(), "patternOf", pairs) == [pattern_of(*pair) for pair in pairs]


def test_legal_guesses_agree(visit):
    rng, cases, expected = random.Random(2), [], []
    for _ in range(5_000):
        answer, guess, *played = sample(rng, rng.randint(2, 4))
        moves, mode = tuple(Move(w, pattern_of(w, answer)) for w in played), rng.choice(MODES)
        cases.append([guess, [move._asdict() for move in moves], mode])
        expected.append(broken_rule(guess, moves, mode))
    assert 1_000 < expected.count(None) < 4_000
    assert in_page(visit(), "brokenRule", cases) == expected


def test_typed_words_are_cleaned_alike(visit):
    typed = [" Raise\u00a0", "NIN\u0303OS", "İLERİ", "ΦΩΣ", "φως", "GRÖẞE", "𐐀𐐁𐐂"]
    cleaned = in_page(visit(), "cleanWord", [[word] for word in typed], "game/words.js")
    assert cleaned == list(map(clean_word, typed))


def test_accents_are_dropped_alike(visit):
    words = ["braço", "größe", "ёжик", "việt", "ώρα", "한국어"]
    plain = in_page(visit(), "withoutAccents", [[word] for word in words], "game/words.js")
    assert plain == list(map(without_accents, words))
