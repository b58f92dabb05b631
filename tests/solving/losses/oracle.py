"""The least loss by brute force. It imports nothing of wordtree's.

A loss is a pair: the weight of the words that are not found in time, and their number.
"""

from functools import cache

from tests.oracle import Oracle, buckets


class LossOracle(Oracle):
    def __init__(self, game):
        super().__init__(game)
        self.least_loss = cache(self._least_loss)

    def loss_of(self, words):
        return self.weight_of(words), len(words)

    def _least_loss(self, words, legal, left):
        if left == 0:
            return self.loss_of(words)
        if len(words) <= left:
            return 0, 0
        return min(self.loss_after(guess, words, legal, left) for guess in legal)

    def loss_after(self, guess, words, legal, left):
        parts = [
            self.least_loss(bucket, self.legal_after(legal, guess, colours), left - 1)
            for colours, bucket in buckets(guess, words).items()
        ]
        return sum(weight for weight, _ in parts), sum(count for _, count in parts)

    def opener_loss(self, opener):
        return self.loss_after(opener, self.answers, *self.position([]))
