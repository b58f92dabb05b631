"""The one compiled entry."""

from wordtree.engine.board.buckets import begin
from wordtree.engine.board.legality import find_legal
from wordtree.engine.board.matrix import fill_root
from wordtree.engine.board.state import LOSS, RawPosition
from wordtree.engine.losses.search import fewest_lost, lightest_in_two, lost_after
from wordtree.engine.openings.repeats import weigh_repeats
from wordtree.engine.openings.search import pair_totals
from wordtree.engine.runtime.bits import NONE, has_bit
from wordtree.engine.runtime.jit import exported, kernel
from wordtree.engine.runtime.machine import LANES
from wordtree.engine.sheets.entries import least_entries, mark_ties
from wordtree.engine.sheets.risk import free_risk, measure_guesses
from wordtree.engine.tasks import trees
from wordtree.engine.tasks.estimates import after_opening
from wordtree.engine.tasks.task import Kind, Task, claim
from wordtree.engine.totals.nets import has_net, net_guess_total, net_total
from wordtree.engine.totals.search import guess_total
from wordtree.engine.verdict.search import UNKNOWN, decide


@kernel
def _fill(position: RawPosition, task: Task) -> None:
    for start in range(0, position.table.column_count, LANES):
        if claim(task.turns, start // LANES):
            fill_root(position.frame.worker, start)


@kernel
def _guess_total(position: RawPosition, task: Task) -> int:
    if has_net(position):
        return net_guess_total(position, task.guess, task.limit)
    return guess_total(position, task.guess, task.limit)


@kernel
def _fewest_lost(position: RawPosition, task: Task) -> int:
    lost, weights = fewest_lost(position, task.limit), position.frame.worker.lexicon.weights
    task.guess = position.favourite
    is_even = weights[position.rows[0]] == weights[position.rows[-1]]
    if position.guesses_left == 2 and 0 < lost < task.limit and not is_even:
        task.guess = lightest_in_two(position, lost)
    return lost


@kernel
def _first_losing_fewer(position: RawPosition, task: Task) -> int:
    legal = position.frame.live
    find_legal(position, legal)
    for word in task.among:
        if has_bit(legal, word) and lost_after(position, word, task.limit) < task.limit:
            return word
    return NONE


@exported
def perform(position: RawPosition, task: Task) -> int:
    """A verdict is LOSS or 0. A count comes with its guess in the task. The others fill the task.

    Only this is exported, because each would compile, store and load the whole engine again.
    """
    worker, kind, result = position.frame.worker, task.kind, 0
    worker.root.weights = worker.lexicon.weights if task.is_weighted else worker.lexicon.ones
    position.table = worker.root  # The last task may have left it on a shortlist.
    begin(position)
    position.most_spread, position.width = task.most_buckets * position.heaviest, task.width
    if kind == Kind.FILL:
        _fill(position, task)
    elif kind == Kind.DECIDE_POSITION:
        guess = decide(position, False)
        task.guess = int(position.rows[0]) if guess == UNKNOWN else guess
        result = LOSS if guess == LOSS else 0
    elif kind == Kind.DECIDE_GUESS:
        result = LOSS if trees.guess_loses(position, task) else 0
    elif kind == Kind.TOTAL:
        result = net_total(position, task.limit)
    elif kind == Kind.GUESS_TOTAL:
        result = _guess_total(position, task)
    elif kind == Kind.PROVE:
        trees.prove(position, task)
    elif kind == Kind.GROW:
        trees.grow_buckets(position, task)
    elif kind == Kind.BEST_NET_GUESSES:
        trees.best_net_guesses(position, task)
    elif kind == Kind.BEST_GUESSES:
        trees.best_guesses(position, task)
    elif kind == Kind.REPEATS:
        weigh_repeats(position, task.opening[0], task.among[0], task.repeats)
    elif kind == Kind.PAIR_TOTALS:
        pair_totals(position, task.opening[0], task.among, task.limit, task.results, task.floors)
    elif kind == Kind.LOST:
        result = _fewest_lost(position, task)
    elif kind == Kind.GUESS_LOST:
        result = lost_after(position, task.guess, task.limit)
    elif kind == Kind.FIRST_LOSING_FEWER:
        task.guess = _first_losing_fewer(position, task)
    elif kind == Kind.ENTRIES:
        result = least_entries(position, task.limit)
        task.guess = position.favourite
    elif kind == Kind.TIES:
        mark_ties(position, task.limit, task.results)
    elif kind == Kind.RISK:
        result = free_risk(position, task.stakes)
    elif kind == Kind.GUESS_RISKS:
        result = measure_guesses(position, task.among, task.stakes, task.limit, task.measures)
    else:
        result = after_opening(position, task, 0, 0)
    return result
