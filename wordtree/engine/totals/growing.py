"""Growing a tree once the search is done: one guess for each position.

The choice among equal guesses is fixed, so the tree does not depend on what the memo holds, on
the cores that are known, or on the threads. Positions here are on the root table.
"""

from wordtree.engine.board.buckets import split, whole_on_root
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.scan import best_split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import IntRows
from wordtree.engine.totals.candidates import find_hopefuls
from wordtree.engine.totals.search import guess_total, position_total
from wordtree.engine.totals.shortlist import KEEP_FIRST_BEST, narrow
from wordtree.engine.verdict.search import UNKNOWN, decide

# A node is a row: the guess, the answers left, one of those answers, and the node's depth.
NODE_FIELDS = 4


@kernel
def _meets(position: RawPosition, column: int, total: int) -> bool:
    return guess_total(position, column, total + 1) == total


@kernel
def _optimal_guess(original: RawPosition) -> int:
    """Of the best guesses: one that may be the answer, else the first in the lexicon's order."""
    total = position_total(whole_on_root(original), LOSS)
    position = whole_on_root(original)
    if len(position.answers) >= position.frame.worker.shortlist_size:
        narrow(position, KEEP_FIRST_BEST)
    words = position.table.words
    for row in position.answers:
        if _meets(position, row, total):
            return words[row]
    hopefuls = position.frame.candidates[: find_hopefuls(position, total + 1)]
    for i, column in enumerate(hopefuls):
        hopefuls[i] = words[column] << 32 | column
    sort(hopefuls)
    for packed in hopefuls:
        if _meets(position, packed & 0xFFFFFFFF, total):
            return packed >> 32
    raise AssertionError("no guess has the position's total")


@kernel
def _winning_guess(position: RawPosition) -> int:
    guess = decide(position, False)
    if guess == UNKNOWN:  # Every guess that splits the answers wins.
        find_legal(position, position.frame.live)
        guess = best_split(position, position.frame.live, 0)
    return guess


@kernel
def grow(position: RawPosition, optimal: bool, nodes: IntRows, row: int, depth: int) -> int:
    """Write a winning position's tree from this row on, parents first. Returns the next row.

    Every guess splits its position, so n answers take fewer than 2n rows.
    """
    answers, frame = position.answers, position.frame
    if len(answers) <= 2:
        guess = int(answers[0])
    else:
        guess = _optimal_guess(position) if optimal else _winning_guess(position)
    nodes[row, 0], nodes[row, 1], nodes[row, 2], nodes[row, 3] = (
        guess,
        len(answers),
        answers[0],
        depth,
    )
    row += 1
    if len(answers) > 1:
        split(position, guess, 1)
        for i in range(frame.bucket_count):
            row = grow(bucket_at(frame.buckets, i), optimal, nodes, row, depth + 1)
    return row
