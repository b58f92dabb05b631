"""The guesses that might win a net below some limit, in a fixed order.

First come the position's answers, and then the other words in the lexicon's order. Each must
split the net, but need not split the answers. Positions here are on the root table.
"""

from wordtree.engine.board.buckets import counted_size, first_on_root
from wordtree.engine.board.costs import saving_to_beat
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.spread import spreading
from wordtree.engine.board.state import RawPosition
from wordtree.engine.runtime.bits import NONE, has_bit, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.machine import LANES, lowest_bit
from wordtree.engine.totals.bounds import bound_by_scan
from wordtree.engine.totals.candidates import LISTED, UNLISTED
from wordtree.engine.totals.search import guess_total
from wordtree.engine.totals.shortlist import KEEP_ALL, narrow
from wordtree.engine.verdict.cores import start_refuting
from wordtree.engine.verdict.learning import gather_cores, refute_by_held


@kernel
def counted_part(position: RawPosition) -> RawPosition:
    """The position without a net."""
    return first_on_root(position, counted_size(position))


@kernel
def start_rounds(position: RawPosition) -> None:
    """A guess that loses the net stays refuted from one round to the next."""
    start_refuting(position)
    gather_cores(position)


@kernel
def start_round(position: RawPosition) -> None:
    frame = position.frame
    frame.stage, frame.candidate_count, frame.next_candidate = UNLISTED, counted_size(position), 0
    for i in range(frame.candidate_count):
        frame.candidates[i] = position.rows[i]


@kernel
def _list_words(position: RawPosition, limit: int) -> None:
    """List at least the live words whose plain total is below the limit.

    With few answers, a word is listed if the scan can't rule it out. With many, it pays to find
    each word's plain total on a shortlist. The search of a bucket would overwrite that shortlist,
    so all of those totals are found now, before any word is tried.
    """
    frame, counted = position.frame, counted_part(position)
    size, legal, count = len(counted.rows), counted.frame.live, 0
    is_large = size >= frame.worker.shortlist_size
    if is_large:
        narrow(counted, KEEP_ALL)
        bound_by_scan(counted)
    find_legal(counted, legal)
    to_beat = min(saving_to_beat(counted, limit), counted.weight)
    for block in range((counted.table.column_count + 63) >> 6):
        lanes = legal[block] if is_large else frame.live[block]
        if to_beat > 0:
            lanes = spreading(counted, block, lanes, to_beat)
        while lanes:
            column = block * LANES + lowest_bit(lanes)
            word = frame.candidates[count] = counted.table.words[column]
            count += has_bit(frame.live, word) and (
                not is_large or guess_total(counted, column, limit) < limit
            )
            lanes &= lanes - 1
    if is_large:
        sort(frame.candidates[:count])
    frame.stage, frame.candidate_count, frame.next_candidate = LISTED, count, 0


@kernel
def next_in_round(position: RawPosition, limit: int) -> int:
    """The next word that might win the net below the limit, or NONE. That must not rise."""
    frame = position.frame
    while frame.next_candidate < frame.candidate_count or frame.stage != LISTED:
        if frame.next_candidate == frame.candidate_count:
            _list_words(position, limit)
            continue
        word = frame.candidates[frame.next_candidate]
        frame.next_candidate += 1
        if has_bit(frame.live, word) and not refute_by_held(position, word):
            return word
    return NONE
