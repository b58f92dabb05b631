"""The search for a verdict: can a position be won at all?

It tries the most promising guess. If one of its buckets loses, the core of that loss refutes at
a stroke every guess that fails in the same way, often thousands. That goes on until a guess
wins or none is left. Positions here are on the root table.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import begin, first_on_root, net_size, part_of, split
from wordtree.engine.board.legality import column_chunks
from wordtree.engine.board.scan import best_split, most_buckets, own_columns
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, has_bit, next_bit
from wordtree.engine.runtime.jit import inlined, kernel
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.verdict.cores import core_from_witnesses, refute_with, set_core, start_refuting
from wordtree.engine.verdict.easy import is_easy
from wordtree.engine.verdict.learning import gather_cores, learn, refute_by_held
from wordtree.engine.verdict.pairs import separator, shrink_core

UNKNOWN = LOSS - 1  # Not shown to lose, but with no guess to name.
_QUICK_DEPTH = 4  # With more guesses left, a verdict can take very long.


@inlined
def _list_traps(position: RawPosition) -> Ints:
    """As `family << 8 | place`, each family with more answers here than guesses left."""
    frame = position.frame
    families, counts = frame.worker.lexicon.families, frame.worker.family_counts
    for row in position.rows:
        for family in families[row]:
            counts[family] += 1
    found = 0
    for row in position.rows:
        for place, family in enumerate(families[row]):
            if position.guesses_left < counts[family] < len(position.rows):
                frame.candidates[found] = family << 8 | place
                found += 1
            counts[family] = 0
    return frame.candidates[:found]


@kernel
def _trap_part(position: RawPosition, trap: int) -> RawPosition:
    frame, size = position.frame, 0
    for row in position.rows:
        frame.part_rows[size] = row
        size += frame.worker.lexicon.families[row, trap & 255] == trap >> 8
    part = part_of(position, size)
    begin(part)
    return part


@kernel
def _witness_part(position: RawPosition) -> RawPosition:
    frame, size = position.frame, 0
    for row in position.rows:
        frame.part_rows[size] = row
        size += has_bit(frame.witnesses, row)
    return part_of(position, size)


@kernel
def _next_guess(position: RawPosition) -> int:
    """The best live guess that no held core refutes, or NONE."""
    frame = position.frame
    if frame.scans == 0:
        # A scan is dear, and a known core refutes many guesses for little. So first go through
        # the guesses in any order, until one stands. Often none does, and no scan is needed.
        live = frame.live[: column_chunks(position.table)]
        column = next_bit(live, 0)
        while column != NONE and refute_by_held(position, column):
            column = next_bit(live, column)
    while True:
        column = best_split(position, frame.live, frame.scans)
        frame.scans += 1
        if column == NONE or not refute_by_held(position, column):
            return column


@inlined
def _guess_loses(position: RawPosition, column: int) -> bool:
    """Does a bucket lose? Look at the traps of them all, then search them from the smallest."""
    frame = position.frame
    split(position, column, position.guesses_left)
    count = frame.bucket_count
    for i in range(2 * count):
        traps_only = i < count
        bucket = bucket_at(frame.buckets, i if traps_only else 2 * count - 1 - i)
        if (traps_only or not is_easy(bucket)) and decide(bucket, traps_only) == LOSS:
            return True
    return False


@inlined
def _search(position: RawPosition) -> int:
    """Refute guesses until one wins.

    A guess is tried on the witnesses so far before the whole position. They are few and hard, so
    they often refute it quickly, and then the core does not grow.
    """
    core = position.frame.worker.core
    start_refuting(position)
    guess, tried_on = _next_guess(position), _witness_part(position)
    while guess != NONE:
        if _guess_loses(tried_on, guess):
            refute_with(position, core.rows[: core.size], core.demands)
            guess, tried_on = _next_guess(position), _witness_part(position)
        elif len(tried_on.rows) < len(position.rows):
            tried_on = position
        else:
            return guess
    core_from_witnesses(position)
    return LOSS


@kernel
def decide(position: RawPosition, traps_only: bool) -> int:
    """The first guess that wins, in the order of `best_split`; or LOSS, with a core in the worker.

    Or UNKNOWN: the answers are so few that any of them wins, or `traps_only` found no loss.
    """
    rows, guesses_left, worker = position.rows, position.guesses_left, position.frame.worker

    # 1. An answer is a legal guess in every mode, and rules at least itself out.
    if len(rows) <= guesses_left:
        return UNKNOWN
    if guesses_left <= 1:
        set_core(worker.core, rows[: guesses_left + 1], guesses_left, position.demands)
        return LOSS

    # 2. The memo. A loss needs a core, so look for a small one before taking all the answers.
    known, nodes = memo.probe(position, memo.VERDICT), worker.nodes
    if known != NONE and memo.value_of(known) != LOSS:
        return memo.value_of(known)

    if guesses_left == 2:
        guess = separator(position)
        if guess == LOSS:
            shrink_core(position)
    else:
        # 3. A position loses if a part of it does: a trap, or a known core.
        for trap in _list_traps(position):
            # Not the literal False, which would make this call recursive in another type.
            if decide(_trap_part(position, trap), bool(0)) == LOSS:
                return LOSS
        if traps_only and known == NONE:
            return UNKNOWN
        if gather_cores(position):
            return LOSS
        if known != NONE:
            set_core(worker.core, rows, guesses_left, position.demands)
            return LOSS

        # 4. The search.
        guess = _search(position)

    memo.store(position, memo.VERDICT, guess, True, worker.nodes - nodes)
    if guess == LOSS:
        learn(worker)
    return guess


@kernel
def _an_answer_wins(position: RawPosition) -> bool:
    """Does the answer that splits best win? Then a large position is spared a scan of all guesses.

    A loss settles nothing, so this is asked only where losses are rare and quick to prove.
    """
    worker, size, left = position.frame.worker, len(position.rows), position.guesses_left
    if worker.often_loses or size <= worker.easy_size or not 2 < left <= _QUICK_DEPTH:
        return False
    if memo.probe(position, memo.VERDICT) != NONE:
        return False
    known, nodes = memo.probe(position, memo.EASY), worker.nodes
    if known != NONE:
        return memo.value_of(known) != 0
    most_buckets(position, own_columns(position), 0, False)
    wins = not _guess_loses(position, position.favourite)
    memo.store(position, memo.EASY, wins, True, worker.nodes - nodes)
    return wins


@kernel
def loses(position: RawPosition, traps_only: bool) -> bool:
    """Does a position lose? It may be on any table, and have rows beyond the net."""
    size = net_size(position)
    if size <= position.guesses_left:
        return False
    part = first_on_root(position, size)
    if not traps_only and (is_easy(part) or _an_answer_wins(part)):
        return False
    return decide(part, traps_only) == LOSS
