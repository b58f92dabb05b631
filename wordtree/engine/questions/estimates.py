"""Quick measures of how well each guess splits a position. They prove nothing."""

from collections.abc import Sequence

import numpy as np

from wordtree.engine.questions.jobs import Jobs, Setup
from wordtree.engine.totals.estimates import measure_buckets, rate_guesses
from wordtree.model.position import Position


class EstimateQuestions(Jobs):
    def openers_by_promise(self) -> list[str]:
        """Return every guess, the best splitter first. Those outside the vocabulary are last."""
        ratings = self._new_results()
        answers = Position((), self.game.answers.words, 2)
        self._ask(Setup(answers, weighted=True), rate_guesses, ratings)
        ratings[ratings <= 0] = np.iinfo(np.int64).max
        return self._numbering.words_of(ratings.argsort(kind="stable"))

    def best_splits(self, at: Position, costs: Sequence[int] | None, count: int) -> dict[str, int]:
        """Return the legal guesses with the least sums of `costs[size]`, each with its sum.

        Without costs, those with the smallest largest bucket. Of equals, possible answers come
        first, and then the alphabet decides.
        """
        numbering, sizes = self._numbering, len(at.answers) + 1
        sums, largest = self._new_results(), self._new_results()
        by_size = np.array(costs[:sizes] if costs else [0] * sizes, np.int64)
        self._ask(Setup(at), measure_buckets, by_size, sums, largest)
        measures = sums if costs else largest
        scores = 2 * measures
        scores[numbering.rows(at.answers)] -= 1
        legal = numbering.by_alphabet[largest[numbering.by_alphabet] > 0]
        best = [scores[legal].argmin()] if count == 1 else scores[legal].argsort(kind="stable")
        return {numbering.words[word]: int(measures[word]) for word in legal[best[:count]]}
