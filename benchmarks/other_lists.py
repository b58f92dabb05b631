"""Lists that are not Wordle's, made by rule so that no file is needed."""

import random
from collections.abc import Iterator
from itertools import product
from math import isqrt


def primel() -> list[str]:
    return [str(n) for n in range(10**4, 10**5) if all(n % d for d in range(2, isqrt(n) + 1))]


def nerdle() -> list[str]:
    """Every true equation of eight characters, with no zero or leading sign on its left."""
    return [
        equation
        for sum_ in _sums(6)
        if not sum_.isdigit()
        and (value := eval(sum_)) >= 0
        and value == int(value)
        and len(equation := f"{sum_}={int(value)}") == 8
    ]


def _sums(room: int) -> Iterator[str]:
    for number in map(str, range(1, 10 ** min(room, 3))):
        yield number
        if room - len(number) > 1:
            for sign, rest in product("+-*/", _sums(room - len(number) - 1)):
                yield number + sign + rest


def random_words(count: int, length: int) -> list[str]:
    rng, words = random.Random(length), set[str]()
    while len(words) < count:
        words.add("".join(rng.choices("eeeaaoiitsrnlcudpmhgbfywkv", k=length)))
    return sorted(words)
