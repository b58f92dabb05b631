"""Sets of guesses chosen by their features: the legal ones, and those that split no answers."""

from wordtree.engine.board.state import RawPosition, Table, Worker
from wordtree.engine.runtime.bits import copy_bits
from wordtree.engine.runtime.instructions import any_bit, load, lowest_bit, store
from wordtree.engine.runtime.jit import kernel
from wordtree.engine.runtime.structs import Indices, Ints

CHUNKS_PER_VECTOR = 8
_AT_ONCE = 4  # A filter tests so many features before it looks whether any guess is left.


@kernel
def column_chunks(table: Table) -> int:
    """Return the length of a bitset of the table's columns, which fills whole vectors."""
    return (table.column_count + 511) // 512 * CHUNKS_PER_VECTOR


@kernel
def _filter(position: RawPosition, live: Ints, rule: Ints, keep: bool) -> None:
    """Keep only, or else remove, the columns that fit a rule in the form of demands."""
    table, tests = position.table, position.frame.worker.having_rows
    having, stride, chunks = table.having, table.having.shape[1], len(table.telling)
    required = count = 0
    for chunk, bits in enumerate(rule):
        while bits:
            tests[count] = (64 * (chunk - chunks * (chunk >= chunks)) + lowest_bit(bits)) * stride
            count += 1
            required += chunk < chunks
            bits &= bits - 1
    for i in range(count, count + _AT_ONCE - 1):  # To repeat a test does no harm.
        tests[i] = tests[max(count - 1, 0)]
    for chunk in range(0, column_chunks(table), CHUNKS_PER_VECTOR):
        before = fitting = load(live, chunk)
        if not any_bit(before):
            continue
        for row in tests[:required]:
            fitting &= load(having, row + chunk)
        for i in range(required, count, _AT_ONCE):
            if not any_bit(fitting):
                break
            for j in range(_AT_ONCE):
                fitting &= ~load(having, tests[i + j] + chunk)
        store(live, chunk, fitting if keep else before & ~fitting)


@kernel
def find_legal(position: RawPosition, live: Ints) -> None:
    """Set `live` to the columns that the search may play.

    A word of the vocabulary must meet the mode's demands. Another word of the net must meet them
    all, which is to fit. Either way, more demands leave fewer guesses.
    """
    table, worker, demands = position.table, position.frame.worker, position.demands
    chunks = column_chunks(table)
    copy_bits(table.allowed[:chunks], live)
    if worker.binding_chunks > 0:
        _filter(position, live, demands[: worker.binding_chunks], True)
    if worker.binding_chunks < len(demands):
        copy_bits(table.if_fitting[:chunks], worker.fitting)
        _filter(position, worker.fitting, demands, True)
        for chunk in range(chunks):
            live[chunk] |= worker.fitting[chunk]


@kernel
def find_differences(worker: Worker, rows: Indices, features: Ints) -> None:
    """Set `features` to those that only some of these answers have. Rows are of the lexicon."""
    feature_bits = worker.lexicon.feature_bits
    for chunk in range(feature_bits.shape[1]):
        some, every = 0, -1
        for row in rows:
            some |= feature_bits[row, chunk]
            every &= feature_bits[row, chunk]
        features[chunk] = some & ~every


@kernel
def describe_keepers(position: RawPosition, differences: Ints, demands: Ints, rule: Ints) -> None:
    """Describe the legal guesses that leave some answers in one bucket that has all of `demands`.

    The rule is two bitsets: the features that such a guess has, then those that it lacks, which
    are the answers' differences. The answers all meet those demands, so a guess brings a demand
    about exactly if it has that feature.
    """
    chunks = len(differences)
    for chunk in range(chunks):
        rule[chunk], rule[chunks + chunk] = 0, differences[chunk]
    for chunk in range(len(demands)):
        rule[chunk - chunks * (chunk >= chunks)] |= demands[chunk] & ~position.demands[chunk]


@kernel
def drop_keepers(position: RawPosition, rows: Indices, demands: Ints) -> None:
    """Remove the live guesses that leave these answers in one bucket, with all of `demands`."""
    worker, chunks = position.frame.worker, len(position.table.telling)
    rule = worker.rule[: 2 * chunks]
    find_differences(worker, rows, rule[chunks:])
    describe_keepers(position, rule[chunks:], demands, rule)
    _filter(position, position.frame.live, rule, False)


@kernel
def drop_covered(position: RawPosition, columns: Ints, word: int) -> None:
    """Remove the columns whose features, of those that tell answers apart, this word has too."""
    worker, chunks = position.frame.worker, len(position.table.telling)
    rule = worker.rule[: 2 * chunks]
    find_differences(worker, position.rows, rule[chunks:])
    for chunk in range(chunks):
        rule[chunk] = 0
        rule[chunks + chunk] &= ~worker.lexicon.feature_bits[word, chunk]
    _filter(position, columns, rule, False)
