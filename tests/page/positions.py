"""Seeded positions such as players reach, and what Python and the page say of them."""

import json
import random
from itertools import count, islice
from typing import NamedTuple
from urllib.parse import urlencode

from wordtree import Game, advise
from wordtree.model.position import Position, fitting, position_after
from wordtree.model.rules import Move, broken_rule, pattern_of
from wordtree.solving.engines import open_engine

OFF_LIST_SHARE = 0.1
OPEN_SHARE = 0.9  # Positions with more words than guesses left. The others need no search.

FOLLOW = """async text => {
    const replies = [];
    let [stall, last] = [0, 0];
    const clock = setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    });
    for (const address of JSON.parse(text)) {
        const start = (last = performance.now());
        stall = 0;
        await new Promise(done => {
            addEventListener("hashchange", done, {once: true});
            location.hash = address;
        });
        while (document.querySelector("[aria-busy=true]")) await new Promise(d => setTimeout(d));
        const textOf = selector => document.querySelector(selector)?.textContent ?? "";
        const said = [".statement", ".trial", ".current"].map(textOf);
        const end = performance.now();
        replies.push([...said, end - start, Math.max(stall, end - last)]);
    }
    clearInterval(clock);
    return JSON.stringify(replies);
}"""


class Reply(NamedTuple):
    """What Play shows once it has thought. `stall` is its longest pause, in milliseconds."""

    statement: str
    trial: str
    word: str
    milliseconds: float
    stall: float

    @property
    def wins(self):
        """None if it says neither."""
        if "No win is certain" in self.statement or "could still be lost" in self.statement:
            return False
        return self.statement.startswith(("A win can be forced", "Any ")) or None


def address_of(mode, moves, row=None):
    """Of a game with no strategy."""
    query = [("file", "own" if mode == "normal" else f"own.{mode}")]
    query += [("move", str(move)) for move in moves]
    return f"play?{urlencode([*query, ('row', f'{row}:' + 'b' * len(row))] if row else query)}"


def replies(page, addresses):
    """Follow each link in turn."""
    return [Reply(*reply) for reply in json.loads(page.evaluate(FOLLOW, json.dumps(addresses)))]


def stray(rng, game):
    """The moves of a player who has no plan: any legal word, or any that fits."""
    is_off_list = rng.random() < OFF_LIST_SHARE
    answer = rng.choice((game.guesses if is_off_list else game.answers).words)
    moves, words = (), game.guesses.words
    for _ in range(rng.randint(1, game.max_guesses - 1)):
        pool = rng.choice([game.answers.words, game.guesses.words, words])
        shuffled = rng.sample(pool, min(len(pool), 500))
        legal = (word for word in shuffled if not broken_rule(word, moves, game.mode))
        guess = next(legal, None) or rng.choice(words)
        if guess == answer:
            break
        moves += (Move(guess, pattern_of(guess, answer)),)
        words = fitting(words, moves[-1:])
    return moves, [word for word in words if word in game.answers] or words


def positions(game, seed):
    rng = random.Random(seed)
    for _ in count():
        must_be_open = rng.random() < OPEN_SHARE
        for moves, words in (stray(rng, game) for _ in count()):
            if moves and (len(words) > game.max_guesses - len(moves) or not must_be_open):
                yield position_after(game, moves)
                break


def verdicts(game: Game, seed, number) -> list[tuple[Position, bool]]:
    """Positions, each with the verdict of `wordtree next`, but without its ranking of guesses."""
    found = []
    with open_engine(game, 1, 32) as engine:
        for at in islice(positions(game, seed), number):
            if at.answers[0] in game.net:
                found.append((at, not engine.losing_answers(at)))
            else:
                found.append((at, advise(map(str, at.after), game, 1, threads=1, memory=16).wins))
    return found


def games_by_advice(page, mode, opener, answers):
    """The length of each answer's game, when every guess after the opener is the page's."""
    lengths, plays = {}, [((), opener, answers)]
    while plays:
        buckets = {}
        for moves, guess, words in plays:
            for answer in words:
                if answer == guess:
                    lengths[answer] = len(moves) + 1
                else:
                    after = (*moves, Move(guess, pattern_of(guess, answer)))
                    buckets.setdefault(after, []).append(answer)
        said = replies(page, [address_of(mode, moves) for moves in buckets])
        plays = [
            (m, r.word.lower(), words) for (m, words), r in zip(buckets.items(), said, strict=True)
        ]
    return lengths
