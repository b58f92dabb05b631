"""Growing a tree once the search is done: one guess for each position.

The choice among equal guesses is fixed, so the tree does not depend on what the memo holds, on
the cores that are known, or on the threads. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import first_on_root, split, whole_on_root
from wordtree.engine.board.legality import drop_covered, find_legal
from wordtree.engine.board.scan import best_split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, copy_bits, flip_bit, has_bit, next_bit, sort
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import IntRows, Ints
from wordtree.engine.totals.candidates import find_hopefuls
from wordtree.engine.totals.nets import counted_part, counted_size, has_net
from wordtree.engine.totals.search import guess_loses, guess_total, position_total
from wordtree.engine.totals.shortlist import KEEP_FIRST_BEST, is_worth_narrowing, narrow
from wordtree.engine.verdict.cores import start_refuting
from wordtree.engine.verdict.learning import gather_cores, refute_by_held
from wordtree.engine.verdict.search import first_winner

# A node is a row: the guess, the answers left, one of those answers, and the node's depth.
NODE_FIELDS = 4

_LIKELY_GUESSES = 12  # After so many have lost the net, any guess that wins will do.


@kernel
def _meets(position: RawPosition, column: int, total: int) -> bool:
    return guess_total(position, column, total + 1) == total


@kernel
def _optimal_guess(original: RawPosition) -> int:
    """Return one of the best guesses: the heaviest answer if any is, or the lexicon's first."""
    total = position_total(whole_on_root(original), LOSS)
    position = whole_on_root(original)
    for row in counted_part(position).rows:
        if _meets(position, row, total):
            return row
    count = find_hopefuls(position, total + 1)
    is_large = len(position.counted.rows) >= position.frame.worker.shortlist_size
    if is_large and is_worth_narrowing(position, count):  # In a small one, an early guess will do.
        narrow(position, KEEP_FIRST_BEST)
        count = find_hopefuls(position, total + 1)
    words, hopefuls = position.table.words, position.frame.candidates[:count]
    for i, column in enumerate(hopefuls):
        hopefuls[i] = words[column] << 32 | column
    if len(position.table.room):  # The root table's columns are in order already.
        sort(hopefuls)
    gather_cores(position)
    for packed in hopefuls:
        column = packed & 0xFFFFFFFF
        is_live = has_bit(position.frame.live, column) and not refute_by_held(position, column)
        if is_live and _meets(position, column, total):
            return packed >> 32
    raise AssertionError("no guess has the position's total")


@kernel
def first_tie(original: RawPosition, tied: Ints, total: int) -> int:
    """Return what `_optimal_guess` would, given at least the best guesses of a shortlist in `tied`.

    Another guess can be as good only in normal mode, and only if one of those covers it.
    """
    position = whole_on_root(original)
    for row in counted_part(position).rows:
        if has_bit(tied, row) and _meets(position, row, total):
            return row
    live, others = position.frame.live, original.frame.live
    find_legal(position, live)
    for chunk in range(len(others)):
        others[chunk] = ~tied[chunk]
    word = next_bit(tied, 0)
    while word != NONE and len(position.demands) == 0:
        drop_covered(position, others, word)
        word = next_bit(tied, word + 1)
    for chunk in range(len(live)):
        live[chunk] &= ~others[chunk]
    word = next_bit(live, 0)
    while word != NONE and not _meets(position, word, total):
        word = next_bit(live, word + 1)
    if word == NONE:
        raise AssertionError("no guess has the position's total")
    return word


@kernel
def _winning_guess(position: RawPosition) -> int:
    if len(position.rows) > position.guesses_left:
        return first_winner(position)
    find_legal(position, position.frame.live)  # Every guess that splits the answers wins.
    return best_split(position, position.frame.live, 0)


@kernel
def _likely_net_guess(position: RawPosition) -> int:
    """Return a guess that wins the net, and if it can, does well by the likeliest words.

    Those are the answers. With none left, the commonest word that fits is tried first.
    """
    frame = position.frame
    start_refuting(position)
    if position.weight == 0:
        for word in position.rows[:_LIKELY_GUESSES]:
            if not guess_loses(position, word):
                return word
        return _winning_guess(position)
    untried = frame.candidates[: len(frame.live)]
    copy_bits(frame.live, untried)
    for _ in range(_LIKELY_GUESSES):
        guess = best_split(first_on_root(position, counted_size(position)), untried, 0)
        if guess == NONE:
            break
        if has_bit(frame.live, guess) and not guess_loses(position, guess):
            return guess
        flip_bit(untried, guess)
    return _winning_guess(position)


@kernel
def _choose(position: RawPosition, optimal: bool) -> int:
    if optimal and position.weight > 0:
        return _optimal_guess(position)
    return _likely_net_guess(position) if has_net(position) else _winning_guess(position)


@kernel
def _chosen_guess(position: RawPosition, optimal: bool) -> int:
    """Return the guess for the tree. Openers share many buckets, so the memo keeps the choice."""
    if len(position.rows) <= 2:
        return position.rows[0]
    question = memo.OPTIMAL_CHOICE if optimal else memo.FIRST_CHOICE
    known = memo.probe(position, question)
    guess = _choose(position, optimal) if known == NONE else memo.value_of(known)
    memo.store(position, question, guess, True, len(position.rows) ** 2)
    return guess


@kernel
def grow(position: RawPosition, optimal: bool, nodes: IntRows, row: int, depth: int) -> int:
    """Write a winning position's tree from this row on, parents first. Returns the next row.

    Every guess splits its position, so n answers take fewer than 2n rows.
    """
    rows, frame, node = position.rows, position.frame, nodes[row]
    guess = _chosen_guess(position, optimal)
    node[0], node[1], node[2], node[3] = guess, len(rows), rows[0], depth
    row += 1
    if len(rows) > 1:
        split(position, guess, 1)
        for i in range(frame.bucket_count):
            row = grow(bucket_at(frame.buckets, i), optimal, nodes, row, depth + 1)
    return row
