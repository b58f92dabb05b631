"""The search for a verdict: can a position be won at all?

It tries the most promising guess. If one of its buckets loses, the core of that loss refutes at
a stroke every guess that fails in the same way, often thousands. That goes on until a guess
wins or none is left.
"""

from wordtree.engine.board import memo
from wordtree.engine.board.buckets import begin, net_size, part_of, split, words_of
from wordtree.engine.board.legality import column_chunks
from wordtree.engine.board.scan import best_split, good_split
from wordtree.engine.board.state import LOSS, RawPosition, bucket_at
from wordtree.engine.runtime.bits import NONE, claim, clear, copy_indices, has_bit, next_bit
from wordtree.engine.runtime.jit import inlined, kernel, task
from wordtree.engine.runtime.structs import Ints
from wordtree.engine.verdict.cores import core_from_witnesses, refute_with, set_core, start_refuting
from wordtree.engine.verdict.easy import is_easy
from wordtree.engine.verdict.learning import gather_cores, learn, refute_by_held
from wordtree.engine.verdict.pairs import separator, shrink_core

_UNKNOWN = LOSS - 1  # Not shown to lose, but with no guess to name.

# What a search looks for. With two guesses left or fewer, even the first goal is a full verdict.
_A_LOSING_TRAP, _ANY_WINNER, _FIRST_WINNER = range(3)

# The parts of a bucket that `fails` can test, from the cheapest.
TRAPS, WITNESSES, WHOLE = range(3)


@inlined
def _list_traps(position: RawPosition) -> Ints:
    """Return each trap with more answers here than guesses left, as `number << 8 | place`."""
    frame = position.frame
    traps, counts = frame.worker.lexicon.traps, frame.worker.trap_counts
    words = words_of(position)
    for word in words:
        for number in traps[word]:
            counts[number] += 1
    found = 0
    for word in words:
        for place, number in enumerate(traps[word]):
            if position.guesses_left < counts[number] < len(position.rows):
                frame.candidates[found] = number << 8 | place
                found += 1
            counts[number] = 0
    return frame.candidates[:found]


@kernel
def _trap_part(position: RawPosition, trap: int) -> RawPosition:
    frame, size = position.frame, 0
    for row in position.rows:
        frame.part_rows[size] = row
        size += frame.worker.lexicon.traps[position.table.words[row], trap & 255] == trap >> 8
    part = part_of(position, position.table, size)
    begin(part)
    return part


@kernel
def _witness_part(position: RawPosition, witnesses: Ints) -> RawPosition:
    frame, size = position.frame, 0
    for row in position.rows:
        frame.part_rows[size] = row
        size += has_bit(witnesses, position.table.words[row])
    return part_of(position, position.table, size)


@kernel
def _loosened_core(position: RawPosition) -> RawPosition:
    """Return the worker's core as a position, with only the demands that bind the vocabulary.

    It is on the root table, since a shortlist lacks the guesses that have now become legal.
    """
    worker = position.frame.worker
    copy_indices(worker.core.rows[: worker.core.size], position.frame.part_rows)
    part = part_of(position, worker.root, worker.core.size)
    clear(part.demands[worker.binding_chunks :])
    begin(part)
    return part


@kernel
def _next_guess(position: RawPosition, goal: int) -> int:
    """Return a live guess that splits well and that no held core refutes, or NONE."""
    frame = position.frame
    if frame.scans == 0:
        # A scan is dear, and a known core refutes many guesses for little. So first go through
        # the guesses in any order, until one stands. Often none does, and no scan is needed.
        live = frame.live[: column_chunks(position.table)]
        column = next_bit(live, 0)
        while column != NONE and refute_by_held(position, column):
            column = next_bit(live, column)
    while True:
        if goal == _FIRST_WINNER:
            column = best_split(position, frame.live, frame.scans)
        else:
            column = good_split(position, frame.live)
        frame.scans += 1
        if column == NONE or not refute_by_held(position, column):
            return column


@kernel
def _guess_loses(position: RawPosition, column: int) -> bool:
    """Return whether a bucket loses. Try all their traps, then search them from the smallest."""
    frame = position.frame
    split(position, column, position.guesses_left)
    count = frame.bucket_count
    for i in range(2 * count if position.guesses_left > 3 else count):
        goal = _A_LOSING_TRAP if i < count else _ANY_WINNER
        bucket = bucket_at(frame.buckets, i if i < count else 2 * count - 1 - i)
        if (i < count or not is_easy(bucket)) and _decide(bucket, goal) == LOSS:
            return True
    return False


@kernel
def _search(position: RawPosition, goal: int) -> int:
    """Refute guesses until one wins, and return it. If none is left, return LOSS.

    A guess is tried on the witnesses so far before the whole position. They are few and hard, so
    they often refute it quickly, and then the core does not grow.
    """
    core, witnesses = position.frame.worker.core, position.frame.witnesses
    start_refuting(position)
    guess, tried_on = _next_guess(position, goal), _witness_part(position, witnesses)
    while guess != NONE:
        if _guess_loses(tried_on, guess):
            refute_with(position, core.rows[: core.size], core.demands)
            guess, tried_on = _next_guess(position, goal), _witness_part(position, witnesses)
        elif len(tried_on.rows) < len(position.rows):
            tried_on = position
        else:
            return guess
    core_from_witnesses(position)
    return LOSS


@kernel
def _decide(position: RawPosition, goal: int) -> int:
    """Return LOSS, with a core in the worker, or else _UNKNOWN or the `first_winner`.

    Unless that guess is the goal, the guesses may be tried in any order, and on any table.
    """
    rows, guesses_left, worker = position.rows, position.guesses_left, position.frame.worker

    # 1. An answer is a legal guess in every mode, and rules at least itself out.
    if len(rows) <= guesses_left:
        return _UNKNOWN
    if guesses_left <= 1:
        set_core(
            worker.core, words_of(position)[: guesses_left + 1], guesses_left, position.demands
        )
        return LOSS

    # 2. The memo. A loss needs a core, so look for a small one before taking all the answers.
    known, nodes = memo.probe(position, memo.VERDICT), worker.nodes
    known = known if known == NONE else memo.value_of(known)
    if known != NONE and known != LOSS and (known != _UNKNOWN or goal != _FIRST_WINNER):
        return known

    if guesses_left == 2:
        guess = separator(position)
        if guess == LOSS:
            shrink_core(position)
    else:
        # 3. A position loses if a part of it does: a trap, or a known core.
        for trap in _list_traps(position):
            if _decide(_trap_part(position, trap), _ANY_WINNER) == LOSS:
                return LOSS
        if goal == _A_LOSING_TRAP and known == NONE:
            return _UNKNOWN
        if gather_cores(position):
            return LOSS
        if known == LOSS:
            set_core(worker.core, words_of(position), guesses_left, position.demands)
            return LOSS

        # 4. The search.
        guess = _search(position, goal)

        # 5. Some demands only keep out words that may be played just where they fit. A core that
        #    loses without those demands refutes far more guesses, so try for one.
        if guess == LOSS and next_bit(position.demands, 64 * worker.binding_chunks) != NONE:
            if _decide(_loosened_core(position), int(_ANY_WINNER)) == LOSS:
                memo.store(position, memo.VERDICT, LOSS, True, worker.nodes - nodes)
                return LOSS
            core_from_witnesses(position)

    if guess != LOSS and goal != _FIRST_WINNER:
        guess = _UNKNOWN  # This guess depends on the table, so the memo must not name it.
    memo.store(position, memo.VERDICT, guess, True, worker.nodes - nodes)
    if guess == LOSS:
        learn(worker)
    return guess


@task("search")
def first_winner(position: RawPosition) -> int:
    """Return the first guess that wins, in the order of `best_split`. It needs the root table.

    Or return LOSS, with a core in the worker. With a guess for each answer, the first answer wins.
    """
    guess = _decide(position, _FIRST_WINNER)
    return int(position.rows[0]) if guess == _UNKNOWN else guess


@kernel
def loses(position: RawPosition, traps_only: bool) -> bool:
    """Return whether a position loses. It needs its fingerprint, and may go beyond the net."""
    size = net_size(position)
    if size <= position.guesses_left:
        return False
    part = part_of(position, position.table, 0)
    part.rows = position.rows[:size]
    part.key_low, part.key_high = position.key_low, position.key_high
    if size < len(position.rows):
        memo.fingerprint(part)
    if not traps_only and is_easy(part):
        return False
    return _decide(part, _A_LOSING_TRAP if traps_only else _ANY_WINNER) == LOSS


@task("search")
def refute_guess(position: RawPosition, guess: int, turns: Ints) -> bool:
    """Return whether one of the guess's buckets loses. If so, the worker holds its core.

    Threads claim the buckets in the bitset `turns`: first for traps and known cores, then in full.
    """
    frame = position.frame
    split(position, guess, position.guesses_left)
    for traps_only in (True, False):
        for i in range(frame.bucket_count - 1, -1, -1):
            if claim(turns, 2 * i + traps_only):
                bucket = bucket_at(frame.buckets, i)
                may_hold_core = traps_only and len(bucket.rows) > bucket.guesses_left > 1
                if loses(bucket, traps_only) or (may_hold_core and gather_cores(bucket)):
                    return True
    return False


@kernel
def fails(bucket: RawPosition, test: int, witnesses: Ints) -> bool:
    """Return whether this part of a bucket loses. Make the tests in order, as some are skipped.

    The witnesses are the words that made other guesses lose. In a large bucket they often lose
    again, which is quicker to prove and gives a smaller core.
    """
    if test != WITNESSES:
        return (test == TRAPS or bucket.guesses_left > 2) and loses(bucket, test == TRAPS)
    if bucket.guesses_left <= 3 or len(bucket.rows) <= bucket.frame.worker.easy_size:
        return False
    part = _witness_part(bucket, witnesses)
    begin(part)
    return len(part.rows) < len(bucket.rows) and loses(part, False)
