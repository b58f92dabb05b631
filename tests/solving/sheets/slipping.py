"""Slips and the habit by brute force. It shares nothing with wordtree but the word lists."""

from functools import cache
from math import inf

from tests.conftest import ROOT
from tests.oracle import Oracle, buckets, may_follow, pattern, shared_out

INFLECTED = set((ROOT / "wordlists/inflected.txt").read_text().split())


def habit_picks(words, habit):
    if not habit:
        return words
    words = [word for word in words if word not in INFLECTED] or words
    consonants = {word: len(set(word).difference("aeiou")) for word in words}
    return [word for word in words if consonants[word] == max(consonants.values())]


def opening_word(opening, stop_at, mode, moves):
    tiles = sum(colour != "." for _, colours in moves for colour in colours)
    if len(moves) >= len(opening) or tiles >= (stop_at or inf):
        return None
    for turn, word in enumerate(opening[: len(moves) + 1]):
        if not all(may_follow(word, *move, mode) for move in moves[:turn]):
            return None
    return opening[len(moves)]


def games_by_sheet(sheet, words, answer, moves=()):
    """Every game with no slip and no habit: its chance, and its number of guesses."""
    forced = opening_word(sheet.opening, sheet.stop_at, sheet.game.mode, moves)
    forced = forced or {entry.after: entry.play for entry in sheet.entries}.get(moves)
    for guess in (choices := [forced] if forced else words):
        if guess == answer:
            yield 1 / len(choices), len(moves) + 1
            continue
        move = guess, pattern(guess, answer)
        bucket = buckets(guess, words)[move[1]]
        for chance, length in games_by_sheet(sheet, bucket, answer, (*moves, move)):
            yield chance / len(choices), length


def lost_by_sheet(sheet, game):
    """The share of games that a sheet loses, with each slip played out as a turn."""
    entries = {entry.after: entry.play for entry in sheet.entries}

    @cache
    def lost(words, moves, left):
        if left == 0:
            return sum(map(game.weight, words))
        forced = opening_word(sheet.opening, sheet.stop_at, game.mode, moves) or entries.get(moves)
        picks = [forced] if forced else habit_picks(words, game.habit)
        after = sum(
            lost(bucket, (*moves, (pick, colours)), left - 1) / len(picks)
            for pick in picks
            for colours, bucket in buckets(pick, words).items()
        )
        slips = 0 if forced else game.slips
        return (1 - slips) * after + (slips and slips * lost(words, moves, left - 1))

    return lost(game.free.words, (), game.max_guesses) / game.total_weight


class SlippingOracle(Oracle):
    """A position is reached with `turns`: the chance of having 1 guess left, of 2, and so on."""

    def __init__(self, game):
        super().__init__(game)
        self.game, self.least = game, cache(self._least)

    def least_risks(self, opening, stop_at, room):
        """For each number of entries up to `room`, the least share of games lost."""

        def lost(words, moves):
            legal, left = self.position(moves)
            if not (guess := opening_word(opening, stop_at, self.mode, moves)):
                return self._arriving(words, legal, (0,) * left + (1,), room)
            parts = (lost(b, (*moves, (guess, c))) for c, b in buckets(guess, words).items())
            return shared_out(parts, room)

        return [weight / self.game.total_weight for weight in lost(self.free, ())]

    def _arriving(self, words, legal, turns, room):
        """Here `turns` starts with the chance of having no guess left."""
        rest = self.least(words, legal, turns[1:], room)
        return [turns[0] * self.weight_of(words) + lost for lost in rest]

    def _least(self, words, legal, turns, room):
        if not turns or not self.weight_of(words):
            return [0] * (room + 1)
        slips, picks = self.game.slips, habit_picks(words, self.game.habit)
        all_slips = sum(chance * slips**left for left, chance in enumerate(turns, 1))
        after_a_pick = tuple(
            sum(chance * slips**wasted * (1 - slips) for wasted, chance in enumerate(turns[left:]))
            for left in range(len(turns))
        )
        parts = [self._after(pick, words, legal, after_a_pick, room) for pick in picks]
        wasted = all_slips * self.weight_of(words)
        ways = [[wasted + lost / len(picks) for lost in shared_out(parts, room)]]
        for guess in legal - self.ban if room and ways[0][0] else ():
            ways.append([inf, *self._after(guess, words, legal, turns, room - 1)])
        return [min(losses) for losses in zip(*ways, strict=True)]

    def _after(self, guess, words, legal, turns, room):
        parts = [
            self._arriving(bucket, self.legal_after(legal, guess, colours), turns, room)
            for colours, bucket in buckets(guess, words).items()
        ]
        return shared_out(parts, room)
