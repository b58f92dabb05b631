"""Positions that are won by always playing the answer that splits best.

Most small ones are, and that takes no scan of the other guesses. An answer is a legal guess in
every mode, so the demands don't matter.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import deal, open_bucket
from wordtree.engine.board.scan import count_buckets
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.bits import NONE
from wordtree.engine.runtime.jit import kernel


@kernel
def _wins_by_answers(position: RawPosition) -> bool:
    size, best, most = len(position.rows), NONE, 0
    for row in position.rows:
        count = count_buckets(position, row)
        if count == size:
            return True
        if count > most:
            best, most = row, count
    if position.guesses_left <= 2:
        return False
    deal(position, best, position.guesses_left)
    for i in range(position.frame.bucket_count):
        if not _wins_by_answers(open_bucket(position, best, i)):
            return False
    return True


@kernel
def is_easy(position: RawPosition) -> bool:
    """Return True if playing only its answers wins the position. False proves nothing."""
    if not 2 <= position.guesses_left < len(position.rows) <= position.frame.worker.easy_size:
        return False
    known = memo.probe(position, memo.EASY)
    if known != NONE:
        return memo.value_of(known) != 0
    wins = _wins_by_answers(position)
    memo.store(position, memo.EASY, wins, True, 0)
    return wins
