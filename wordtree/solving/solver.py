"""`Solver`: the questions of one game, on one engine."""

import math
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from itertools import groupby
from typing import Any, Self, overload

from wordtree.errors import InputError
from wordtree.formats.opened import Keepable
from wordtree.formats.text.files import FileName
from wordtree.model.game import Game, as_game
from wordtree.model.game_id import GameId
from wordtree.model.opening import make_request
from wordtree.model.position import check_legal, is_won
from wordtree.model.rules import Move, Moves, capitals
from wordtree.model.sets import SetChoice
from wordtree.model.tree import Pin, Request
from wordtree.progress import Progress, no_progress
from wordtree.solving.advice.next_guess import (
    Advice,
    advice_without_search,
    with_search,
    with_tried,
)
from wordtree.solving.advice.off_list import game_for, position_to_advise
from wordtree.solving.advice.outcome import Outcome
from wordtree.solving.advice.review import Grade, grade_move, read_played
from wordtree.solving.advice.series import Date, Games, Series, on_the_morning, review_series
from wordtree.solving.engines import DEFAULT_MEMORY, Engine, open_engine
from wordtree.solving.losses.fewest_lost import DEFAULT_MINUTES as LOSING_MINUTES
from wordtree.solving.openers.contest import Contest
from wordtree.solving.openers.ranking import Ranking
from wordtree.solving.openers.search import rank_openers
from wordtree.solving.sheets import fewest_entries, opening_search
from wordtree.solving.sheets.arguments import make_order, with_size
from wordtree.solving.sheets.chosen_size import best_sheet
from wordtree.solving.sheets.result import SheetResult
from wordtree.solving.trees import Solution, TreeOrder

_BRIEF_MEMORY = 32  # Megabytes for the memo of one game's review. A larger one takes time to clear.


class Solver:
    """A solver keeps a game's patterns and all that it has proved, so each call speeds up the next.

    `threads` defaults to all cores. `memory` is the memo's size in MB. Both are taken when a call
    first needs them, and given back by `close` or at the end of a `with` block. It answers one
    call at a time.
    """

    def __init__(
        self,
        game: Game | str | None = None,
        *,
        threads: int | None = None,
        memory: int = DEFAULT_MEMORY,
    ) -> None:
        self.game, self._threads, self._memory = as_game(game), threads, memory
        self._stack = ExitStack()
        self._engines: dict[Game, Engine] = {}
        self._starts: dict[GameId, Outcome] = {}

    def __repr__(self) -> str:
        return f"<Solver: {self.game.id}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        self._engines.clear()
        self._stack.__exit__(*error)  # After Ctrl-C, an engine does not wait for its threads.

    def close(self) -> None:
        """Stop the threads and free the memory. A later call starts afresh."""
        self.__exit__(None, None, None)

    def solve(
        self,
        opening: str | Iterable[str],
        *,
        pins: Iterable[str | Pin] = (),
        optimal: bool = True,
        keep: Keepable | None = None,
        fewest_lost: bool = False,
        minutes: float = LOSING_MINUTES,
        proof: FileName | None = None,
        progress: Progress = no_progress,
    ) -> Solution:
        """Return a `Solution`: the opening's winning tree with the least total, or its loss.

        A pin such as "raise:..... clout" forces a guess at one position. With `optimal=False`
        the first winning tree is taken. Each guess of `keep` that still wins is kept.

        If the opening loses, `fewest_lost` searches for up to `minutes` for the tree that loses
        least. The file `proof` gets a proof of the loss, or that an optimal tree is so.
        """
        request = make_request(self.game, opening, pins, "optimal" if optimal else "any")
        order = TreeOrder(self.game, request, keep, fewest_lost, minutes, proof)
        return order.solution(self._engine(self.game), progress)

    def best_openers(
        self,
        top: int = 1,
        *,
        words: int | None = None,
        first: str | None = None,
        among: SetChoice | None = None,
        fewest_lost: bool = False,
        minutes: float = math.inf,
        proof: FileName | None = None,
        progress: Progress = no_progress,
    ) -> Ranking:
        """Return the `top` winning openers with the least totals, ties by the alphabet.

        An opening has 1 or 2 `words` from `among`, which is the vocabulary by default. `first`
        fixes the first of two. With `fewest_lost`, the openers that lose least follow the winners.
        If the `minutes` run out, the ranking is the best so far, and is not `proven`. The file
        `proof` gets a proof that no opener beats the first, or that all lose.
        """
        contest = Contest(self.game, top, words, first, among, fewest_lost, minutes, proof)
        return rank_openers(self._engine(self.game), contest, progress)

    def advise(
        self,
        moves: Moves,
        top: int = 5,
        *,
        try_: str | None = None,
        progress: Progress = no_progress,
    ) -> Advice:
        """Return what to play after moves such as "raise:y..yG", or what the guess `try_` costs.

        The advice loses the least weight, then the fewest words, and then has the least total.
        """
        if top < 1:
            raise InputError("the number of guesses to list must be 1 or more")
        game = self.game
        at = position_to_advise(game, game.moves(moves))
        advice = advice_without_search(game, at)
        if try_ is not None:
            if is_won(at.after) or at.guesses_left == 0:
                raise InputError("the game is over, so there is no guess to try")
            check_legal(game, try_ := game.spelt(try_), at.after)
        elif at.guesses_left == 0 or len(at.answers) == 1:
            return advice
        with self._engine_for(game_for(game, at)) as engine:
            if try_ is not None:
                return with_tried(engine, at, advice, try_, progress)
            return with_search(engine, at, advice, top, progress)

    @overload
    def review(
        self, words: Moves, *, date: Date | None = None, progress: Progress = ...
    ) -> list[Grade]: ...
    @overload
    def review(
        self, *, games: Games, date: Date | None = None, progress: Progress = ...
    ) -> Series: ...

    def review(
        self,
        words: Moves | None = None,
        *,
        games: Games | None = None,
        date: Date | None = None,
        progress: Progress = no_progress,
    ) -> list[Grade] | Series:
        """Return the grades of a game, given as moves, or as words of which the last is the answer.

        Only the history before `date` counts, which is today by default. With `games` in place of
        `words`, return a `Series` in which each game is graded by the history before it.
        """
        if games is not None and words is None:
            return review_series(self.game, games, date, self._grades, progress)
        if words is None or games is not None:
            raise InputError("give either the words of one game, or --games FILE")
        moves = read_played(self.game, words)
        return self._grades(on_the_morning(self.game, date), moves, progress)

    def _grades(
        self, game: Game, moves: tuple[Move, ...], progress: Progress = no_progress
    ) -> list[Grade]:
        grades: list[Grade] = []
        positions = [position_to_advise(game, moves[:turn]) for turn in range(len(moves))]
        for searched_game, group in groupby(positions, partial(game_for, game)):
            with self._engine_for(searched_game) as engine:
                for at in group:
                    move, turn = moves[len(grades)], len(grades)
                    report = partial(progress, turn, len(moves), f"grading {capitals(move.guess)}")
                    with engine.reporting(report):
                        grades.append(grade_move(engine, game, at, move, self._starts))
        return grades

    def find_sheet(
        self,
        opening: str | Iterable[str],
        *,
        pins: Iterable[str | Pin] = (),
        keep: Keepable | None = None,
        entries: int | None = None,
        stop_at: int | None = None,
        minutes: float = fewest_entries.DEFAULT_MINUTES,
        progress: Progress = no_progress,
    ) -> SheetResult:
        """Return a `SheetResult`: a sheet with few entries that always wins, or else the loss.

        Where the game leaves its sets open, they are those of `Game.for_sheets`. Each entry of
        `keep` that still wins is kept. The player leaves the opening at `stop_at` coloured tiles.

        With `entries`, it has at most so many and may lose, and all that can be played of `keep`
        is kept. It stops when it has proved the best, a wider search no longer helps, or the
        `minutes` are up.
        """
        order = make_order(self.game, opening, pins, keep, entries, stop_at)
        engine = self._engine(order.game)
        engine.prepare("sheets")
        return best_sheet(engine, order, time.monotonic() + 60 * minutes, progress)

    def find_openings(
        self,
        words: int,
        *,
        entries: int | None = None,
        stop_at: int | None = None,
        minutes: float = opening_search.DEFAULT_MINUTES,
        progress: Progress = no_progress,
    ) -> list[SheetResult]:
        """Return the best few sheets found with openings of so many words.

        They are in order of risk, entries, words and mean. Unless `stop_at` is given, an opening
        stops as early as it can with no more entries.
        """
        request = with_size(Request(()), entries, stop_at)
        opening_search.check_word_count(self.game, words)
        engine = self._engine(self.game.for_sheets(sized=entries is not None))
        engine.prepare("sheets")
        return opening_search.best_openings(engine, words, request, minutes, progress)

    def _engine(self, game: Game) -> Engine:
        """Return an engine for this game, which lasts until the solver is closed."""
        if game not in self._engines:
            opened = open_engine(game, self._threads, self._memory)
            self._engines[game] = self._stack.enter_context(opened)
        return self._engines[game]

    def _engine_for(self, game: Game) -> AbstractContextManager[Engine]:
        """Return an engine for a `with` block: the solver's own, or a new one for another game."""
        if game == self.game:
            return nullcontext(self._engine(game))
        return open_engine(game, self._threads, min(self._memory, _BRIEF_MEMORY))
